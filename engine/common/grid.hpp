// A square grid's cells as people name them: "D4" is column D, row 4.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace hangar::engine {

template <class Cell>
std::string name_on_grid(Cell cell, int size) {
  const auto index = static_cast<int>(cell);
  return static_cast<char>('A' + (index % size)) + std::to_string((index / size) + 1);
}

/// Takes "d4", "D 4", "d-4" and "4d" alike.
template <class Cell>
std::optional<Cell> parse_on_grid(std::string_view text, int size) {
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
  if (row < 1 || row > size || column < 0 || column >= size) return std::nullopt;
  return static_cast<Cell>(((row - 1) * size) + column);
}

}  // namespace hangar::engine
