add_library(hangar_engine STATIC
  common/commitment.cpp
  common/crypto_sodium.cpp
  common/random.cpp
  planes/board.cpp
  planes/bot_player.cpp
  planes/bots.cpp
  planes/channel.cpp
  planes/evidence.cpp
  planes/fleet.cpp
  planes/match.cpp
  planes/messages.cpp
  planes/positions.cpp
  planes/referee.cpp
  planes/round.cpp
  planes/simulation.cpp
)
target_compile_options(hangar_engine PRIVATE -fno-exceptions)
target_link_libraries(hangar_engine PRIVATE PkgConfig::sodium)
