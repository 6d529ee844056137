#include "engine/bingo/hall_round.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace hangar::engine::bingo {
namespace {

using namespace std::string_view_literals;

/// Leaving and joining again gives a new seat, so the room's size alone does not bound them.
constexpr std::size_t max_false_claims = 1000;

}  // namespace

std::vector<Ball> order_of(const RoundId& round, Balls balls, const HostSecret& secret) {
  Random random(concatenate("hangar/bingo/1/shuffle"sv, round, secret.secret));
  return shuffle(balls, random);
}

HallRound::HallRound(RoundId id, Terms terms, bool committed_in_time)
    : id_(std::move(id)), terms_(std::move(terms)), committed_in_time_(committed_in_time) {
  for (const Pattern pattern : terms_.patterns) prizes_.push_back({pattern});
}

std::optional<Card> HallRound::card_of(Seat seat) const {
  if (!std::ranges::binary_search(terms_.seats, seat)) return std::nullopt;
  Random random(concatenate("hangar/bingo/1/card"sv, id_, seat));
  return random_card(terms_.balls, random);
}

void HallRound::convict(std::optional<unsigned> call) {
  if (std::exchange(status_, Status::cheated) != Status::cheated) false_call_ = call;
}

void HallRound::abandon(bool seen) {
  if (status_ == Status::playing)
    status_ = seen && !behind_ ? Status::abandoned : Status::unverified;
}

bool HallRound::hear(const Call& call) {
  if (status_ != Status::playing || behind_) return false;
  if (call.number >= 1 && call.number <= calls_.size()) {
    if (calls_[call.number - 1] == call.ball) return false;
    convict(call.number);
    return true;
  }
  if (call.number != calls_.size() + 1) return false;
  calls_.push_back(call.ball);
  if (!are_distinct(calls_, terms_.balls)) {
    calls_.pop_back();
    convict(call.number);
  }
  return true;
}

void HallRound::check_against(std::span<const Ball> truth) {
  const auto [ours, theirs] = std::ranges::mismatch(calls_, truth);
  if (ours != calls_.end()) convict(static_cast<unsigned>(ours - calls_.begin()) + 1);
}

bool HallRound::hear(const State& state) {
  if (status_ == Status::cheated) return false;
  const auto before = std::tuple(status_, calls_.size(), prizes_, behind_);
  // The host's messages keep their order, so a state holds every call that came before it.
  check_against(state.calls);
  if (state.terms != terms_ || state.seed != id_.seed || !are_distinct(state.calls, terms_.balls))
    convict();
  if (status_ == Status::cheated) return true;

  if (status_ == Status::playing) calls_ = state.calls;
  behind_ = false;
  for (const Seat seat : std::exchange(unjudged_claims_, {})) prizes_ = prizes_with(seat);
  for (std::size_t prize = 0; missed_some_ && prize < prizes_.size(); ++prize) {
    for (const Seat seat : state.winners[prize]) offer(prizes_[prize], seat);
  }
  if (state.secret && status_ == Status::playing) take_secret(*state.secret);
  return before != std::tuple(status_, calls_.size(), prizes_, behind_);
}

void HallRound::take_secret(const HostSecret& secret) {
  status_ = committed_in_time_ ? Status::verified : Status::unverified;
  if (commitment_to(terms_, secret, id_.room) != terms_.commitment) convict();
  check_against(order_of(id_, terms_.balls, secret));
}

void HallRound::offer(Prize& prize, Seat seat) const {
  const auto card = card_of(seat);
  const auto call = card ? completed_at(*card, prize.pattern, calls_) : std::nullopt;
  if (!call) return;
  if (prize.winners.empty() || *call < prize.call) prize = {prize.pattern, *call};
  const auto place = std::ranges::lower_bound(prize.winners, seat);
  if (*call == prize.call && (place == prize.winners.end() || *place != seat))
    prize.winners.insert(place, seat);
}

std::vector<HallRound::Prize> HallRound::prizes_with(Seat seat) const {
  std::vector<Prize> prizes = prizes_;
  for (Prize& prize : prizes) offer(prize, seat);
  return prizes;
}

bool HallRound::hear_claim(Seat from) {
  if (status_ != Status::playing) return false;
  const auto card = card_of(from);
  if (behind_) return card && unjudged_claims_.insert(from).second;
  if (!card || !completed_at(*card, terms_.patterns.front(), calls_)) {
    return false_claims_.size() < max_false_claims && false_claims_.insert(from).second;
  }
  return std::exchange(prizes_, prizes_with(from)) != prizes_;
}

}  // namespace hangar::engine::bingo
