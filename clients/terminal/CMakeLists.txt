add_executable(hangar
  bingo/call.cpp
  bingo/hall.cpp
  bingo/hall_screen.cpp
  bingo/paper.cpp
  bingo/view.cpp
  console.cpp
  engine_pipe.cpp
  event_loop.cpp
  files.cpp
  lights/play.cpp
  lights/race.cpp
  lights/view.cpp
  lobby.cpp
  main.cpp
  planes/boards.cpp
  planes/heat_map.cpp
  planes/match_screen.cpp
  planes/narrator.cpp
  planes/online.cpp
  planes/solo.cpp
  planes/study.cpp
  planes/typing.cpp
  planes/verify.cpp
  planes/wording.cpp
  room_options.cpp
  room_runner.cpp
  screen.cpp
  websocket.cpp
)
target_compile_definitions(hangar PRIVATE HANGAR_VERSION="${PROJECT_VERSION}")
target_link_libraries(hangar PRIVATE
  hangar_sdk
  Boost::headers CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads
)

install(TARGETS hangar COMPONENT client)
