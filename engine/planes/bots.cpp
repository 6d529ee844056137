#include "engine/planes/bots.hpp"

#include "engine/planes/evidence.hpp"
#include "engine/planes/symmetry.hpp"

namespace hangar::engine::planes {
namespace {

/// Takes the best of heads + 0.15 × bodies. A cell that is sure to be a miss or a body would teach
/// nothing, and is skipped.
Cell hard_shot(const Evidence& evidence) {
  const Odds odds = evidence.odds();
  Cell best{};
  std::uint32_t best_score = 0;
  for (const Cell cell : Cells::all() - evidence.shot()) {
    const std::uint32_t bodies = odds.occupied[cell] - odds.heads[cell];
    const std::uint32_t score = (20 * odds.heads[cell]) + (3 * bodies);
    if (bodies < odds.fleets && score > best_score) {
      best = cell;
      best_score = score;
    }
  }
  return best;
}

}  // namespace

std::optional<Level> parse_level(std::string_view name) {
  return name == "hard" ? std::optional(Level::hard) : std::nullopt;
}

std::optional<Cell> next_shot(Level /*level*/, std::span<const Shot> shots, Random seed) {
  // The bot looks at the board through one of its symmetries, which decides its ties.
  const Symmetry view{seed.below(Symmetry::count)};
  Evidence evidence;
  for (const Shot shot : shots) evidence.add(view(shot));
  if (evidence.is_won() || !evidence.any_fleet_fits()) return std::nullopt;
  return view.inverse()(hard_shot(evidence));
}

}  // namespace hangar::engine::planes
