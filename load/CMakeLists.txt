add_library(hangar_load STATIC
  crowd.cpp
  link.cpp
  player.cpp
  relay_dialect.cpp
  run.cpp
  workloads.cpp
)
target_link_libraries(hangar_load PRIVATE hangar_net CLI11::CLI11 OpenSSL::SSL spdlog::spdlog)

add_executable(hangar-load main.cpp)
target_link_libraries(hangar-load PRIVATE hangar_load)
install(TARGETS hangar-load COMPONENT client)
