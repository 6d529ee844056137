#include "engine/planes/opening_book.hpp"

#include <algorithm>
#include <utility>

#include "engine/planes/lookahead.hpp"

namespace hangar::engine::planes {
namespace {

constexpr Lookahead book_effort{.depth = 2, .width = 16};

/// Sorted by the answers.
constexpr auto book = std::to_array<std::pair<std::string_view, std::uint8_t>>({
#include "engine/planes/opening_book.inc"
});

std::optional<Cell> look_up(std::string_view answers) {
  const auto line =
      std::ranges::lower_bound(book, answers, {}, [](const auto& entry) { return entry.first; });
  return line != book.end() && line->first == answers ? std::optional(Cell{line->second})
                                                      : std::nullopt;
}

}  // namespace

Cell work_out_book_shot(std::span<const Shot> shots) {
  return best_shots(Evidence(shots), book_effort).front();
}

std::string book_key(std::span<const Shot> shots) {
  std::string key;
  for (const Shot shot : shots) key += static_cast<char>('0' + static_cast<int>(shot.answer));
  return key;
}

std::optional<Cell> book_shot(std::span<const Shot> shots) {
  const std::string key = book_key(shots);
  for (std::size_t turn = 0; turn < shots.size(); ++turn) {
    if (look_up(std::string_view(key).substr(0, turn)) != shots[turn].cell) return std::nullopt;
  }
  return look_up(key);
}

}  // namespace hangar::engine::planes
