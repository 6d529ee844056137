// Planes. Each player hides three planes on a 10×10 grid. A plane faces up, right, down or left:
//
//   . . H . .     head
//   # # # # #     wings
//   . . # . .     fuselage
//   . # # # .     tail
//
// Planes lie wholly on the grid and do not overlap, but may touch. The players shoot in turn. A
// shot is a miss, a hit, or downs the plane whose head it finds, which shows that plane's outline.
// The first to down three planes wins.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/common/bit_set.hpp"

namespace hangar::engine::planes {

inline constexpr int board_size = 10;
inline constexpr std::size_t cell_count = 100;

/// row × 10 + column, both from 0.
enum class Cell : std::uint8_t {};
using Cells = BitSet<Cell, cell_count>;
template <class Value>
using ByCell = Table<Cell, Value, cell_count>;

constexpr int row_of(Cell cell) { return static_cast<int>(cell) / board_size; }
constexpr int column_of(Cell cell) { return static_cast<int>(cell) % board_size; }

/// Nothing off the grid.
constexpr std::optional<Cell> cell_at(int row, int column) {
  if (row < 0 || row >= board_size || column < 0 || column >= board_size) return std::nullopt;
  return static_cast<Cell>((row * board_size) + column);
}

/// Where a plane's nose points, or a direction on the grid.
enum class Facing : std::uint8_t { up, right, down, left };
inline constexpr std::array facings{Facing::up, Facing::right, Facing::down, Facing::left};
inline constexpr std::array<std::string_view, 4> facing_names{"up", "right", "down", "left"};

/// The cell `ahead` steps from `from` in the direction `facing`, and `aside` steps to its right.
constexpr std::optional<Cell> step(Cell from, Facing facing, int ahead, int aside = 0) {
  switch (facing) {
    case Facing::up: return cell_at(row_of(from) - ahead, column_of(from) + aside);
    case Facing::right: return cell_at(row_of(from) + aside, column_of(from) + ahead);
    case Facing::down: return cell_at(row_of(from) + ahead, column_of(from) - aside);
    case Facing::left: return cell_at(row_of(from) - aside, column_of(from) - ahead);
  }
  return std::nullopt;
}

struct Plane {
  Cell head{};
  Facing facing = Facing::up;

  constexpr auto operator<=>(const Plane&) const = default;
};

/// A plane's ten cells, or none if any of them would be off the grid.
constexpr Cells cells_of(Plane plane) {
  constexpr std::array half_widths{0, 2, 0, 1};
  Cells cells;
  int behind = 0;
  for (const int half_width : half_widths) {
    for (int aside = -half_width; aside <= half_width; ++aside) {
      const auto cell = step(plane.head, plane.facing, -behind, aside);
      if (!cell) return {};
      cells.insert(*cell);
    }
    ++behind;
  }
  return cells;
}

/// A downed plane's facing is part of the answer, since with the head it gives the outline.
enum class Answer : std::uint8_t { miss, hit, down_up, down_right, down_down, down_left };
inline constexpr std::size_t answer_count = 6;

constexpr bool is_down(Answer answer) { return answer >= Answer::down_up; }
constexpr Answer down(Facing facing) {
  return static_cast<Answer>(static_cast<int>(Answer::down_up) + static_cast<int>(facing));
}
/// `answer` must be a down.
constexpr Facing facing_of(Answer answer) {
  return static_cast<Facing>(static_cast<int>(answer) - static_cast<int>(Answer::down_up));
}

struct Shot {
  Cell cell{};
  Answer answer = Answer::miss;

  constexpr bool operator==(const Shot&) const = default;
};

/// As people see it: "D4" is column D, row 4.
std::string name_of(Cell cell);
constexpr std::string_view name_of(Facing facing) {
  return facing_names[static_cast<std::size_t>(facing)];
}
/// "miss", "hit" or "down".
std::string_view name_of(Answer answer);

/// Reads a cell as people type it: "d4", "D 4", "d-4" or "4d".
std::optional<Cell> parse_cell(std::string_view text);

}  // namespace hangar::engine::planes
