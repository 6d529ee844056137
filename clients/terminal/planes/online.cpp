#include "clients/terminal/planes/online.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "clients/terminal/arguments.hpp"
#include "clients/terminal/planes/match_screen.hpp"
#include "clients/terminal/planes/narrator.hpp"
#include "clients/terminal/planes/typing.hpp"
#include "engine/planes/bot_player.hpp"

namespace hangar::terminal::planes {
namespace {

constexpr std::string_view game = "planes";

class MatchFrontend : public Frontend {
 public:
  MatchFrontend(Match& match, RoomRunner& room)
      : match_(match), room_(room), narrator_(match, room) {}

  [[nodiscard]] Lines picture() const final { return draw_match(match_, room_, placement_); }
  [[nodiscard]] bool has_record() const final { return !match_.rounds().empty(); }
  [[nodiscard]] std::optional<engine::Bytes16> link_secret() const final { return match_.link(); }

  bool update() final {
    narrator_.catch_up();
    if (match_.phase() != Phase::placing) placement_.clear();
    if (room_.is_leaving() || !room_.is_online()) return false;
    if (!match_.is_finished() && !is_done()) return act();
    room_.leave();
    return true;
  }

 protected:
  /// Whether it is time to leave the room.
  [[nodiscard]] virtual bool is_done() const = 0;
  virtual bool act() = 0;

  Match& match_;
  RoomRunner& room_;
  Placement placement_;

 private:
  Narrator narrator_;
};

class Person final : public MatchFrontend {
 public:
  using MatchFrontend::MatchFrontend;

  [[nodiscard]] bool wants_input() const override { return true; }

  Refusal obey(const Typed& typed) override {
    const Question asked = std::exchange(question_, Question::none);
    if (asked != Question::none && (typed.word == "yes" || typed.word == "y")) {
      confirm(asked);
    } else if (asked != Question::none && (typed.word == "no" || typed.word == "n")) {
      room_.console().notify({{"event", "cancelled"}}, "The match goes on.");
    } else {
      return carry_out(typed);
    }
    return {};
  }

  Refusal quit(RoomRunner& room) override {
    if (match_.can_resign()) return ask(Question::quit);
    // A resignation that is not in the log yet still has our reveal to follow it.
    quitting_ = match_.phase() == Phase::revealing && !match_.rounds().back().referee().has_ended();
    return quitting_ ? Refusal() : Frontend::quit(room);
  }

 private:
  enum class Question : std::uint8_t { none, resign, quit };

  [[nodiscard]] bool is_done() const override { return quitting_ && match_.phase() == Phase::over; }
  bool act() override { return false; }

  Refusal carry_out(const Typed& typed) {
    const std::string& word = typed.word;
    if (word == "help") return help();
    if (word == "start") return start();
    if (word == "rematch" || word == "again" || (word == "yes" && is_invited())) return rematch();
    if (word == "end") return end();
    if (word == "resign") {
      return match_.can_resign() ? ask(Question::resign) : "There is no match to resign.";
    }

    if (match_.phase() == Phase::placing) return word == "ready" ? ready() : placement_.take(typed);
    if (match_.phase() == Phase::own_turn) return shoot(typed);
    if (parse_cell(typed.line)) return "It is not your turn.";
    return "That is no command. Type help, or put say before your words to chat.";
  }

  Refusal start() {
    if (match_.phase() != Phase::lobby) return "The match has begun. After it, type rematch.";
    if (match_.own_side() == Side::guest) return "Only the host can start.";
    return unless(match_.start(), "Wait for your friend to join.");
  }

  [[nodiscard]] bool is_invited() const {
    return !match_.rounds().empty() && match_.rounds().back().theirs().wants_rematch;
  }

  Refusal rematch() {
    if (match_.phase() != Phase::over) return "Finish this match first.";
    if (match_.opponent_presence() == engine::Presence::left) return "Your opponent has left.";
    return unless(match_.ask_for_rematch(),
                  room_.is_online() ? "You have asked already." : "Wait for the connection.");
  }

  Refusal end() {
    if (!match_.can_resign()) return "There is no match to end.";
    return unless(match_.claim(),
                  "You can end it once your opponent has left, is gone, or has kept you waiting "
                  "for five minutes.");
  }

  Refusal help() {
    room_.console().notify(
        {{"event", "help"}},
        "Down all three planes by hitting their heads. Commands: start · c1 up, random, undo, "
        "ready · d4 · say TEXT · resign, end, rematch, quit. Ctrl-C keeps your seat.");
    return std::nullopt;
  }

  Refusal ready() {
    const auto fleet = placement_.fleet();
    return unless(fleet && match_.place(*fleet), "Place all three planes first, or type random.");
  }

  Refusal shoot(const Typed& typed) {
    const auto& theirs = match_.rounds().back().theirs();
    const auto shot = read_shot(typed, theirs.answered);
    if (const auto* why = std::get_if<std::string>(&shot)) return *why;
    match_.shoot(std::get<Cell>(shot));
    return std::nullopt;
  }

  Refusal ask(Question question) {
    question_ = question;
    const std::string text = question == Question::resign
                                 ? "Resign, and give your opponent the win? Type yes or no."
                                 : "Leaving now resigns the match. Leave? Type yes or no.";
    room_.console().notify({{"event", "confirm"}, {"message", text}}, paint(Ink::yellow, text));
    return std::nullopt;
  }

  void confirm(Question question) {
    match_.resign();
    // The leaving waits for the verdict, so that our reveal is in the log.
    quitting_ = question == Question::quit;
  }

  Question question_ = Question::none;
  bool quitting_ = false;
};

class Bot final : public MatchFrontend {
 public:
  Bot(Match& match, RoomRunner& room, Level level, unsigned matches)
      : MatchFrontend(match, room), player_(level, matches, engine::Random::unpredictable()) {}

  [[nodiscard]] bool wants_input() const override { return false; }
  Refusal obey(const Typed& /*typed*/) override { return {}; }

 private:
  [[nodiscard]] bool is_done() const override { return player_.is_done(match_); }
  bool act() override { return player_.act(match_); }

  BotPlayer player_;
};

int play(const std::function<Seating()>& take_seat, const RoomOptions& options,
         const BotOptions& bot) {
  const auto level = optional_choice_for<Level>("--bot", bot.level, level_names);
  Seating seating = take_seat();
  const auto link_secret = seating.link_secret;
  Match match;
  RoomRunner room(match, std::move(seating), options, match_rows);
  if (link_secret) match.set_link(*link_secret);
  if (level) {
    Bot player(match, room, *level, bot.matches);
    return room.run(player);
  }
  Person player(match, room);
  return room.run(player);
}

}  // namespace

int host(const RoomOptions& room, const BotOptions& bot) {
  const auto take_seat = [&] {
    Seating seating = host_room(std::string(game), Match::seats, room);
    seating.link_secret = engine::Random::unpredictable().bytes<16>();
    return seating;
  };
  return play(take_seat, room, bot);
}

int join(const std::string& code_or_link, const RoomOptions& room, const BotOptions& bot) {
  return play([&] { return join_room(std::string(game), code_or_link, room); }, room, bot);
}

int resume(const RoomOptions& room, const BotOptions& bot) {
  return play([&] { return resume_room(std::string(game), room); }, room, bot);
}

}  // namespace hangar::terminal::planes
