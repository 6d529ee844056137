# The package that `find_package(hangar)` finds: hangar::engine, hangar::protocol, hangar::sdk and
# hangar::c.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/hangar")
foreach(name engine protocol sdk)
  set_target_properties(hangar_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(hangar_${name} INTERFACE cxx_std_20)
  install(TARGETS hangar_${name} EXPORT hangar COMPONENT library
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/hangar")
endforeach()
set_target_properties(hangar_c PROPERTIES EXPORT_NAME c)
install(TARGETS hangar_c EXPORT hangar COMPONENT library
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

install(FILES clients/sdk/hangar.h TYPE INCLUDE COMPONENT library)
install(DIRECTORY engine protocol DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/hangar" COMPONENT library
  FILES_MATCHING PATTERN "*.hpp" PATTERN tools EXCLUDE PATTERN fields.hpp EXCLUDE
  PATTERN object_writer.hpp EXCLUDE)
install(DIRECTORY clients/sdk DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/hangar/clients" COMPONENT library
  FILES_MATCHING PATTERN "*.hpp")

write_basic_package_version_file(hangar-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT hangar NAMESPACE hangar:: FILE hangar-targets.cmake
  DESTINATION "${package_folder}" COMPONENT library)
install(FILES cmake/hangar-config.cmake "${PROJECT_BINARY_DIR}/hangar-config-version.cmake"
  DESTINATION "${package_folder}" COMPONENT library)
