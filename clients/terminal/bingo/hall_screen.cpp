#include "clients/terminal/bingo/hall_screen.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/ranges.h>

#include "clients/sdk/tables/views.hpp"
#include "clients/terminal/lobby.hpp"

namespace hangar::terminal::bingo {
namespace {

using Status = HallRound::Status;

constexpr std::size_t max_names = 2;
constexpr std::size_t latest_calls = 15;

template <class Seats>
std::string list_names(const Seats& seats, const Hall& hall, const RoomRunner& room) {
  const bool has_own = std::ranges::count(seats, hall.seat()) != 0;
  std::string names = has_own ? "You" : "";
  std::size_t named = has_own ? 1 : 0;
  for (const engine::Seat seat : seats) {
    if (seat != hall.seat() && named < max_names)
      names += (named++ == 0 ? "" : ", ") + room.name_of(seat);
  }
  return seats.size() > named ? fmt::format("{} and {} more", names, seats.size() - named) : names;
}

Lines draw_prizes(const HallRound& round, const Hall& hall, const RoomRunner& room) {
  Lines lines;
  for (const auto& [pattern, call, winners] : round.prizes()) {
    lines.push_back(fmt::format(
        "  {:<11} {}", describe(pattern, round.terms().balls),
        winners.empty() ? paint(Ink::faint, "not claimed")
                        : fmt::format("{}, at call {}",
                                      paint(Ink::green, list_names(winners, hall, room)), call)));
  }
  if (!round.false_claims().empty())
    lines.push_back(paint(Ink::red, "  false claim ") +
                    list_names(round.false_claims(), hall, room));
  return lines;
}

std::string verdict_on(const HallRound& round) {
  switch (round.status()) {
    case Status::verified:
      return paint(Ink::green, "Verified: every call was the one that the host had committed to.");
    case Status::unverified:
      return paint(Ink::yellow,
                   "Not verified: you missed the host's commitment, or the round's end.");
    case Status::abandoned:
      return paint(Ink::yellow, "Abandoned: the host never revealed the order.");
    case Status::playing: return "";
    case Status::cheated: break;
  }
  const auto call = round.false_call();
  return paint(Ink::red, call ? fmt::format("The host cheated: call {} was false.", *call)
                              : "The host cheated: the round is not the one committed to.");
}

/// A host who starts over until the cards suit must be seen to.
std::string note_on_earlier_rounds(const Hall& hall) {
  const auto earlier = std::span(hall.rounds()).first(hall.rounds().size() - 1);
  const auto doubtful = std::ranges::count_if(
      earlier, [](const HallRound& round) { return !round.was_played_out(); });
  for (const HallRound& round : std::views::reverse(earlier)) {
    if (round.was_played_out()) continue;
    return paint(
        Ink::yellow,
        fmt::format(
            "Earlier: round {} {}{}.", round.id().round,
            round.status() == Status::verified ? "ended with no winner" : name_of(round.status()),
            doubtful > 1 ? fmt::format(", and {} more not played out", doubtful - 1) : ""));
  }
  return "";
}

std::string advice(const Hall& hall, const RoomRunner& room) {
  if (room.is_leaving() || room.has_ended()) return "";
  if (hall.can_start()) return "Type start to deal a card to everybody who is in.";
  if (hall.can_finish()) {
    const bool all_won = !hall.rounds().back().prizes().back().winners.empty();
    return all_won || !hall.can_call() ? "Leave time for ties, then type finish."
                                       : "Enter calls a ball. Type finish to end the round.";
  }
  if (hall.can_claim()) return "Type bingo!";
  if (hall.presence_of(engine::host_seat) == engine::Presence::left)
    return "The host has left. Type quit.";
  if (hall.rounds().empty() || hall.rounds().back().status() != Status::playing)
    return "The host starts the next round.";
  const HallRound& round = hall.rounds().back();
  if (round.is_behind()) return "Catching up.";
  return round.card_of(hall.seat()) ? "Type bingo when your card wins."
                                    : "You get a card in the next round.";
}

}  // namespace

Lines draw_hall(const Hall& hall, const RoomRunner& room) {
  Lines lines{paint(Ink::bold, "BINGO") + "  "};
  if (hall.rounds().empty()) {
    lines.front() += draw_attendance(room);
    lines.emplace_back();
    append(lines, draw_invitation(room, "bingo join"));
    append(lines, {paint(Ink::bold, advice(hall, room)), ""});
    return lines;
  }
  const HallRound& round = hall.rounds().back();
  const Balls balls = round.terms().balls;
  const auto code = room.room().code;
  lines.front() += fmt::format(
      "round {}  call {} of {}  {}{}", round.id().round, round.calls().size(), count_of(balls),
      code ? fmt::format("code {}  ", code->value) : "", draw_attendance(room));
  Lines number = draw_big_number(round.calls(), balls);
  const auto card = round.card_of(hall.seat());
  if (!card) number.insert(number.begin(), "");
  append(lines, card ? beside(draw_card(*card, round.calls()), number) : number);
  if (!card) lines.emplace_back();
  append(lines, draw_called(round.calls(), balls));
  const auto latest = std::span(round.calls()).last(std::min(round.calls().size(), latest_calls));
  lines.push_back(fmt::format("  {:<11} {}", "last calls", fmt::join(latest, " ")));
  append(lines, draw_prizes(round, hall, room));
  append(lines,
         {round.status() == Status::playing ? note_on_earlier_rounds(hall) : verdict_on(round),
          paint(Ink::bold, advice(hall, room))});
  return lines;
}

Event standings_event(const HallRound& round) {
  Event event{{"event", round.status() == Status::playing ? "standings" : "result"},
              {"round", round.id().round},
              {"status", name_of(round.status())},
              {"complete", !round.has_gap()},
              {"prizes", sdk::view_of(round.prizes())},
              {"false_claims", round.false_claims()}};
  if (round.status() != Status::playing) event["calls"] = round.calls();
  if (const auto call = round.false_call()) event["false_call"] = *call;
  return event;
}

}  // namespace hangar::terminal::bingo
