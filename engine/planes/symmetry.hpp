// The board's eight symmetries. Planes are mirror images of themselves, so each symmetry takes
// legal fleets to legal fleets, and a strategy to one that is exactly as good.
#pragma once

#include "engine/planes/board.hpp"

namespace hangar::engine::planes {

/// A mirroring of left and right, or none, and then some quarter turns clockwise.
struct Symmetry {
  static constexpr unsigned count = 8;
  /// Below `count`.
  unsigned index = 0;

  [[nodiscard]] constexpr bool mirrors() const { return index >= 4; }
  [[nodiscard]] constexpr unsigned turns() const { return index % 4; }
  [[nodiscard]] constexpr Symmetry inverse() const { return {mirrors() ? index : (4 - index) % 4}; }

  constexpr Cell operator()(Cell cell) const {
    int row = row_of(cell);
    int column = mirrors() ? board_size - 1 - column_of(cell) : column_of(cell);
    for (unsigned turn = 0; turn < turns(); ++turn) {
      const int old_row = row;
      row = column;
      column = board_size - 1 - old_row;
    }
    return static_cast<Cell>((row * board_size) + column);
  }

  constexpr Facing operator()(Facing facing) const {
    const auto quarters = static_cast<unsigned>(facing);
    return static_cast<Facing>(((mirrors() ? 4 - quarters : quarters) + turns()) % 4);
  }

  constexpr Shot operator()(Shot shot) const {
    return {(*this)(shot.cell),
            is_down(shot.answer) ? down((*this)(facing_of(shot.answer))) : shot.answer};
  }
};

}  // namespace hangar::engine::planes
