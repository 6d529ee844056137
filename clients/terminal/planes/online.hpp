// `hangar planes host`, `join` and `resume`. Each returns the exit status, or throws Failure.
#pragma once

#include <string>

#include "clients/terminal/room_options.hpp"

namespace hangar::terminal::planes {

struct BotOptions {
  /// Empty when a person plays.
  std::string level;
  /// The bot leaves after this round.
  unsigned matches = 1;
};

int host(const RoomOptions& room, const BotOptions& bot);
int join(const std::string& code_or_link, const RoomOptions& room, const BotOptions& bot);
int resume(const RoomOptions& room, const BotOptions& bot);

}  // namespace hangar::terminal::planes
