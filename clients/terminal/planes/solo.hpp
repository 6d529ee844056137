#pragma once

#include <string>

#include "clients/terminal/local_save.hpp"

namespace hangar::terminal::planes {

/// `hangar planes solo`. `level` is empty to go on with the saved game, or to play the hard bot.
int play_solo(const std::string& level, const LocalOptions& options);

}  // namespace hangar::terminal::planes
