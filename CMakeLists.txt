cmake_minimum_required(VERSION 3.25)
project(hangar VERSION 0.1.0 DESCRIPTION "A game relay that loses nothing" LANGUAGES CXX)

option(HANGAR_CLIENTS "Build the engine and the clients, beside the relay" ON)
option(HANGAR_TESTS "Build the tests" OFF)
option(HANGAR_FUZZ "Build the libFuzzer targets among the tests (Clang only)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()

# Designated initializers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
# In a unity build, GCC takes each source for a header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
include_directories("${PROJECT_SOURCE_DIR}")

# The libraries that are headers only, and so serve WebAssembly too.
add_library(headers INTERFACE)

if(HANGAR_WASM)
  add_subdirectory(protocol)
  add_subdirectory(engine)
  add_subdirectory(clients/sdk)
  return()
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
target_link_libraries(headers INTERFACE Boost::headers nlohmann_json::nlohmann_json)

add_subdirectory(protocol)
add_subdirectory(config)
add_subdirectory(server)
if(HANGAR_CLIENTS)
  add_subdirectory(engine)
  add_subdirectory(clients/sdk)
  add_subdirectory(clients/terminal)
  add_subdirectory(load)
  include(cmake/library.cmake)
endif()

if(HANGAR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/packaging.cmake)
