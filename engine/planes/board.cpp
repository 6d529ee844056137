#include "engine/planes/board.hpp"

#include <algorithm>
#include <charconv>

namespace hangar::engine::planes {

std::string name_of(Cell cell) {
  return static_cast<char>('A' + column_of(cell)) + std::to_string(row_of(cell) + 1);
}

std::string_view name_of(Facing facing) {
  constexpr Table<Facing, std::string_view, 4> names{{"up", "right", "down", "left"}};
  return names[facing];
}

std::string_view name_of(Answer answer) {
  if (is_down(answer)) return "down";
  return answer == Answer::hit ? "hit" : "miss";
}

std::optional<Cell> parse_cell(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, [](char mark) {
    return std::string_view(" \t\r,.:-").find(mark) != std::string::npos;
  });
  if (rest.size() < 2) return std::nullopt;
  if (rest.front() <= '9') std::ranges::rotate(rest, rest.end() - 1);

  const int column = rest.front() - (rest.front() >= 'a' ? 'a' : 'A');
  int row = 0;
  const char* end = rest.data() + rest.size();
  if (std::from_chars(rest.data() + 1, end, row).ptr != end) return std::nullopt;
  return cell_at(row - 1, column);
}

std::optional<Facing> parse_facing(std::string_view name) {
  for (const Facing facing : facings) {
    if (name_of(facing) == name) return facing;
  }
  return std::nullopt;
}

}  // namespace hangar::engine::planes
