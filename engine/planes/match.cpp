#include "engine/planes/match.hpp"

#include <algorithm>
#include <tuple>

#include "engine/common/words.hpp"

namespace hangar::engine::planes {
namespace {

using namespace std::chrono_literals;

/// The longest round, its start and the wishes for a rematch must all fit in the log.
constexpr std::uint64_t min_log_size = 210;
constexpr Millis move_patience = 5min;
constexpr Millis reveal_patience = 90s;
/// If the relay was down, the opponent was held up too, and gets this long to come back.
constexpr Millis grace_after_reconnect = 30s;

/// The kinds of notes, which saved matches hold.
namespace notes {
constexpr std::string_view link = "link";
constexpr std::string_view lock = "lock";
constexpr std::string_view unlock = "unlock";
constexpr std::string_view deserted = "deserted";
constexpr std::string_view start = "start";
constexpr std::string_view secrets = "secrets";
constexpr std::string_view say = "say";
constexpr std::string_view rematch = "rematch";
constexpr std::string_view settle = "settle";
}  // namespace notes

std::optional<Secrets> read_secrets(ByteView bytes) {
  if (bytes.size() < sizeof(Bytes32)) return std::nullopt;
  const Bytes32 secret_key = take<32>(bytes);
  const auto secret = decode_secret(bytes);
  const auto* hidden = secret ? std::get_if<Reveal>(&*secret) : nullptr;
  return hidden != nullptr ? std::optional(Secrets{*hidden, secret_key}) : std::nullopt;
}

/// The host shoots first if the first round's seed begins with 0 to 7, and then it alternates.
Side first_shooter(const std::vector<Round>& before, std::string_view seed) {
  if (!before.empty()) return other(before.back().referee().pairing().shoots_first);
  return seed < "8" ? Side::host : Side::guest;
}

bool is_settled(const Round& round) {
  const auto verdict = round.referee().verdict();
  return verdict && verdict->settled;
}

}  // namespace

std::optional<std::string> Match::objection(const RoomInfo& room) const {
  if (room.seats != seats) return "Planes needs a room with exactly 2 seats.";
  if (room.log_size < min_log_size)
    return "Planes needs a relay whose log keeps 210 entries or more.";
  if (room.max_data_bytes < max_message_bytes) {
    return "Planes needs a relay that takes messages of 88 bytes.";
  }
  return std::nullopt;
}

// The fold.

bool Match::apply(const Fact& fact) {
  return !finished_ && std::visit([&](const auto& what) { return take(what, fact.at); }, fact.what);
}

bool Match::take(const Seated& /*seated*/, Millis /*at*/) {
  if (own_side() == Side::guest) opponent_ = host_seat;
  return true;
}

bool Match::take(const RoundStarted& started, Millis at) {
  const bool agreed = rounds_.empty() || both_want_rematch();
  if (!agreed || !opponent_ || started.round != rounds_.size() + 1) {
    if (!rounds_.empty()) rounds_.back().referee().forfeit(Side::host, Cause::restarted);
    finished_ = true;
    return true;
  }
  const Pairing pairing{.round = {room_id(), started.round, started.seed},
                        .seats = {{host_seat, own_side() == Side::guest ? seat() : *opponent_}},
                        .shoots_first = first_shooter(rounds_, started.seed)};
  Round round(pairing, rounds_, own_side(), link_);
  rounds_.push_back(std::move(round));
  waiting_since_ = at;
  return true;
}

bool Match::take(const Posted& posted, Millis at) {
  if (rounds_.empty() || (posted.from != seat() && posted.from != opponent_)) return false;
  Round& round = rounds_.back();
  // Only a step forward restarts the wait. Chatter does not buy a staller time.
  const auto awaited = [&referee = round.referee(), this] {
    return std::tuple(referee.is_waiting(own_side()), referee.has_begun(), referee.has_ended());
  };
  const auto before = awaited();
  const bool kept = round.hear(posted.from == seat() ? own_side() : other(own_side()), posted.data);
  if (awaited() != before) waiting_since_ = at;
  return kept;
}

bool Match::take(Gap /*gap*/, Millis /*at*/) {
  // Play needs our moves, so only the opponent can have filled the log while we were away.
  if (!rounds_.empty()) rounds_.back().referee().forfeit(other(own_side()), Cause::flood);
  return !rounds_.empty();
}

bool Match::take(Unseated unseated, Millis /*at*/) {
  finished_ = true;
  if (rounds_.empty()) return true;
  Referee& referee = rounds_.back().referee();
  if (unseated.why == Unseated::Why::kicked) referee.forfeit(Side::host, Cause::kicked);
  if (unseated.why == Unseated::Why::closed) referee.forfeit(Side::host, Cause::closed);
  if (unseated.why == Unseated::Why::left && !referee.has_ended()) {
    referee.forfeit(own_side(), Cause::left);
  }
  referee.settle();
  return true;
}

bool Match::take(const Note& note, Millis /*at*/) {
  if (note.kind == notes::link) {
    const Bytes bytes = crypto::from_hex(note.value).value_or(Bytes{});
    if (ByteView view = bytes; view.size() == sizeof(LinkSecret)) link_ = engine::take<16>(view);
  } else if (note.kind == notes::lock || note.kind == notes::unlock) {
    locking_ = note.kind == notes::lock;
    request(LockRoom{locking_});
  } else if (note.kind == notes::deserted) {
    finished_ = true;
  } else if (note.kind == notes::start) {
    opponent_ = Seat{Words(note.value).number()};
    round_requested_ = static_cast<std::uint32_t>(rounds_.size()) + 1;
    request(StartRound{round_requested_});
  } else {
    return !rounds_.empty() && take_round_note(note, rounds_.back());
  }
  return true;
}

bool Match::take_round_note(const Note& note, Round& round) {
  const Bytes bytes = crypto::from_hex(note.value).value_or(Bytes{});
  if (note.kind == notes::secrets) {
    if (const auto secrets = read_secrets(bytes)) request(Post{round.commit(*secrets)});
  } else if (note.kind == notes::say) {
    const auto secret = decode_secret(bytes);
    const auto* move = secret ? std::get_if<Move>(&*secret) : nullptr;
    // The echo of a shot rides with the reply, if one can be expected.
    const bool lazy = move != nullptr && move->shot && opponent_presence() == Presence::online;
    if (auto data = secret ? round.say(*secret) : std::nullopt)
      request(Post{std::move(*data), lazy});
  } else if (note.kind == notes::rematch) {
    request(Post{round.ask_for_rematch()});
  } else if (note.kind == notes::settle) {
    round.referee().settle();
  }
  return true;
}

// What needs no decision of the player.

void Match::act(const RoomInfo& room) {
  if (!finished_ && room.round > rounds_.size()) {
    // The round's start was pushed out of the log.
    record({RoundStarted{room.round, room.seed}, now()});
    record({Gap{}, now()});
  }
  if (finished_) return;
  if (rounds_.empty()) return act_in_lobby(room);
  act_in_round(rounds_.back());
}

void Match::act_in_lobby(const RoomInfo& room) {
  if (room.presence_of(host_seat) == Presence::left) return note(notes::deserted);
  // Once the room is locked, whoever is in it is the opponent.
  if (!locking_ || !room.locked || round_requested_ != 0) return;
  if (const auto guest = opponent()) {
    note(notes::start, word_of(static_cast<std::uint32_t>(*guest)));
  } else {
    note(notes::unlock);
  }
}

void Match::act_in_round(const Round& round) {
  const Referee& referee = round.referee();
  if (!referee.has_ended()) {
    const auto answer = round.answer_owed();
    const bool fatal = answer && is_down(*answer) &&
                       referee.account(own_side()).evidence.planes_down() + 1 == fleet_size;
    if (fatal && !round.has_unechoed_move()) say(Move{.answer = answer});
    return;
  }
  if (const auto& secrets = round.secrets(); secrets && round.has_keys() && !round.has_revealed()) {
    say(secrets->hidden);
  }
  const bool hopeless = opponent_presence() == Presence::left || has_waited(reveal_patience);
  if (hopeless && round.is_echoed() && !is_settled(round)) note(notes::settle);
  if (own_side() == Side::host && both_want_rematch() && round_requested_ == rounds_.size()) {
    note(notes::start, std::to_string(static_cast<std::uint32_t>(opponent_.value_or(Seat{}))));
  }
}

// What the player does.

void Match::say(const Secret& secret) { note(notes::say, crypto::to_hex(to_bytes(secret))); }

void Match::set_link(const LinkSecret& link) { note(notes::link, crypto::to_hex(link)); }

bool Match::start() {
  if (!can_start()) return false;
  note(notes::lock);
  return true;
}

bool Match::place(const Fleet& fleet) {
  if (phase() != Phase::placing || misplacement_of(fleet)) return false;
  const Bytes32 secret_key = random_.bytes<32>();
  const Reveal hidden{.fleet = fleet, .salt = random_.bytes<16>()};
  note(notes::secrets, crypto::to_hex(concatenate(secret_key, to_bytes(hidden))));
  return true;
}

bool Match::shoot(Cell cell) {
  if (phase() != Phase::own_turn) return false;
  const Round& round = rounds_.back();
  if (round.theirs().evidence.shot().contains(cell)) return false;
  say(Move{.answer = round.answer_owed(), .shot = cell});
  return true;
}

bool Match::resign() {
  if (!can_resign()) return false;
  say(Resign{});
  return true;
}

bool Match::claim() {
  if (!can_claim()) return false;
  say(Claim{});
  return true;
}

bool Match::ask_for_rematch() {
  if (!can_ask_for_rematch()) return false;
  note(notes::rematch);
  return true;
}

// How things stand.

bool Match::can_start() const {
  return phase() == Phase::lobby && own_side() == Side::host && !locking_ && opponent();
}

bool Match::can_resign() const {
  return phase() != Phase::lobby && phase() != Phase::revealing && phase() != Phase::over;
}

bool Match::can_claim() const {
  if (!can_resign() || !room()) return false;
  const Round& round = rounds_.back();
  return round.referee().is_waiting(own_side()) && round.is_echoed() &&
         (opponent_presence() >= Presence::gone || has_waited(move_patience));
}

bool Match::can_ask_for_rematch() const {
  return phase() == Phase::over && !finished_ && room() && opponent_presence() != Presence::left &&
         !rounds_.back().has_asked_for_rematch();
}

bool Match::both_want_rematch() const {
  const Round& round = rounds_.back();
  return round.has_asked_for_rematch() && std::ranges::all_of(sides, [&](Side side) {
           return round.referee().account(side).wants_rematch;
         });
}

bool Match::has_waited(Millis patience) const {
  return now() - waiting_since_ >= patience && time_online() >= grace_after_reconnect;
}

Presence Match::opponent_presence() const {
  const auto other_seat = opponent();
  return other_seat ? presence_of(*other_seat) : Presence::away;
}

std::optional<Seat> Match::opponent() const {
  const auto& current = room();
  if (opponent_ || !current) return opponent_;
  for (const RoomInfo::Member& member : current->members) {
    if (member.seat != seat()) return member.seat;
  }
  return std::nullopt;
}

Phase Match::phase() const {
  if (rounds_.empty()) return finished_ ? Phase::over : Phase::lobby;
  const Round& round = rounds_.back();
  if (is_settled(round)) return Phase::over;
  if (round.referee().has_ended() || round.has_resigned()) return Phase::revealing;
  if (!round.secrets()) return Phase::placing;
  if (!round.referee().has_begun()) return Phase::ready;
  const bool to_move = round.referee().turn() == own_side() && !round.has_unechoed_move();
  return to_move ? Phase::own_turn : Phase::their_turn;
}

bool Match::counts(const Round& round) const {
  const auto verdict = round.referee().verdict();
  if (!verdict || !verdict->loser) return false;
  const Side winner = other(*verdict->loser);
  if (!round.referee().has_begun()) return verdict->cause != Cause::claimed;
  return winner == own_side() || round.referee().account(winner).revealed;
}

Score Match::score(std::size_t rounds) const {
  Score score;
  for (const Round& round : std::span(rounds_).first(std::min(rounds, rounds_.size()))) {
    const auto verdict = round.referee().verdict();
    if (verdict && counts(round)) ++(verdict->loser == own_side() ? score.lost : score.won);
  }
  return score;
}

}  // namespace hangar::engine::planes
