#include "engine/bingo/hall.hpp"

#include <algorithm>

#include "engine/common/words.hpp"

namespace hangar::engine::bingo {
namespace {

using Status = HallRound::Status;

constexpr unsigned entries_between_states = 50;
/// Of terms for one round, which a host could otherwise change without end.
constexpr unsigned max_offers = 10;
/// What a state needs beside the seats that hold cards.
constexpr std::uint64_t state_bytes = 450;

/// Whether the state gives the seat all that it had won by its claim after `calls` calls.
bool lists(const State& state, const std::vector<HallRound::Prize>& prizes, Seat seat,
           std::size_t calls) {
  for (std::size_t prize = 0; prize < prizes.size() && prize < state.winners.size(); ++prize) {
    if (prizes[prize].call <= calls && std::ranges::count(prizes[prize].winners, seat) >
                                           std::ranges::count(state.winners[prize], seat))
      return false;
  }
  return true;
}

}  // namespace

std::optional<std::string> Hall::objection(const RoomInfo& room) const {
  if (room.log_size < 4 * std::uint64_t{entries_between_states})
    return "A hall needs a relay whose log keeps 200 entries or more.";
  if (room.max_data_bytes < state_bytes + (3 * room.seats)) {
    return "A hall needs messages of 450 bytes and three more for each seat. Ask for fewer seats.";
  }
  return std::nullopt;
}

// The fold.

bool Hall::apply(const Fact& fact) {
  if (const auto* started = std::get_if<RoundStarted>(&fact.what)) return take(*started);
  if (const auto* posted = std::get_if<Posted>(&fact.what)) return take(*posted);
  if (const auto* note = std::get_if<Note>(&fact.what)) return take(*note);
  if (std::holds_alternative<Gap>(fact.what)) miss_entries();
  if (const auto* end = std::get_if<Unseated>(&fact.what); end != nullptr && !rounds_.empty()) {
    rounds_.back().abandon(end->why == Unseated::Why::kicked || end->why == Unseated::Why::closed);
  }
  return true;
}

void Hall::miss_entries() {
  if (!rounds_.empty()) rounds_.back().fall_behind();
  in_step_ = false;
  state_due_ = true;
  state_in_flight_ = claim_in_flight_ = false;
}

void Hall::begin(HallRound round) {
  if (!rounds_.empty()) rounds_.back().abandon();
  rounds_.push_back(std::move(round));
  claimed_at_.reset();
}

HallRound* Hall::current(std::uint32_t round) {
  return !rounds_.empty() && rounds_.back().id().round == round ? &rounds_.back() : nullptr;
}

bool Hall::take(const RoundStarted& started) {
  round_started_ = started.round;
  in_step_ = true;
  if (!rounds_.empty()) rounds_.back().abandon();
  offers_ = 0;
  if (offered_ && offered_->round == started.round) {
    begin({{room_id(), started.round, started.seed}, *offered_, true});
    rounds_.back().confirm_seed();
  }
  return true;
}

bool Hall::take(const Posted& posted) {
  ++entries_since_state_;
  const auto message = decode_hall_message(posted.data);
  if (!message) return false;
  if (const auto* claim = std::get_if<Claim>(&*message)) return hear_claim(posted.from, *claim);
  return posted.from == host_seat && hear_host(*message);
}

bool Hall::hear_claim(Seat from, Claim claim) {
  if (from == seat()) claim_in_flight_ = false;
  HallRound* round = current(claim.round);
  if (round == nullptr) return false;
  const auto prizes = round->prizes();
  const bool changed = round->hear_claim(from);
  state_due_ |= round->prizes() != prizes;
  return changed;
}

bool Hall::hear_host(const HallMessage& message) {
  if (const auto* terms = std::get_if<Terms>(&message)) {
    if (terms->round <= round_started_ || ++offers_ > max_offers) return false;
    offered_ = *terms;
    offered_in_time_ = in_step_;
    return true;
  }
  if (const auto* call = std::get_if<Call>(&message))
    return current(call->round) != nullptr && rounds_.back().hear(*call);

  const auto& state = *std::get_if<State>(&message);
  const std::uint32_t number = state.terms.round;
  state_in_flight_ = false;
  entries_since_state_ = 0;
  // A round that is new to us: we missed its start, or the host never gave its terms before that.
  const bool is_new = (rounds_.empty() || rounds_.back().id().round < number) &&
                      (number == round_started_ || !in_step_);
  if (is_new) {
    const bool in_time = offered_ && offered_->round == number && offered_in_time_;
    begin({{room_id(), number, state.seed}, in_time ? *offered_ : state.terms, in_time});
    rounds_.back().fall_behind();
  }
  HallRound* round = current(number);
  if (round == nullptr) return false;
  const bool changed = round->hear(state);
  claim_overlooked_ = claimed_at_ && !claim_in_flight_ &&
                      !lists(state, round->prizes_with(seat()), seat(), *claimed_at_);
  return changed;
}

bool Hall::take(const Note& note) {
  if (note.kind == "open") {
    Words words(note.value, '|');
    const HostSecret secret{words.array<16>(), words.array<16>()};
    const auto message = decode_hall_message(words.text());
    const auto* terms = message ? std::get_if<Terms>(&*message) : nullptr;
    if (terms == nullptr) return false;
    hosting_ = {.terms = *terms, .secret = secret};
    request(Post{encode(*terms)});
    request(StartRound{terms->round});
  } else if (note.kind == "seed" && hosting_) {
    begin({{room_id(), hosting_->terms.round, note.value}, hosting_->terms, true});
    rounds_.back().fall_behind();
  } else if (rounds_.empty()) {
    return false;
  } else if (note.kind == "call" && hosting_ &&
             hosting_->called < count_of(hosting_->terms.balls)) {
    const Ball ball =
        order_of(rounds_.back().id(), hosting_->terms.balls, hosting_->secret)[hosting_->called++];
    request(Post{encode(Call{hosting_->terms.round, hosting_->called, ball})});
  } else if (note.kind == "finish" && hosting_) {
    hosting_->revealed = true;
    post_state();
  } else if (note.kind == "claim") {
    claimed_at_ = rounds_.back().calls().size();
    request(Post{encode(Claim{rounds_.back().id().round})});
  } else if (note.kind == "abandoned") {
    rounds_.back().abandon();
  } else if (note.kind == "true seed") {
    rounds_.back().confirm_seed();
  } else if (note.kind == "false seed") {
    rounds_.back().convict();
  }
  return true;
}

// What needs no decision of the player.

void Hall::act(const RoomInfo& room) {
  // The host's own start may have been pushed out of the log as well.
  if (hosting_ && hosting_->terms.round == room.round && hosted() == nullptr)
    note("seed", room.seed);
  if (rounds_.empty()) return;
  const HallRound& round = rounds_.back();
  if (round.status() != Status::cheated && !round.is_seed_confirmed() &&
      round.id().round >= room.round) {
    note(round.id().round == room.round && round.id().seed == room.seed ? "true seed"
                                                                        : "false seed");
  }
  if (round.status() == Status::playing &&
      (round.id().round < room.round || room.presence_of(host_seat) == Presence::left)) {
    note("abandoned");
  }
  if (hosted() != nullptr && !state_in_flight_ &&
      (state_due_ || entries_since_state_ >= entries_between_states)) {
    post_state();
    state_in_flight_ = true;
  }
  // The host was away while our claim was in the log.
  if (std::exchange(claim_overlooked_, false) && round.status() == Status::playing) {
    request(Post{encode(Claim{round.id().round})});
    claim_in_flight_ = true;
  }
}

void Hall::post_state() {
  const HallRound* round = hosted();
  if (round == nullptr || !hosting_) return;
  State state{.terms = round->terms(),
              .seed = round->id().seed,
              .calls = order_of(round->id(), round->terms().balls, hosting_->secret)};
  state.calls.resize(hosting_->called);
  for (const HallRound::Prize& prize : round->prizes()) state.winners.push_back(prize.winners);
  if (hosting_->revealed) state.secret = hosting_->secret;
  // Only a tie among very many does not fit. Those who miss the claims then see some of it.
  const auto& here = room();
  const std::uint64_t limit = here ? here->max_data_bytes : 0;
  for (auto winners = state.winners.begin(); limit != 0 && winners != state.winners.end();) {
    if (winners->size() <= 1 || encode(state).size() <= limit) {
      ++winners;
    } else {
      winners->resize(winners->size() / 2);
    }
  }
  request(Post{encode(state)});
  state_due_ = false;
}

// What the player does.

bool Hall::start(Balls balls, const std::vector<Pattern>& patterns) {
  const auto& here = room();
  if (!can_start() || !here) return false;
  Terms terms{.round = here->round + 1, .balls = balls, .patterns = patterns};
  for (const RoomInfo::Member& member : here->members) {
    if (member.seat != host_seat) terms.seats.push_back(member.seat);
  }
  // After very much coming and going, the seats' numbers may be too long to list them all.
  while (!terms.seats.empty() && encode(terms).size() + state_bytes - 100 > here->max_data_bytes)
    terms.seats.pop_back();
  if (!decode_hall_message(encode(terms))) return false;
  const HostSecret secret{random_.bytes<16>(), random_.bytes<16>()};
  terms.commitment = commitment_to(terms, secret, room_id());
  note("open", word_of(secret.secret) + '|' + word_of(secret.salt) + '|' + encode(terms));
  return true;
}

bool Hall::call() {
  if (!can_call()) return false;
  note("call");
  return true;
}

bool Hall::finish() {
  if (!can_finish()) return false;
  note("finish");
  return true;
}

bool Hall::claim() {
  if (!can_claim()) return false;
  note("claim");
  claim_in_flight_ = true;
  return true;
}

// How things stand.

const HallRound* Hall::hosted() const {
  return hosting_ && !rounds_.empty() && rounds_.back().id().round == hosting_->terms.round
             ? &rounds_.back()
             : nullptr;
}

bool Hall::can_start() const {
  return seat() == host_seat && room() && (!hosting_ || hosting_->revealed);
}

bool Hall::can_finish() const {
  return room() && hosting_ && hosted() != nullptr && !hosting_->revealed;
}

bool Hall::can_call() const {
  return can_finish() && hosting_ && hosting_->called < count_of(hosting_->terms.balls);
}

bool Hall::can_claim() const {
  if (rounds_.empty()) return false;
  const HallRound& round = rounds_.back();
  return round.status() == Status::playing && !round.is_behind() &&
         claimed_at_ != round.calls().size() && round.prizes_with(seat()) != round.prizes();
}

}  // namespace hangar::engine::bingo
