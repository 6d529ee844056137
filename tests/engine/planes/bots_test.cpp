#include <set>

#include "engine/planes/opening_book.hpp"
#include "engine/planes/simulation.hpp"
#include "engine/planes/solo.hpp"
#include "tests/engine/planes/tables.hpp"

namespace hangar::testing {
namespace {

/// Calls `visit` with each position of the book's own play that has enough fleets for a line.
void walk_book(std::vector<Shot>& shots,
               const std::function<void(const std::vector<Shot>&)>& visit) {
  if (Evidence(shots).odds().fleets <= book_fleets) return;
  visit(shots);
  const Cell cell = must(book_shot(shots));
  for (std::uint8_t answer = 0; answer < answer_count; ++answer) {
    shots.push_back({cell, Answer{answer}});
    walk_book(shots, visit);
    shots.pop_back();
  }
}

}  // namespace

TEST_CASE("no bot shoots a cell twice or into a wreck") {
  for (const Level level : {Level::easy, Level::medium, Level::hard, Level::expert}) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      Random random(seed);
      const Fleet fleet = random_fleet(random);
      std::vector<Shot> shots;
      while (const auto cell = next_shot(level, shots, Random(seed))) {
        const Evidence evidence(shots);
        REQUIRE_FALSE((evidence.shot() | evidence.wrecks()).contains(*cell));
        shots.push_back({*cell, answer_of(fleet, *cell)});
      }
      CHECK(Evidence(shots).is_won());
    }
  }
}

TEST_CASE("the seed gives the expert eight openings") {
  std::set<std::pair<Cell, Cell>> openings;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Cell first = must(next_shot(Level::expert, {}, Random(seed)));
    const std::array shots{Shot{first, Answer::miss}};
    openings.emplace(first, must(next_shot(Level::expert, shots, Random(seed))));
  }
  CHECK(openings.size() == 8);
}

TEST_CASE("easy and medium need about 46.8 and 32.8 shots" * doctest::test_suite("exhaustive")) {
  CHECK(std::abs(play_random_fleets(Level::easy, 10'000, Random(1)).mean() - 46.8) < 1.5);
  CHECK(std::abs(play_random_fleets(Level::medium, 10'000, Random(1)).mean() - 32.8) < 1.5);
}

TEST_CASE("the expert needs at most 12.21 shots over all fleets" *
          doctest::test_suite("exhaustive")) {
  for (const std::uint64_t seed : {0U, 1U, 2U}) {
    const Tally tally = play_every_fleet(Level::expert, Random(seed));
    CHECK(tally.games() == fleet_count);
    CHECK(tally.mean() <= 12.21);
  }
}

// The whole book takes minutes, which the test after this one spends only when it is asked to.
TEST_CASE("the book has just the lines that its tool makes and a sample comes out the same" *
          doctest::test_suite("exhaustive")) {
  std::vector<Shot> shots;
  std::size_t lines = 0;
  std::size_t remade = 0;
  walk_book(shots, [&](const std::vector<Shot>& position) {
    if (lines++ % 25 != 0 || Evidence(position).odds().fleets > 4000) return;
    CHECK(work_out_book_shot(position) == book_shot(position));
    ++remade;
  });
  CHECK(remade > 20);
  const std::string file = read_text(in_source("engine/planes/opening_book.inc"));
  CHECK(std::ranges::count(file, '{') == lines);
}

TEST_CASE("the whole book is what its tool makes" * doctest::skip()) {
  std::vector<Shot> shots;
  walk_book(shots, [](const std::vector<Shot>& position) {
    REQUIRE(work_out_book_shot(position) == book_shot(position));
  });
}

TEST_CASE("a game against a bot ends when either side has downed three planes") {
  Random random(1);
  Solo sharp = Solo::begin(Level::expert, some_fleet, random);
  for (const Plane plane : sharp.bot_fleet) CHECK(sharp.shoot(plane.head));
  CHECK(sharp.state() == Solo::State::won);
  CHECK(sharp.bot_shots.size() == 2);
  CHECK_FALSE(sharp.shoot(Cell{0}));

  Solo blind = Solo::begin(Level::expert, some_fleet, random);
  for (const Cell cell : Cells::all()) {
    if (!is_down(answer_of(blind.bot_fleet, cell))) blind.shoot(cell);
    CHECK_FALSE(blind.shoot(Cell{0}));
  }
  CHECK(blind.state() == Solo::State::lost);
  CHECK(blind.shots.size() == blind.bot_shots.size());
}

}  // namespace hangar::testing
