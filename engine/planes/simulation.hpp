// How many shots a bot needs.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "engine/planes/bots.hpp"

namespace hangar::engine::planes {

inline constexpr std::uint64_t fleet_count = 66'816;

struct Tally {
  /// The games won with each number of shots.
  std::array<std::uint64_t, cell_count + 1> by_shots{};

  [[nodiscard]] std::uint64_t games() const;
  [[nodiscard]] double mean() const;
};

/// Called after each game.
using Progress = std::function<void()>;

/// Each game has a random fleet, and a seed of its own for the bot.
Tally play_random_fleets(Level level, std::uint32_t games, const Random& seed,
                         const Progress& progress = {});

/// Plays every fleet once. Hard and expert play all with one seed, so fleets that answer alike
/// share their shots. Easy and medium shoot by chance, and get a new seed for each fleet.
Tally play_every_fleet(Level level, const Random& seed, const Progress& progress = {});

}  // namespace hangar::engine::planes
