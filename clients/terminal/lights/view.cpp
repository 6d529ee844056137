#include "clients/terminal/lights/view.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/lights_out/solver.hpp"

namespace hangar::terminal::lights {
namespace {

std::string draw_row(Cells cells, unsigned row) {
  std::string marks;
  for (const char light : to_text(cells).substr(std::size_t{row} * board_size, board_size))
    marks += light == '1' ? " #" : " ·";
  return marks;
}

}  // namespace

Lines draw_board(Cells board, Cells marked) {
  Lines rows{paint(Ink::faint, "     A     B     C     D     E   ")};
  for (std::uint8_t index = 0; index < cell_count; ++index) {
    const Cell cell{index};
    if (index % board_size == 0)
      append(rows, {std::string(33, ' '),
                    paint(Ink::faint, fmt::format("{:>2} ", (index / board_size) + 1))});
    const std::string light =
        board.contains(cell) ? paint(Ink::yellow, "███") : paint(Ink::faint, " · ");
    rows.back() += marked.contains(cell) ? paint(Ink::bold, "[") + light + paint(Ink::bold, "] ")
                                         : " " + light + "  ";
  }
  return rows;
}

std::string describe_taps(const Puzzle& puzzle) {
  return fmt::format("{}  taps {}  minimum {}{}", name_of(puzzle.level), puzzle.taps.size(),
                     puzzle.minimum(), puzzle.hinted ? "  with a hint" : "");
}

Event puzzle_event(const Puzzle& puzzle) {
  return {{"event", "board"},
          {"level", name_of(puzzle.level)},
          {"board", to_text(puzzle.board())},
          {"taps", puzzle.taps.size()},
          {"minimum", puzzle.minimum()}};
}

Lines draw_help() {
  Lines lines{"A tap flips a light and its four neighbours. Put them all out.",
              "Chase the lights: row by row, tap beneath each one. Then look up the bottom row,",
              "tap the top row as shown, and chase once more. It works, but is seldom shortest.",
              "", paint(Ink::faint, "   bottom row     top row")};
  for (const auto& [bottom, top] : chase_table()) {
    lines.push_back(fmt::format("  {}     {}", draw_row(bottom, board_size - 1), draw_row(top, 0)));
  }
  return lines;
}

std::optional<std::vector<Cell>> parse_taps(const std::string& line) {
  std::vector<Cell> taps;
  std::string pair;
  for (const char mark : line) {
    if (std::string_view(" \t,;-").find(mark) != std::string_view::npos) continue;
    pair += mark;
    if (pair.size() < 2) continue;
    const auto cell = parse_cell(std::exchange(pair, {}));
    if (!cell) return std::nullopt;
    taps.push_back(*cell);
  }
  return pair.empty() && !taps.empty() ? std::optional(taps) : std::nullopt;
}

}  // namespace hangar::terminal::lights
