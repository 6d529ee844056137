// Times the engine at its worst positions, beside a SHA-256 of 64 bytes in the same run:
//
//   cmake --build --preset release --target bench-engine && build/release/bin/bench-engine
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "clients/sdk/calls.hpp"
#include "engine/bingo/planner.hpp"
#include "engine/common/local_room.hpp"
#include "engine/lights_out/solver.hpp"
#include "engine/planes/bot_player.hpp"

namespace {

using namespace hangar::engine;
using namespace hangar::engine::planes;
using Clock = std::chrono::steady_clock;
using Shots = std::vector<Shot>;

template <class Value>
void keep(const Value& value) {
  asm volatile("" : : "g"(&value) : "memory");
}

/// The least of three runs, since whatever else the machine does can only add to a time.
double microseconds(int repeats, const auto& work) {
  double least = 1e18;
  for (int run = 0; run < 3; ++run) {
    const auto began = Clock::now();
    for (int i = 0; i < repeats; ++i) keep(work());
    least = std::min(
        least, std::chrono::duration<double, std::micro>(Clock::now() - began).count() / repeats);
  }
  return least;
}

void report(const char* name, double time) {
  static const double unit =
      microseconds(20'000, [] { return crypto::sha256(std::array<std::uint8_t, 64>{}); });
  std::printf("%-52s %12.3f us %12.2f hashes\n", name, time, time / unit);
}

/// Every position of games by the easy bot and by the expert, so both off its book and on it.
std::vector<Shots> sample_positions() {
  std::vector<Shots> positions;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const Fleet fleet = random_fleet(random);
    Shots shots;
    while (const auto cell =
               next_shot(seed % 3 == 0 ? Level::expert : Level::easy, shots, Random(0))) {
      positions.push_back(shots);
      shots.push_back({*cell, answer_of(fleet, *cell)});
    }
  }
  return positions;
}

double worst_of(const std::vector<Shots>& positions, const auto& work) {
  double worst = 0;
  for (const Shots& shots : positions)
    worst = std::max(worst, microseconds(1, [&] { return work(shots); }));
  return worst;
}

void time_planes() {
  const std::vector<Shots> positions = sample_positions();
  std::printf("%zu positions\n", positions.size());
  report("odds map, worst",
         worst_of(positions, [](const Shots& shots) { return Evidence(shots).odds(); }));
  for (const Level level : {Level::easy, Level::medium, Level::hard, Level::expert}) {
    report((std::string(name_of(level)) + " move, worst").c_str(),
           worst_of(positions,
                    [&](const Shots& shots) { return next_shot(level, shots, Random(0)); }));
  }
}

void time_audit() {
  Random random(1);
  const RoundId round{LocalRoom::id, 1, std::string(32, '0')};
  const Reveal reveal{random_fleet(random), {}};
  const Commitment commitment = commitment_to(reveal, round, host_seat);
  Shots shots;
  for (const Cell cell : Cells::all()) shots.push_back({cell, answer_of(reveal.fleet, cell)});
  report(
      "audit of both sides, 100 shots each",
      2 * microseconds(2000, [&] { return audit(reveal, commitment, round, host_seat, shots); }));

  LocalRoom room;
  std::array<Match, 2> players{Match(Random(1)), Match(Random(2))};
  for (Match& player : players) room.sit(&player);
  BotPlayer bot(Level::hard, 1, Random(3));
  for (room.settle(); bot.act(players[0]) || bot.act(players[1]);) room.settle();
  report("replay of a saved match, with keys and unsealing", microseconds(100, [&] {
           Match match{Random(1)};
           match.replay(players[0].history());
           return match.score();
         }));
}

void time_others() {
  std::uint32_t step = 0;
  report("Lights Out solve", microseconds(1'000'000, [&] {
           return lights::solve(flipped_by(lights::Cells{(step += 0x9E3779B9) >> 7U}));
         }));
  report("bingo plan, a line with 75 balls", microseconds(100, [] {
           return expected_calls(bingo::Balls::seventy_five, bingo::Pattern::line, 300);
         }));
  for (const char* request :
       {R"({"call":"planes.odds","shots":[]})", R"({"call":"planes.random_fleet","seed":1})",
        R"({"call":"lights.new","level":"hard","seed":1})",
        R"({"call":"bingo.card","balls":90,"seed":1})",
        R"({"call":"bingo.order","balls":99,"seed":1})"}) {
    report(request, microseconds(500, [&] { return hangar::sdk::call(request); }));
  }
}

}  // namespace

int main() {
  time_planes();
  time_audit();
  time_others();
}
