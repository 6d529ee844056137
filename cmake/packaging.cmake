install(FILES config/hangar.toml LICENSE TYPE DOC COMPONENT relay)

install(DIRECTORY "${PROJECT_BINARY_DIR}/share/hangar/web" DESTINATION share/hangar
  COMPONENT client OPTIONAL)

# These belong at fixed places in a Debian system, so only the package has them.
install(FILES config/hangar.toml DESTINATION /etc/hangar COMPONENT system EXCLUDE_FROM_ALL)
install(FILES docker/hangar.service DESTINATION /lib/systemd/system COMPONENT system EXCLUDE_FROM_ALL)
file(WRITE "${PROJECT_BINARY_DIR}/debian/conffiles" "/etc/hangar/hangar.toml\n")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Hangar authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_COMPONENTS_ALL relay system)
if(HANGAR_CLIENTS)
  list(APPEND CPACK_COMPONENTS_ALL client)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_BINARY_DIR}/debian/conffiles")
include(CPack)
