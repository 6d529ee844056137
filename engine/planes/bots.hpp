// Bots see only the answers, and never shoot a cell twice or into a wreck.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/common/random.hpp"
#include "engine/planes/board.hpp"

namespace hangar::engine::planes {

enum class Level : std::uint8_t { easy, medium, hard, expert };
inline constexpr std::array<std::string_view, 4> level_names{"easy", "medium", "hard", "expert"};
constexpr std::string_view name_of(Level level) {
  return level_names[static_cast<std::size_t>(level)];
}

/// Pass the same `seed` for every shot of a game. Nothing if no fleet fits, or the game is won.
std::optional<Cell> next_shot(Level level, std::span<const Shot> shots, const Random& seed);

}  // namespace hangar::engine::planes
