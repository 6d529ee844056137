#include "engine/lights_out/board.hpp"

#include "engine/common/grid.hpp"

namespace hangar::engine::lights {

std::string to_text(Cells board) {
  std::string text;
  for (std::uint8_t cell = 0; cell < cell_count; ++cell)
    text += board.contains(Cell{cell}) ? '1' : '0';
  return text;
}

std::optional<Cells> parse_board(std::string_view text) {
  if (text.size() != cell_count || text.find_first_not_of("01") != std::string_view::npos)
    return std::nullopt;
  Cells board;
  for (std::uint8_t cell = 0; cell < cell_count; ++cell) {
    if (text[cell] == '1') board ^= Cells::of(Cell{cell});
  }
  return board;
}

std::string name_of(Cell cell) { return name_on_grid(cell, board_size); }

std::optional<Cell> parse_cell(std::string_view text) {
  return parse_on_grid<Cell>(text, board_size);
}

}  // namespace hangar::engine::lights
