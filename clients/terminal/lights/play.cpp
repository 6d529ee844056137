#include <algorithm>

#include <nlohmann/json.hpp>

#include "clients/sdk/game_json.hpp"
#include "clients/terminal/arguments.hpp"
#include "clients/terminal/lights/commands.hpp"
#include "clients/terminal/lights/view.hpp"
#include "engine/lights_out/solver.hpp"
#include "protocol/text.hpp"

namespace hangar::terminal::lights {
namespace {

class Puzzler {
 public:
  Puzzler(std::optional<Level> level, const LocalOptions& options)
      : save_(options, "lights.json"),
        console_(options.json, board_rows + 7),
        game_(save_.load().value_or(sdk::LightsGame{})) {
    const Puzzle& saved = game_.puzzle;
    const bool is_dropped = options.fresh || saved.is_solved();
    const bool is_other_level = level && level != saved.level;
    if (is_other_level && !is_dropped && !saved.taps.empty()) {
      throw BadUsage(
          fmt::format("A board of the {} level is in progress. Add --new to drop it, or leave out "
                      "--level to go on.",
                      name_of(saved.level)));
    }
    if (is_dropped || is_other_level) deal_board(level.value_or(saved.level));
  }

  int run() {
    note_change();
    return play_locally(
        console_, [this] { return draw(); }, [this](const Typed& typed) { return obey(typed); });
  }

 private:
  void deal_board(Level level) {
    engine::Random random = engine::Random::unpredictable();
    game_.puzzle = {.level = level, .opening = deal(level, random)};
    is_record_ = false;
  }

  void note_change() {
    save_.store(game_);
    console_.report(puzzle_event(game_.puzzle));
  }

  Refusal obey(const Typed& typed) {
    hint_ = {};
    shows_help_ = typed.word == "help";
    if (shows_help_) return {};
    if (typed.word == "new") {
      const auto level =
          typed.rest.empty() ? game_.puzzle.level : find_choice<Level>(typed.rest, level_names);
      if (!level) return "The levels are easy, medium and hard.";
      deal_board(*level);
    } else if (typed.word == "restart") {
      game_.puzzle.restart();
      is_record_ = false;
    } else if (game_.puzzle.is_solved()) {
      return "All the lights are out. Type new, or quit.";
    } else {
      return typed.word == "hint" ? hint() : tap(typed.line);
    }
    note_change();
    return {};
  }

  Refusal hint() {
    const Cell cell = game_.puzzle.hint().value_or(Cell{});
    save_.store(game_);
    hint_ = Cells::of(cell);
    console_.notify({{"event", "hint"}, {"cell", cell}}, "Tap " + name_of(cell) + ".");
    return {};
  }

  Refusal tap(const std::string& line) {
    const auto taps = parse_taps(line);
    if (!taps) return std::string(how_to_tap);
    Puzzle& puzzle = game_.puzzle;
    for (const Cell cell : *taps) puzzle.tap(cell);
    is_record_ = game_.records.note(puzzle);
    note_change();
    if (puzzle.is_solved()) {
      console_.report({{"event", "solved"},
                       {"taps", puzzle.taps.size()},
                       {"perfect", puzzle.is_perfect()},
                       {"record", is_record_}});
    }
    return {};
  }

  [[nodiscard]] Lines draw() const {
    const Puzzle& puzzle = game_.puzzle;
    Lines lines{paint(Ink::bold, "LIGHTS OUT") + "  " + describe_taps(puzzle), ""};
    append(lines,
           shows_help_ ? draw_help() : beside(draw_board(puzzle.board(), hint_), draw_records()));
    lines.emplace_back();
    if (!puzzle.is_solved()) {
      lines.push_back(paint(Ink::bold, "Type a cell, such as b3.") +
                      " Or: hint, restart, new [LEVEL], help, quit.");
    } else {
      lines.push_back(paint(Ink::green, puzzle.is_perfect() ? "Perfect!" : "Solved.") +
                      (is_record_ ? " That is your record." : "") + " Type new, or quit.");
    }
    lines.emplace_back();
    return lines;
  }

  [[nodiscard]] Lines draw_records() const {
    Lines lines{"", "", paint(Ink::faint, "Fewest taps")};
    for (std::size_t level = 0; level < level_names.size(); ++level) {
      const auto taps = game_.records.fewest_taps[level];
      lines.push_back(
          fmt::format("{:<8}{:>3}", level_names[level], taps ? std::to_string(*taps) : "-"));
    }
    return lines;
  }

  LocalSave<sdk::LightsGame> save_;
  Console console_;
  sdk::LightsGame game_;
  Cells hint_;
  bool is_record_ = false;
  bool shows_help_ = false;
};

}  // namespace

int play(const std::string& level, const LocalOptions& options) {
  return Puzzler(optional_choice_for<Level>("--level", level, level_names), options).run();
}

int solve_board(const std::string& board, bool json) {
  std::string digits = protocol::without_separators(board);
  std::erase_if(digits, [](char mark) { return mark == '/' || mark == ','; });
  std::ranges::replace(digits, '#', '1');
  std::ranges::replace(digits, '.', '0');
  const auto lights = parse_board(digits);
  if (!lights)
    throw BadUsage(
        "A board is five rows of five lights, each 1 or 0: 01000 11100 01000 00000 00000.");

  const auto taps = solve(*lights);
  if (json) {
    print_event(sdk::solution_of(taps));
    return 0;
  }
  print_lines(draw_board(*lights, taps.value_or(Cells{})));
  std::string names;
  for (const Cell cell : list_of(taps.value_or(Cells{}))) names += " " + name_of(cell);
  if (!taps) {
    print_line("\nThis board has no solution. Only one board in four has.");
  } else {
    print_line(taps->empty() ? "\nAll the lights are out."
                             : fmt::format("\nTap, in any order:{} (the minimum is {})", names,
                                           taps->size()));
  }
  return 0;
}

}  // namespace hangar::terminal::lights
