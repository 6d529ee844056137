#include "server/store/nats/feed.hpp"

#include "server/store/nats/histories.hpp"

namespace hangar::store::nats {
namespace {

using Kind = Record::Kind;

constexpr auto pause_after_conflict = std::chrono::milliseconds(100);
constexpr unsigned max_losses = 3;
constexpr auto longest_yield = std::chrono::milliseconds(50);
/// A parcel takes no more changes once it is this large.
constexpr std::size_t full_parcel_bytes = 32'768;

}  // namespace

Feed::Feed(FeedContext& context, const RoomId& room)
    : context_(context), room_(room), key_(key_of(room)) {
  context_.nats.bus().subscribe(context_.nats.layout().live(key_));
}

void Feed::close() {
  if (std::exchange(stage_, Stage::closed) == Stage::closed) return;
  context_.nats.bus().unsubscribe(context_.nats.layout().live(key_));
  waiting_.clear();
  flight_.reset();
}

void Feed::lose() {
  report(Lost{room_});
  close();
}

void Feed::load() {
  stage_ = Stage::loading;
  context_.nats.start(read_all(shared_from_this()));
}

Task<> Feed::read_all(Hold /*hold*/) {
  std::optional<KeptHistory> read = co_await read_history(context_.nats, room_);
  if (is_closed()) co_return;
  if (!read) {
    report(Loaded{room_});
    co_return close();
  }
  stage_ = Stage::following;
  seq_ = read->seq;
  changes_ = read->history.version.value - 1;
  active_at_ = read->history.active_at;
  report(Loaded{room_, std::move(read->history)});
  if (seq_ == 0) co_return close();
  take_ready();
  if (!early_.empty()) check();
}

void Feed::receive(const Delivery& delivery) {
  if (delivery.seq != 0) {
    offer(delivery.seq, delivery.body);
  } else if (auto aside = unpack<Aside>(delivery.body); aside && aside->from != context_.self) {
    if (!aside->text.empty()) {
      asides_.emplace(aside->after, std::move(aside->text));
      take_ready();
    } else if (!making_way_ && losses_ < max_losses && rival_seq_ <= aside->after) {
      context_.nats.start(make_way(shared_from_this()));
    }
  }
  if (delivery.seq > seq_ || !asides_.empty()) check();
}

StreamSeq Feed::offer(StreamSeq seq, std::string_view body) {
  auto parcel = seq > seq_ ? unpack<Parcel>(body) : std::nullopt;
  if (!parcel || parcel->after >= seq) return 0;
  const StreamSeq after = parcel->after;
  early_.try_emplace(after, Numbered{seq, std::move(*parcel)});
  take_ready();
  return after;
}

void Feed::take_ready() {
  while (stage_ == Stage::following) {
    while (!asides_.empty() && asides_.begin()->first <= seq_)
      report(Told{room_, std::move(asides_.extract(asides_.begin()).mapped())});
    early_.erase(early_.begin(), early_.lower_bound(seq_));
    auto next = early_.extract(seq_);
    if (!next) return;
    if (is_flying(next.mapped().parcel.nonce)) {
      land(next.mapped().seq);
    } else {
      give_way(next.mapped());
    }
  }
}

void Feed::give_way(const Numbered& theirs) {
  seq_ = theirs.seq;
  active_at_ = theirs.parcel.active_at;
  heard_at_ = Clock::now();
  rival_seq_ = seq_;
  making_way_ = false;
  plead_if_starved();
  // Its place is taken, so the parcel in flight can never be stored.
  flight_.reset();
  waiting_.clear();
  const Kind kind = theirs.parcel.kind;
  // The sweep ends a room without an event.
  if (kind == Kind::end && theirs.parcel.bytes.empty()) return lose();
  changes_ = kind == Kind::base ? 0 : changes_ + 1;
  Overtaken& news = overtaken_report();
  if (kind != Kind::base) news.bytes += theirs.parcel.bytes;
  if (kind != Kind::end) return;
  context_.retention.erase_later(room_);
  close();
}

/// A run of the others' parcels makes one report, since the room decides again after each.
Overtaken& Feed::overtaken_report() {
  auto& reports = context_.reports;
  auto* open =
      open_report_ < reports.size() ? std::get_if<Overtaken>(&reports[open_report_]) : nullptr;
  if (open != nullptr && open->room == room_) return *open;
  open_report_ = reports.size();
  return std::get<Overtaken>(reports.emplace_back(Overtaken{room_}));
}

void Feed::report(Report report) {
  open_report_ = SIZE_MAX;
  context_.reports.push_back(std::move(report));
}

/// The relay nearest to the leader would win every race for as long as it has something to write.
void Feed::plead_if_starved() {
  if (!flight_ || ++losses_ < max_losses) return;
  tell(seq_, {});
}

void Feed::tell(StreamSeq after, std::string text) {
  context_.nats.bus().publish({.subject = context_.nats.layout().live(key_),
                               .body = pack(Aside{context_.self, after, std::move(text)})});
}

Task<> Feed::make_way(Hold /*hold*/) {
  const StreamSeq rival = rival_seq_;
  making_way_ = true;
  co_await context_.nats.pause(longest_yield);
  if (rival == rival_seq_) making_way_ = false;
  write();
}

void Feed::check() {
  if (stage_ != Stage::following) return;
  must_read_ = true;
  if (!std::exchange(reading_, true)) context_.nats.start(catch_up(shared_from_this()));
}

Task<> Feed::catch_up(Hold /*hold*/) {
  while (!is_closed() && std::exchange(must_read_, false)) {
    const StreamSeq known = seq_;
    std::optional<Kept> kept = co_await context_.nats.last(Stream::rooms, key_);
    heard_at_ = Clock::now();
    const StreamSeq last = kept ? kept->seq : 0;
    while (kept && seq_ < last && !is_closed()) {
      const StreamSeq before = offer(kept->seq, kept->body);
      if (before <= seq_) break;
      kept = co_await context_.nats.at(Stream::rooms, before);
    }
    // The room has ended, what it missed is gone, or NATS has lost what it had acknowledged.
    if (!is_closed() && (last < known || seq_ < last)) lose();
  }
  reading_ = false;
}

void Feed::append(const Record& record) {
  waiting_.push_back(
      {record.kind, record.active_at, std::string(record.bytes), std::string(record.aside)});
}

void Feed::rebase(std::string bytes) {
  if (!waiting_.empty() && waiting_.front().kind != Kind::base)
    waiting_.push_front({Kind::base, active_at_, std::move(bytes)});
}

void Feed::write() {
  if (stage_ != Stage::following || flight_ || making_way_ || waiting_.empty()) return;
  if (changes_ >= max_changes && waiting_.front().kind == Kind::change)
    return report(BaseWanted{room_});
  context_.nats.start(fly(shared_from_this()));
}

bool Feed::is_flying(std::uint64_t nonce) const { return flight_ && flight_->nonce == nonce; }

Task<> Feed::fly(Hold /*hold*/) {
  const std::uint64_t nonce = context_.nats.draw();
  const Letter letter = board(nonce);
  // Sending it again is safe, since only one parcel can come after a given one.
  while (is_flying(nonce)) {
    const Put put = co_await context_.nats.try_put(letter);
    if (!is_flying(nonce)) break;
    if (put.is_stored()) {
      land(put.seq);
      take_ready();
    } else if (put.outcome == Put::Outcome::refused) {
      refuse();
    } else if (put.outcome == Put::Outcome::conflict) {
      // The parcel that took its place has not come yet. It may be this one, from an earlier try.
      check();
      co_await context_.nats.pause(pause_after_conflict);
    }
  }
}

Letter Feed::board(std::uint64_t nonce) {
  Flight& flight = flight_.emplace(Flight{.nonce = nonce});
  std::string bytes;
  for (; !waiting_.empty(); waiting_.pop_front()) {
    Waiting& next = waiting_.front();
    // An aside is sent when its parcel is stored, and must not fall behind later records.
    const bool fits = flight.kind == Kind::change && bytes.size() < full_parcel_bytes &&
                      (flight.asides.empty() || !next.aside.empty());
    if (flight.records > 0 && !fits) break;
    ++flight.records;
    flight.kind = next.kind;
    flight.active_at = next.active_at;
    bytes += next.bytes;
    if (!next.aside.empty()) flight.asides.push_back(std::move(next.aside));
  }
  return {.subject = context_.nats.layout().subject(Stream::rooms, key_),
          .body = pack(Parcel{flight.nonce, seq_, flight.kind, flight.active_at, std::move(bytes)}),
          .after = seq_};
}

void Feed::land(StreamSeq seq) {
  Flight flight = std::exchange(flight_, std::nullopt).value_or(Flight{});
  heard_at_ = Clock::now();
  context_.hooks.committed(heard_at_ - flight.began, true);
  if (flight.kind == Kind::base && seq_ != 0) flight.records = 0;
  for (std::size_t record = 0; record < flight.records; ++record) report(Stored{room_});
  losses_ = 0;
  changes_ = flight.kind == Kind::base ? 0 : changes_ + 1;
  for (std::string& text : flight.asides) tell(seq, std::move(text));
  if (flight.kind == Kind::end) {
    context_.retention.erase(room_);
    close();
  } else if (seq_ != 0) {
    context_.retention.note_use(room_, active_at_, flight.active_at);
  }
  seq_ = seq;
  active_at_ = flight.active_at;
  write();
}

/// Should an earlier try be stored after all, it comes back as another relay's would.
void Feed::refuse() {
  context_.hooks.committed(
      Clock::now() - std::exchange(flight_, std::nullopt).value_or(Flight{}).began, false);
  waiting_.clear();
  report(Refused{room_});
}

}  // namespace hangar::store::nats
