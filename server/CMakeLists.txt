add_subdirectory(store)
add_subdirectory(rooms)
add_subdirectory(net)

add_executable(hangar-server
  logging.cpp
  main.cpp
  metrics.cpp
  service.cpp
)
target_compile_definitions(hangar-server PRIVATE HANGAR_VERSION="${PROJECT_VERSION}")
target_link_libraries(hangar-server PRIVATE
  hangar_nats hangar_net hangar_rooms hangar_store
  CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::prometheus PkgConfig::sodium spdlog::spdlog
)

install(TARGETS hangar-server COMPONENT relay)
