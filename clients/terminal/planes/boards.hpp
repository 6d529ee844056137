// Planes boards as rows of text. Every mark differs in shape as well as in colour.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "clients/terminal/screen.hpp"
#include "engine/planes/board.hpp"

namespace hangar::terminal::planes {

using namespace engine::planes;  // NOLINT(google-build-using-namespace): this folder draws it.

struct BoardView {
  std::string title;
  /// The planes that may be shown whole.
  std::span<const Plane> planes;
  std::span<const Shot> shots;
  /// A shot that has no answer yet.
  std::optional<Cell> pending;
};

/// A title, the letters, and ten rows.
inline constexpr std::size_t board_rows = 12;

/// Every row is 22 columns wide.
Lines draw_board(const BoardView& board);
std::string draw_cell(const BoardView& board, Cell cell);

/// Side by side, with a key to the marks.
Lines draw_boards(const BoardView& left, const BoardView& right);

}  // namespace hangar::terminal::planes
