#include "clients/terminal/planes/study.hpp"

#include <algorithm>

#include <boost/algorithm/string.hpp>
#include <unistd.h>

#include "clients/sdk/game_json.hpp"
#include "clients/terminal/arguments.hpp"
#include "clients/terminal/console.hpp"
#include "clients/terminal/planes/heat_map.hpp"
#include "engine/planes/simulation.hpp"

namespace hangar::terminal::planes {
namespace {

constexpr std::size_t longest_bar = 50;
constexpr std::size_t max_bars = 20;

Shot parse_shot(const std::string& word) {
  std::vector<std::string> parts;
  boost::split(parts, boost::to_lower_copy(boost::trim_copy_if(word, boost::is_any_of(", "))),
               boost::is_any_of("=:"));
  const auto cell = parse_cell(parts.front());
  const auto facing = engine::named<Facing>(facing_names, parts.back());
  if (cell && parts.size() == 2 && parts[1] == "miss") return {*cell, Answer::miss};
  if (cell && parts.size() == 2 && parts[1] == "hit") return {*cell, Answer::hit};
  if (cell && parts.size() == 3 && parts[1] == "down" && facing) return {*cell, down(*facing)};
  throw BadUsage(
      '"' + word +
      "\" is not a shot. Write d4=miss, f5=hit, or c1=down:up with the way that the nose points.");
}

/// Counts games on standard error, if that is a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(std::uint64_t total) : total_(total) {}

  void count_game() {
    const std::uint64_t percent = 100 * ++games_ / total_;
    if (!is_shown_ || std::exchange(percent_, percent) == percent) return;
    fmt::print(stderr, "\r{:<40}\r",
               games_ < total_ ? fmt::format("{}% of {} games", percent, total_) : "");
  }

 private:
  bool is_shown_ = ::isatty(STDERR_FILENO) != 0;
  std::uint64_t total_;
  std::uint64_t games_ = 0;
  std::uint64_t percent_ = 100;
};

void print_histogram(const Tally& tally, std::size_t fewest, std::size_t most) {
  const std::size_t step = ((most - fewest) / max_bars) + 1;
  std::vector<std::uint64_t> bars(((most - fewest) / step) + 1);
  for (std::size_t shots = fewest; shots <= most; ++shots)
    bars[(shots - fewest) / step] += tally.by_shots[shots];
  print_line(paint(Ink::faint, "  shots    games"));
  for (std::size_t bar = 0; bar < bars.size(); ++bar) {
    const std::size_t first = fewest + (bar * step);
    const std::string label = step == 1
                                  ? std::to_string(first)
                                  : fmt::format("{}-{}", first, std::min(first + step - 1, most));
    print_line(fmt::format(
        "{:>7} {:>8} {}", label, bars[bar],
        paint(Ink::cyan, repeated("█", longest_bar * bars[bar] / std::ranges::max(bars)))));
  }
}

}  // namespace

int show_odds(const std::vector<std::string>& shots, bool json) {
  std::vector<Shot> answers;
  Evidence evidence;
  for (const std::string& word : shots) {
    evidence.add(answers.emplace_back(parse_shot(word)));
    if (!evidence.any_fleet_fits())
      throw Failure("No fleet gives these answers, as far as " + word + ".");
  }
  const Odds odds = evidence.odds();
  if (json) {
    print_event(sdk::json_of(odds));
    return 0;
  }
  print_lines(beside(draw_odds(answers, OddsOf::planes), draw_odds(answers, OddsOf::heads)));
  print_line(fmt::format("\nFleets that fit: {} of {}.", odds.fleets, fleet_count));
  if (const auto cell = next_shot(Level::expert, answers, engine::Random(0)))
    print_line(fmt::format("The expert would shoot {}.", name_of(*cell)));
  return 0;
}

int simulate(const SimulationOptions& options, bool json) {
  const auto level = choice_for<Level>("--level", options.level, level_names);
  const engine::Random seed(options.seed);
  ProgressLine line(options.exact ? fleet_count : options.games);
  const Progress progress = [&] { line.count_game(); };
  const Tally tally = options.exact ? play_every_fleet(level, seed, progress)
                                    : play_random_fleets(level, options.games, seed, progress);

  std::size_t fewest = 0;
  std::size_t most = cell_count;
  while (tally.by_shots[fewest] == 0) ++fewest;
  while (tally.by_shots[most] == 0) --most;
  if (json) {
    print_event({{"level", name_of(level)},
                 {"seed", options.seed},
                 {"exact", options.exact},
                 {"games", tally.games()},
                 {"mean", tally.mean()},
                 {"fewest", fewest},
                 {"most", most},
                 {"by_shots", std::span(tally.by_shots).first(most + 1)}});
    return 0;
  }
  print_histogram(tally, fewest, most);
  print_line(
      fmt::format("\nThe {} bot needs {} shots on average, over {} fleets (seed {}).",
                  name_of(level), paint(Ink::bold, fmt::format("{:.3f}", tally.mean())),
                  fmt::format(fmt::runtime(options.exact ? "all {}" : "{} random"), tally.games()),
                  options.seed));
  return 0;
}

}  // namespace hangar::terminal::planes
