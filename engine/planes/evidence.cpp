#include "engine/planes/evidence.hpp"

#include <numeric>

namespace hangar::engine::planes {
namespace {

/// What is left to choose from, and to cover, after some planes have been chosen.
struct Choice {
  Positions options;
  Cells uncovered;
};

/// Calls `visit(position, what_is_left)` for each way to choose one more plane, until it returns
/// true. No fleet is reached twice: exactly one of its planes covers the first uncovered cell, and
/// once all are covered, planes are taken in ascending order.
template <class Visit>
bool choose(Choice choice, Visit visit) {
  const Positions candidates = choice.uncovered.empty()
                                   ? choice.options
                                   : choice.options & atlas.covering[choice.uncovered.first()];
  for (const Position position : candidates) {
    choice.options.erase(position);
    if (visit(position, Choice{choice.options & atlas.apart[position],
                               choice.uncovered - atlas.cells[position]})) {
      return true;
    }
  }
  return false;
}

Positions finishers(Choice choice) {
  for (const Cell cell : choice.uncovered) {
    choice.options &= atlas.covering[cell];
    if (choice.options.empty()) break;
  }
  return choice.options;
}

}  // namespace

Evidence::Evidence(std::span<const Shot> shots) {
  for (const Shot shot : shots) add(shot);
}

void Evidence::add(Shot shot) {
  shot_.insert(shot.cell);
  if (shot.answer != Answer::miss) occupied_.insert(shot.cell);
  if (!is_down(shot.answer)) {
    possible_ -= (shot.answer == Answer::miss ? atlas.covering : atlas.headed_at)[shot.cell];
    return;
  }
  heads_.insert(shot.cell);
  const auto wreck = atlas.position[shot.cell][facing_of(shot.answer)];
  possible_ &= wreck ? atlas.apart[*wreck] | Positions::of(*wreck) : Positions{};
  if (wreck) wrecks_ |= atlas.cells[*wreck];
}

/// Calls `visit(first, second, thirds)` so that each fitting fleet comes up once, until it returns
/// true.
template <class Visit>
bool Evidence::search(Visit visit) const {
  return choose({possible_, occupied_}, [&](Position first, const Choice& after_one) {
    return choose(after_one, [&](Position second, const Choice& after_two) {
      return visit(first, second, finishers(after_two));
    });
  });
}

bool Evidence::any_fleet_fits() const {
  return search([](Position, Position, const Positions& thirds) { return !thirds.empty(); });
}

ByPosition<std::uint32_t> Evidence::count_positions() const {
  ByPosition<std::uint32_t> counts;
  if (occupied_.empty()) {
    // Here the most fleets fit, and they need not be visited. Each pair of planes counts its
    // thirds, which finds each fleet of a plane twice, once with each of its other two.
    choose({possible_, {}}, [&](Position first, const Choice& rest) {
      for (const Position second : rest.options) {
        const std::uint32_t thirds = (possible_ & atlas.apart[first] & atlas.apart[second]).size();
        counts[first] += thirds;
        counts[second] += thirds;
      }
      return false;
    });
    for (std::uint32_t& count : counts.values) count /= 2;
    return counts;
  }
  search([&](Position first, Position second, const Positions& thirds) {
    std::uint32_t count = 0;
    for (const Position third : thirds) {
      ++counts[third];
      ++count;
    }
    counts[first] += count;
    counts[second] += count;
    return false;
  });
  return counts;
}

Odds Evidence::odds() const {
  const ByPosition<std::uint32_t> counts = count_positions();
  Odds odds{.fleets = std::accumulate(counts.values.begin(), counts.values.end(), 0U) /
                      std::uint32_t{fleet_size}};
  for (const Position position : possible_) {
    const std::uint32_t count = counts[position];
    if (count == 0) continue;
    odds.heads[atlas.plane[position].head] += count;
    for (const Cell cell : atlas.cells[position]) odds.occupied[cell] += count;
  }
  return odds;
}

std::vector<FleetPositions> Evidence::fleet_positions() const {
  std::vector<FleetPositions> all;
  search([&](Position first, Position second, const Positions& thirds) {
    for (const Position third : thirds) all.push_back({first, second, third});
    return false;
  });
  return all;
}

std::vector<Fleet> Evidence::fleets() const {
  std::vector<Fleet> all;
  for (const auto [first, second, third] : fleet_positions())
    all.push_back(sorted({atlas.plane[first], atlas.plane[second], atlas.plane[third]}));
  return all;
}

}  // namespace hangar::engine::planes
