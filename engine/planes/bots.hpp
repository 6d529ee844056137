// Bots see only the answers, and never shoot a cell twice or into a wreck.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/common/random.hpp"
#include "engine/planes/board.hpp"

namespace hangar::engine::planes {

enum class Level : std::uint8_t { hard };

std::optional<Level> parse_level(std::string_view name);

/// Pass the same `seed` for every shot of a game. Nothing if no fleet fits, or the game is won.
std::optional<Cell> next_shot(Level level, std::span<const Shot> shots, Random seed);

}  // namespace hangar::engine::planes
