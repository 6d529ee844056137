// A player's three planes.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/common/random.hpp"
#include "engine/planes/board.hpp"

namespace hangar::engine::planes {

inline constexpr std::size_t fleet_size = 3;
using Fleet = std::array<Plane, fleet_size>;

enum class Misplacement : std::uint8_t { off_grid, overlap };

/// What is wrong with a fleet, or with the planes placed so far.
std::optional<Misplacement> misplacement_of(std::span<const Plane> planes);

/// Uniform over all legal fleets, and sorted.
Fleet random_fleet(Random& random);

/// The true answer of a legal fleet. A wreck's body is still a hit.
Answer answer_of(const Fleet& fleet, Cell cell);

Fleet sorted(Fleet fleet);

}  // namespace hangar::engine::planes
