#include <algorithm>
#include <cmath>
#include <map>

#include "engine/planes/bots.hpp"
#include "engine/planes/evidence.hpp"
#include "engine/planes/simulation.hpp"
#include "engine/planes/symmetry.hpp"
#include "tests/support/testing.hpp"
#include "tests/support/uniformity.hpp"

namespace hangar::testing {
namespace {

using namespace engine::planes;
using engine::Random;

Cell at(std::string_view name) { return must(parse_cell(name)); }
double percent(std::uint32_t count, const Odds& odds) { return 100.0 * count / odds.fleets; }

}  // namespace

TEST_CASE("one plane has 168 positions, 42 for each facing") {
  for (const Facing facing : facings) {
    int count = 0;
    for (const Cell head : Cells::all()) count += cells_of({head, facing}).size() == 10 ? 1 : 0;
    CHECK(count == 42);
  }
  Cells drawn;
  for (const char* name : {"C1", "A2", "B2", "C2", "D2", "E2", "C3", "B4", "C4", "D4"})
    drawn.insert(at(name));
  CHECK(cells_of({at("C1"), Facing::up}) == drawn);
}

TEST_CASE("there are 66,816 fleets, and these are the odds on an empty board") {
  const Odds odds = Evidence().odds();
  CHECK(odds.fleets == 66'816);
  for (const char* name : {"D4", "G4", "D7", "G7"}) {
    CHECK(odds.occupied[at(name)] == 36'924);
    CHECK(odds.heads[at(name)] == 4532);
  }
  CHECK(std::ranges::max(odds.occupied.values) == 36'924);
  CHECK(std::ranges::max(odds.heads.values) == 4532);
  for (const char* corner : {"A1", "J1", "A10", "J10"}) CHECK(odds.occupied[at(corner)] == 0);
  CHECK(std::ranges::count(odds.heads.values, 0U) == 16);
}

TEST_CASE("a hit on F5 leaves 21,502 fleets and changes its neighbour's odds") {
  const Odds before = Evidence().odds();
  const Odds after = Evidence(std::vector<Shot>{{at("F5"), Answer::hit}}).odds();
  const Cell neighbour = at("G5");
  CHECK(after.fleets == 21'502);
  CHECK(std::abs(percent(before.occupied[neighbour], before) - 46.4) < 0.05);
  CHECK(std::abs(percent(after.occupied[neighbour] - after.heads[neighbour], after) - 56.2) < 0.05);
  CHECK(std::abs(percent(after.heads[neighbour], after) - 3.5) < 0.05);
}

TEST_CASE("counting agrees with trying every fleet, for true answers and for lies") {
  Random random(1);
  const std::vector<Fleet> all = Evidence().fleets();
  for (int game = 0; game < 6; ++game) {
    const Fleet hidden = random_fleet(random);
    std::vector<Fleet> fitting = all;
    Evidence evidence;
    while (!fitting.empty() && !evidence.is_won()) {
      const auto cell = static_cast<Cell>(random.below(100));
      const bool lies = game % 2 == 1 && random.below(8) == 0;
      const Shot shot{cell, lies ? static_cast<Answer>(random.below(6)) : answer_of(hidden, cell)};
      evidence.add(shot);
      std::erase_if(fitting,
                    [&](const Fleet& fleet) { return answer_of(fleet, cell) != shot.answer; });
      REQUIRE(evidence.odds().fleets == fitting.size());
      REQUIRE(evidence.any_fleet_fits() == !fitting.empty());
    }
  }
}

TEST_CASE("each symmetry takes a plane's cells to those of its image, and its inverse undoes it") {
  for (unsigned index = 0; index < Symmetry::count; ++index) {
    const Symmetry turn{index};
    for (const Plane plane : atlas.plane.values) {
      Cells moved;
      for (const Cell cell : cells_of(plane)) moved.insert(turn(cell));
      REQUIRE(moved == cells_of({turn(plane.head), turn(plane.facing)}));
      REQUIRE(turn.inverse()(turn(plane.head)) == plane.head);
    }
  }
}

TEST_CASE("cells are read as people type them") {
  for (const char* typed : {"d4", "D4", "D 4", " d-4\r", "4d", "4 D", "d,4", "d04"})
    CHECK(at(typed) == Cell{33});
  CHECK(at("j10") == Cell{99});
  CHECK(at("10a") == Cell{90});
  for (const char* typed :
       {"", "d", "4", "k1", "a0", "a11", "dd4", "d4x", "44", "é4", "a99999999999"}) {
    CHECK_FALSE(parse_cell(typed));
  }
}

TEST_CASE("random fleets are uniform from consecutive seeds" * doctest::test_suite("exhaustive")) {
  constexpr int per_fleet = 10;
  std::map<Fleet, int> drawn;
  for (const Fleet& fleet : Evidence().fleets()) drawn[fleet] = 0;
  REQUIRE(drawn.size() == 66'816);
  for (std::uint64_t seed = 0; seed < per_fleet * drawn.size(); ++seed) {
    Random random(seed);
    ++drawn.at(random_fleet(random));
  }
  std::vector<int> counts;
  counts.reserve(drawn.size());
  for (const auto& [fleet, count] : drawn) counts.push_back(count);
  check_uniform(counts);
}

TEST_CASE("the hard bot needs 13.015 shots over all fleets" * doctest::test_suite("exhaustive")) {
  for (const std::uint64_t seed : {0U, 3U}) {
    const Tally tally = play_every_fleet(Level::hard, Random(seed));
    CHECK(tally.games() == 66'816);
    CHECK(std::abs(tally.mean() - 13.015) < 0.0005);
  }
}

}  // namespace hangar::testing
