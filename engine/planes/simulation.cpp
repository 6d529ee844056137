#include "engine/planes/simulation.hpp"

#include <numeric>
#include <vector>

#include "engine/planes/evidence.hpp"

namespace hangar::engine::planes {
namespace {

void play_on(Level level, const Random& seed, std::vector<Shot>& shots, Tally& tally) {
  const auto cell = next_shot(level, shots, seed);
  if (!cell) {
    // Either the answers so far are impossible, or they have downed one whole fleet.
    if (Evidence(shots).any_fleet_fits()) ++tally.by_shots[shots.size()];
    return;
  }
  for (std::size_t answer = 0; answer < answer_count; ++answer) {
    shots.push_back({*cell, static_cast<Answer>(answer)});
    play_on(level, seed, shots, tally);
    shots.pop_back();
  }
}

}  // namespace

std::uint64_t Tally::games() const {
  return std::accumulate(by_shots.begin(), by_shots.end(), std::uint64_t{0});
}

double Tally::mean() const {
  std::uint64_t total = 0;
  for (std::size_t shots = 0; shots < by_shots.size(); ++shots) total += shots * by_shots[shots];
  return static_cast<double>(total) / static_cast<double>(games());
}

Tally play_every_fleet(Level level, const Random& seed) {
  Tally tally;
  std::vector<Shot> shots;
  play_on(level, seed, shots, tally);
  return tally;
}

}  // namespace hangar::engine::planes
