#include "engine/planes/bots.hpp"

#include <vector>

#include "engine/planes/evidence.hpp"
#include "engine/planes/lookahead.hpp"
#include "engine/planes/opening_book.hpp"
#include "engine/planes/symmetry.hpp"

namespace hangar::engine::planes {
namespace {

Cells targets_of(const Evidence& evidence) {
  return Cells::all() - evidence.shot() - evidence.wrecks();
}

/// From the first of the choices that is not empty, or else from all the targets.
Cell pick(std::initializer_list<Cells> choices, const Evidence& evidence, Random& random) {
  Cells cells = targets_of(evidence);
  for (const Cells& choice : choices) {
    if ((choice & cells).empty()) continue;
    cells &= choice;
    break;
  }
  auto walk = cells.begin();
  for (unsigned skipped = random.below(cells.size()); skipped > 0; --skipped) ++walk;
  return *walk;
}

/// The cells next to a hit. With `in_line`, only those that continue a line of two hits.
Cells around(const Cells& hits, bool in_line) {
  Cells cells;
  for (const Cell hit : hits) {
    for (const Facing facing : facings) {
      const auto next = step(hit, facing, 1);
      const auto behind = step(hit, facing, -1);
      if (next && (!in_line || (behind && hits.contains(*behind)))) cells.insert(*next);
    }
  }
  return cells;
}

Cell easy_shot(const Evidence& evidence, Random& random) {
  const bool follows_up = random.below(2) == 0;
  return pick({follows_up ? around(evidence.open_hits(), false) : Cells{}}, evidence, random);
}

Cell medium_shot(const Evidence& evidence, Random& random) {
  static constexpr Cells even_cells = [] {
    Cells cells;
    for (const Cell cell : Cells::all()) {
      if ((row_of(cell) + column_of(cell)) % 2 == 0) cells.insert(cell);
    }
    return cells;
  }();
  const Cells hits = evidence.open_hits();
  return pick({around(hits, true), around(hits, false), even_cells}, evidence, random);
}

/// Takes the best of heads + 0.15 × bodies. A cell that is sure to be a miss or a body would teach
/// nothing, and is skipped.
Cell hard_shot(const Evidence& evidence) {
  const Odds odds = evidence.odds();
  Cell best{};
  std::uint32_t best_score = 0;
  for (const Cell cell : targets_of(evidence)) {
    const std::uint32_t bodies = odds.occupied[cell] - odds.heads[cell];
    const std::uint32_t score = (20 * odds.heads[cell]) + (3 * bodies);
    if (bodies < odds.fleets && score > best_score) {
      best = cell;
      best_score = score;
    }
  }
  return best;
}

Cell expert_shot(std::span<const Shot> shots, Random& random) {
  if (const auto cell = book_shot(shots)) return *cell;
  const Evidence evidence(shots);
  const std::vector<Cell> best = best_shots(evidence, Lookahead::live(evidence.odds().fleets));
  return best[random.below(static_cast<unsigned>(best.size()))];
}

}  // namespace

std::optional<Cell> next_shot(Level level, std::span<const Shot> shots, const Random& seed) {
  const Evidence evidence(shots);
  if (evidence.is_won() || !evidence.any_fleet_fits()) return std::nullopt;
  Random random = seed.branch(static_cast<std::uint32_t>(shots.size()) + 1);
  if (level == Level::easy) return easy_shot(evidence, random);
  if (level == Level::medium) return medium_shot(evidence, random);

  // The counting bots see the board through one of its symmetries for a whole game, so that a
  // person cannot learn one line of play.
  const Symmetry view{seed.branch(0).below(Symmetry::count)};
  std::vector<Shot> seen(shots.begin(), shots.end());
  for (Shot& shot : seen) shot = view(shot);
  return view.inverse()(level == Level::hard ? hard_shot(Evidence(seen))
                                             : expert_shot(seen, random));
}

}  // namespace hangar::engine::planes
