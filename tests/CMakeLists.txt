find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

add_executable(hangar-tests
  main.cpp
  clients/invitation_test.cpp
  clients/saved_seat_test.cpp
  config/loader_test.cpp
  engine/planes/cheats_test.cpp
  engine/planes/figures_test.cpp
  engine/planes/match_test.cpp
  engine/planes/sealing_test.cpp
  protocol/codec_test.cpp
  protocol/room_client_test.cpp
  server/net/headers_test.cpp
  server/rooms/code_book_test.cpp
  server/rooms/relay_test.cpp
  server/store/database_test.cpp
  sim/simulation_test.cpp
)
target_compile_definitions(hangar-tests PRIVATE
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  HANGAR_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
)
# The code under test is optimised. Optimising the tests too would take longer than it saves.
target_compile_options(hangar-tests PRIVATE -O0)
target_link_libraries(hangar-tests PRIVATE
  hangar_net hangar_rooms hangar_sdk hangar_store doctest::doctest rapidcheck
)

# A test suite's name becomes a label. "exhaustive" tests run in the release build only.
include("${doctest_DIR}/doctest.cmake")
doctest_discover_tests(hangar-tests ADD_LABELS 1)

if(HANGAR_FUZZ)
  add_subdirectory(fuzz)
endif()
