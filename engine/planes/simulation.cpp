#include "engine/planes/simulation.hpp"

#include <numeric>
#include <vector>

#include "engine/planes/evidence.hpp"

namespace hangar::engine::planes {
namespace {

struct Tour {
  Level level;
  Random seed;
  const Progress& progress;
  std::vector<Shot> shots;
  Tally tally;

  void play_on(std::span<const Fleet> fleets) {
    const auto cell = next_shot(level, shots, seed);
    if (!cell) {
      ++tally.by_shots[shots.size()];
      if (progress) progress();
      return;
    }
    Table<Answer, std::vector<Fleet>, answer_count> by_answer;
    for (const Fleet& fleet : fleets) by_answer[answer_of(fleet, *cell)].push_back(fleet);
    for (const std::vector<Fleet>& alike : by_answer.values) {
      if (alike.empty()) continue;
      shots.push_back({*cell, answer_of(alike.front(), *cell)});
      play_on(alike);
      shots.pop_back();
    }
  }
};

}  // namespace

std::uint64_t Tally::games() const {
  return std::accumulate(by_shots.begin(), by_shots.end(), std::uint64_t{0});
}

double Tally::mean() const {
  std::uint64_t total = 0;
  for (std::size_t shots = 0; shots < by_shots.size(); ++shots) total += shots * by_shots[shots];
  return static_cast<double>(total) / static_cast<double>(games());
}

Tally play_random_fleets(Level level, std::uint32_t games, const Random& seed,
                         const Progress& progress) {
  Tour tour{.level = level, .seed = seed, .progress = progress};
  for (std::uint32_t game = 0; game < games; ++game) {
    Random random = seed.branch(game);
    const Fleet fleet = random_fleet(random);
    tour.seed = Random(random.bytes<32>());
    tour.play_on(std::span(&fleet, 1));
  }
  return tour.tally;
}

Tally play_every_fleet(Level level, const Random& seed, const Progress& progress) {
  Tour tour{.level = level, .seed = seed, .progress = progress};
  const std::vector<Fleet> fleets = Evidence().fleets();
  const bool shoots_by_chance = level == Level::easy || level == Level::medium;
  if (!shoots_by_chance) tour.play_on(fleets);
  for (std::uint32_t game = 0; shoots_by_chance && game < fleets.size(); ++game) {
    tour.seed = seed.branch(game);
    tour.play_on(std::span(fleets).subspan(game, 1));
  }
  return tour.tally;
}

}  // namespace hangar::engine::planes
