// Lights Out. A tap flips a cell of a 5×5 board and its neighbours up, down, left and right. The
// goal is all dark. Order does not matter and two taps cancel, so a solution is a set of cells.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hangar::engine::lights {

inline constexpr unsigned board_size = 5;
inline constexpr unsigned cell_count = 25;

/// row × 5 + column, both from 0.
enum class Cell : std::uint8_t {};

/// The lights that are on, or the cells to tap. Bit n is cell n.
struct Cells {
  std::uint32_t bits = 0;

  static constexpr Cells of(Cell cell) { return {1U << static_cast<unsigned>(cell)}; }
  static constexpr Cells all() { return {(1U << cell_count) - 1}; }

  [[nodiscard]] constexpr bool empty() const { return bits == 0; }
  [[nodiscard]] constexpr unsigned size() const {
    return static_cast<unsigned>(std::popcount(bits));
  }
  [[nodiscard]] constexpr bool contains(Cell cell) const { return (bits & of(cell).bits) != 0; }
  /// The set must not be empty.
  [[nodiscard]] constexpr Cell first() const { return static_cast<Cell>(std::countr_zero(bits)); }

  friend constexpr Cells operator^(Cells left, Cells right) { return {left.bits ^ right.bits}; }
  constexpr Cells& operator^=(Cells other) { return *this = *this ^ other; }
  constexpr bool operator==(const Cells&) const = default;
};

/// The lights that change when all of `taps` are tapped.
constexpr Cells flipped_by(Cells taps) {
  constexpr std::uint32_t left_column = 0b00001'00001'00001'00001'00001;
  constexpr std::uint32_t right_column = left_column << 4U;
  const std::uint32_t bits = taps.bits;
  return {(bits ^ (bits >> board_size) ^ (bits << board_size) ^ ((bits & ~left_column) >> 1U) ^
           ((bits & ~right_column) << 1U)) &
          Cells::all().bits};
}

static_assert(flipped_by(Cells::of(Cell{0})).size() == 3 &&
              flipped_by(Cells::of(Cell{12})).size() == 5);

/// 25 of "0" and "1", by rows.
std::string to_text(Cells board);
std::optional<Cells> parse_board(std::string_view text);

/// As people see it: "B3" is column B, row 3.
std::string name_of(Cell cell);
std::optional<Cell> parse_cell(std::string_view text);

}  // namespace hangar::engine::lights
