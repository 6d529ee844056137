#include <algorithm>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "clients/terminal/bingo/commands.hpp"
#include "clients/terminal/bingo/view.hpp"
#include "clients/terminal/event_loop.hpp"

namespace hangar::terminal::bingo {
namespace {

/// Beside the big number: a heading, the board, the order, the keys, and the blank rows between.
constexpr std::size_t other_rows = 14;
constexpr char end_of_input = '\x04';

/// As large as the terminal has room for.
std::size_t number_scale() {
  const auto [rows, columns] = terminal_size();
  return std::max<std::size_t>(
      1, std::min((std::max<std::size_t>(rows, 24) - other_rows - 5) / 5, columns / 34));
}

class CallerDesk {
 public:
  CallerDesk(const BingoOptions& options, const LocalOptions& local)
      : save_(local, caller_file), console_(local.json, other_rows + 5, "") {
    const auto saved = save_.load();
    const Balls balls =
        options.balls || !saved ? balls_for(options.balls.value_or(90), false) : saved->balls;
    const bool goes_on = saved && !local.fresh && saved->called > 0;
    if (goes_on && saved->balls != balls) {
      throw BadUsage(fmt::format(
          "A game of {} balls is in progress. Add --new to drop it, or leave out --balls to go on.",
          count_of(saved->balls)));
    }
    begin(goes_on ? *saved : Caller::fresh(balls));
  }

  int run() {
    EventLoop loop;
    loop.read_keys([this](std::optional<char> key) { press(key.value_or(end_of_input)); });
    while (!quit_ && loop.signal() == 0) {
      console_.show([this] { return draw(); });
      loop.run_once(std::chrono::seconds(1));
    }
    console_.close();
    return loop.exit_status();
  }

 private:
  void begin(Caller caller) {
    caller_ = std::move(caller);
    save_.store(caller_);
    console_.report({{"event", "game"}, {"balls", caller_.balls}, {"calls", caller_.calls()}});
  }

  void press(char key) {
    if (std::exchange(asks_to_reset_, false) && key != end_of_input) {
      if (key == 'y' || key == 'Y') begin(Caller::fresh(caller_.balls));
      return;
    }
    // Saved first, so that no ball is shown and then forgotten.
    if (key == ' ' && caller_.call()) {
      save_.store(caller_);
      console_.report(call_event(caller_.calls()));
    }
    asks_to_reset_ = key == 'r' || key == 'R';
    quit_ = key == 'q' || key == 'Q' || key == end_of_input;
  }

  [[nodiscard]] Lines draw() const {
    const auto calls = caller_.calls();
    Lines lines{fmt::format("{}  call {} of {}", paint(Ink::bold, "BINGO"), calls.size(),
                            caller_.order.size()),
                ""};
    append(lines, draw_big_number(calls, caller_.balls, number_scale()));
    lines.emplace_back();
    append(lines, draw_called(calls, caller_.balls));
    lines.emplace_back();
    const std::string_view keys = calls.size() < caller_.order.size()
                                      ? "Space calls a ball, R resets, Q quits."
                                      : "All are called. R resets, Q quits.";
    lines.push_back(asks_to_reset_ ? paint(Ink::yellow,
                                           "Forget these calls and start a new game? Press Y or N.")
                                   : paint(Ink::bold, keys));
    if (!calls.empty()) lines.push_back(fmt::format("In order: {}", fmt::join(calls, " ")));
    return lines;
  }

  LocalSave<Caller> save_;
  Console console_;
  Caller caller_;
  bool asks_to_reset_ = false;
  bool quit_ = false;
};

}  // namespace

int call(const BingoOptions& options, const LocalOptions& local) {
  return CallerDesk(options, local).run();
}

}  // namespace hangar::terminal::bingo
