// A Lights Out board as rows of text, and taps as players type them.
#pragma once

#include <optional>
#include <vector>

#include "clients/terminal/console.hpp"
#include "engine/lights_out/puzzle.hpp"

namespace hangar::terminal::lights {

using namespace engine::lights;

inline constexpr std::size_t board_rows = 11;

/// `marked` cells stand in brackets. Every row is 33 columns wide.
Lines draw_board(Cells board, Cells marked = {});

/// "easy  taps 2  minimum 4"
std::string describe_taps(const Puzzle& puzzle);
Event puzzle_event(const Puzzle& puzzle);

/// The rules, and how to chase the lights.
Lines draw_help();

/// One cell or several: "b3", "B 3", "a1 b3, c5". Nothing if any is not a cell.
std::optional<std::vector<Cell>> parse_taps(const std::string& line);
inline constexpr std::string_view how_to_tap =
    "Type a column from A to E and a row from 1 to 5, such as b3. Or type help.";

}  // namespace hangar::terminal::lights
