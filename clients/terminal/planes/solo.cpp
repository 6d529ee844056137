#include "clients/terminal/planes/solo.hpp"

#include "clients/sdk/game_json.hpp"
#include "clients/terminal/arguments.hpp"
#include "clients/terminal/planes/heat_map.hpp"
#include "clients/terminal/planes/typing.hpp"
#include "clients/terminal/planes/wording.hpp"

namespace hangar::terminal::planes {
namespace {

class SoloPlayer {
 public:
  SoloPlayer(std::optional<Level> level, const LocalOptions& options)
      : save_(options, "planes-solo.json"),
        console_(options.json, board_rows + 5),
        game_(save_.load()) {
    level_ = level.value_or(game_ ? game_->level : Level::hard);
    if (options.fresh) save_.drop();
    if (game_ && (options.fresh || game_->state() != Solo::State::playing)) game_.reset();
    if (game_ && game_->level != level_) {
      throw BadUsage(
          fmt::format("A game against the {} bot is in progress. Add --new to drop it, or leave "
                      "out --level to go on.",
                      name_of(game_->level)));
    }
  }

  int run() {
    console_.report(
        {{"event", "game"}, {"level", name_of(level_)}, {"resumed", game_.has_value()}});
    for (std::size_t turn = 0; game_ && turn < game_->shots.size(); ++turn) tell_turn(*game_, turn);
    return play_locally(
        console_, [this] { return draw(); }, [this](const Typed& typed) { return obey(typed); });
  }

 private:
  Refusal obey(const Typed& typed) {
    if (typed.word == "help") {
      console_.notify({{"event", "help"}},
                      "Down all three planes by hitting their heads. Commands: c1 up, random, "
                      "undo, ready · d4 · odds · new [LEVEL] · quit, which keeps the game.");
      return {};
    }
    if (typed.word == "new") return start_over(typed.rest);
    if (typed.word == "odds") {
      shows_odds_ = !shows_odds_;
      return {};
    }
    if (!game_) return typed.word == "ready" ? ready() : placement_.take(typed);
    if (game_->state() != Solo::State::playing) return "This game is over. Type new, or quit.";
    return shoot(*game_, typed);
  }

  Refusal start_over(const std::string& level) {
    const auto chosen = level.empty() ? level_ : find_choice<Level>(level, level_names);
    if (!chosen) return "The levels are easy, medium, hard and expert.";
    level_ = *chosen;
    game_.reset();
    save_.drop();
    placement_.clear();
    console_.clear_remarks();
    console_.report({{"event", "game"}, {"level", name_of(level_)}, {"resumed", false}});
    return {};
  }

  Refusal ready() {
    const auto fleet = placement_.fleet();
    if (!fleet) return "Place all three planes first, or type random.";
    engine::Random random = engine::Random::unpredictable();
    save_.store(game_.emplace(Solo::begin(level_, *fleet, random)));
    console_.report({{"event", "fleet"}, {"fleet", sdk::json_of(*fleet)}});
    return {};
  }

  Refusal shoot(Solo& game, const Typed& typed) {
    const auto shot = read_shot(typed, game.shots);
    if (const auto* why = std::get_if<std::string>(&shot)) return *why;
    game.shoot(std::get<Cell>(shot));
    save_.store(game);
    tell_turn(game, game.shots.size() - 1);
    if (game.state() != Solo::State::playing) {
      console_.report({{"event", "result"},
                       {"outcome", game.state() == Solo::State::won ? "won" : "lost"},
                       {"shots", game.shots.size()},
                       {"opponent_fleet", sdk::json_of(game.bot_fleet)}});
    }
    return {};
  }

  void tell_turn(const Solo& game, std::size_t turn) {
    console_.report(shot_event(game.shots[turn], true), "You shot " + describe(game.shots[turn]));
    if (turn >= game.bot_shots.size()) return;
    console_.report(shot_event(game.bot_shots[turn], false),
                    "The bot shot " + describe(game.bot_shots[turn]));
  }

  [[nodiscard]] Lines draw() const {
    Lines lines{fmt::format("{}  against the {} bot", paint(Ink::bold, "PLANES"), name_of(level_)),
                ""};
    append(lines, game_ ? draw_game(*game_) : placement_.draw());
    append(lines, {"", paint(Ink::bold, game_ ? advice(*game_) : placement_.advice()), ""});
    return lines;
  }

  [[nodiscard]] Lines draw_game(const Solo& game) const {
    const bool over = game.state() != Solo::State::playing;
    const BoardView target{.title = "Your shots",
                           .planes = over ? game.bot_fleet : std::span<const Plane>(),
                           .shots = game.shots};
    if (shows_odds_ && !over)
      return beside(draw_board(target), draw_odds(game.shots, OddsOf::heads));
    return draw_boards({.title = "Your planes", .planes = game.fleet, .shots = game.bot_shots},
                       target);
  }

  [[nodiscard]] std::string advice(const Solo& game) const {
    if (game.state() == Solo::State::playing) {
      return fmt::format("Your turn. Type a cell, such as d4. Type odds to {} the heat map.",
                         shows_odds_ ? "hide" : "show");
    }
    const bool won = game.state() == Solo::State::won;
    return fmt::format("{} won in {} shots. Type new, or quit.", won ? "You" : "The bot",
                       game.shots.size());
  }

  LocalSave<Solo> save_;
  Console console_;
  std::optional<Solo> game_;
  Level level_;
  Placement placement_;
  bool shows_odds_ = false;
};

}  // namespace

int play_solo(const std::string& level, const LocalOptions& options) {
  return SoloPlayer(optional_choice_for<Level>("--level", level, level_names), options).run();
}

}  // namespace hangar::terminal::planes
