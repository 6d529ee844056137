#include "engine/planes/board.hpp"

#include "engine/common/grid.hpp"

namespace hangar::engine::planes {

std::string name_of(Cell cell) { return name_on_grid(cell, board_size); }

std::string_view name_of(Answer answer) {
  if (is_down(answer)) return "down";
  return answer == Answer::hit ? "hit" : "miss";
}

std::optional<Cell> parse_cell(std::string_view text) {
  return parse_on_grid<Cell>(text, board_size);
}

}  // namespace hangar::engine::planes
