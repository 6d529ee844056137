// The picture of a match in a room.
#pragma once

#include "clients/terminal/planes/typing.hpp"
#include "clients/terminal/room_runner.hpp"
#include "engine/planes/match.hpp"

namespace hangar::terminal::planes {

/// A heading, the boards, and three rows on what to do, with a blank row after each.
inline constexpr std::size_t match_rows = board_rows + 7;

std::string opponent_name(const Match& match, const RoomRunner& room);

Lines draw_match(const Match& match, const RoomRunner& room, const Placement& placement);

/// The player's own board, and their shots at the opponent's.
Lines draw_round(const Round& round, Side own);

}  // namespace hangar::terminal::planes
