// How many shots a bot needs.
#pragma once

#include <array>
#include <cstdint>

#include "engine/planes/bots.hpp"

namespace hangar::engine::planes {

struct Tally {
  /// The games won with each number of shots.
  std::array<std::uint64_t, cell_count + 1> by_shots{};

  [[nodiscard]] std::uint64_t games() const;
  [[nodiscard]] double mean() const;
};

/// Plays one seed against all 66,816 fleets. Fleets that answer alike share their shots.
Tally play_every_fleet(Level level, const Random& seed);

}  // namespace hangar::engine::planes
