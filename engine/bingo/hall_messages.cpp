#include "engine/bingo/hall_messages.hpp"

#include "engine/common/words.hpp"

namespace hangar::engine::bingo {
namespace {

/// Each as its distance from the one before, so that a full hall takes two characters a seat.
std::string spell(const std::vector<Seat>& seats) {
  std::string text;
  std::uint32_t previous = 0;
  for (const Seat seat : seats) {
    const auto number = static_cast<std::uint32_t>(seat);
    text += (text.empty() ? "" : ".") + word_of(number - previous);
    previous = number;
  }
  return text;
}

std::vector<Seat> read_seats(Words& words) {
  std::vector<Seat> seats;
  Words steps(words.text(), '.');
  for (std::uint32_t number = 0; !steps.done();) {
    const std::uint32_t next = number + steps.number();
    steps.require(next > number);
    seats.push_back(Seat{number = next});
  }
  words.require(steps.ok());
  return seats;
}

std::string spell_without_commitment(const Terms& terms) {
  std::string patterns;
  for (const Pattern pattern : terms.patterns) {
    patterns.append(patterns.empty() ? "" : ",").append(name_of(pattern));
  }
  return sentence(word_of(terms.round), count_of(terms.balls), patterns, spell(terms.seats));
}

Terms read_terms(Words& words) {
  Terms terms{.round = words.number()};
  const auto balls = balls_of(words.number());
  terms.balls = balls.value_or(Balls::ninety_nine);
  const std::vector<Pattern> allowed = patterns_of(terms.balls);
  Words patterns(words.text(), ',');
  while (!patterns.done()) terms.patterns.push_back(patterns.choice<Pattern>(pattern_names));
  words.require(patterns.ok() && !terms.patterns.empty() &&
                std::ranges::is_sorted(terms.patterns) &&
                std::ranges::includes(allowed, terms.patterns));
  terms.seats = read_seats(words);
  terms.commitment = words.array<32>();
  return terms;
}

State read_state(Words& words) {
  State state{
      .terms = read_terms(words), .seed = std::string(words.text()), .calls = words.bytes()};
  for (std::size_t i = 0; i < state.terms.patterns.size(); ++i)
    state.winners.push_back(read_seats(words));
  if (!words.done()) state.secret = {words.array<16>(), words.array<16>()};
  return state;
}

std::string write(const Terms& terms) {
  return sentence("open", spell_without_commitment(terms), terms.commitment);
}
std::string write(const Call& call) {
  return sentence("call", call.round, call.number, std::uint32_t{call.ball});
}
std::string write(Claim claim) { return sentence("bingo", claim.round); }

std::string write(const State& state) {
  std::string text = sentence("state", spell_without_commitment(state.terms),
                              state.terms.commitment, state.seed, state.calls);
  for (const std::vector<Seat>& seats : state.winners) text = sentence(text, spell(seats));
  return state.secret ? sentence(text, state.secret->secret, state.secret->salt) : text;
}

}  // namespace

std::string encode(const HallMessage& message) {
  return std::visit([](const auto& kind) { return write(kind); }, message);
}

std::optional<HallMessage> decode_hall_message(std::string_view data) {
  Words words(data);
  const std::string_view verb = words.text();
  std::optional<HallMessage> message;
  if (verb == "open") message = read_terms(words);
  if (verb == "state") message = read_state(words);
  if (verb == "bingo") message = Claim{words.number()};
  // A ball that is out of range stays out of range, and is caught as such.
  if (verb == "call")
    message =
        Call{words.number(), words.number(), static_cast<Ball>(std::min(words.number(), 255U))};
  return words.ok() ? message : std::nullopt;
}

Commitment commitment_to(const Terms& terms, const HostSecret& secret, const std::string& room) {
  return commit("hangar/bingo/1/order", {.room = room, .round = terms.round}, host_seat,
                concatenate(std::string_view(spell_without_commitment(terms)), secret.secret),
                secret.salt);
}

}  // namespace hangar::engine::bingo
