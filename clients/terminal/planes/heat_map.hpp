#pragma once

#include <span>

#include "clients/terminal/planes/boards.hpp"

namespace hangar::terminal::planes {

enum class OddsOf : std::uint8_t { planes, heads };

/// Each cell's chance in per cent after `shots`, on a colour that grows warmer with it. It has as
/// many rows as a board, each 32 columns wide.
Lines draw_odds(std::span<const Shot> shots, OddsOf subject);

}  // namespace hangar::terminal::planes
