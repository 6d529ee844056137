#include "server/store/nats/retention.hpp"

#include "server/store/nats/codes.hpp"
#include "server/store/nats/histories.hpp"

namespace hangar::store::nats {
namespace {

/// A sweep waits while this many are under way.
constexpr std::size_t max_erasures = 32;
constexpr auto time_for_the_ender = std::chrono::seconds(5);

}  // namespace

Retention::Retention(JetStream& nats, Millis retention)
    : nats_(nats), grain_(std::max<Millis>(retention / 200, std::chrono::seconds(1))) {}

void Retention::note_use(const RoomId& room, Millis before, Millis now) {
  if (before / grain_ != now / grain_) nats_.start(move_to_back(room, now));
}

Task<> Retention::move_to_back(RoomId room, Millis used_at) {
  const std::optional<Kept> listed = co_await nats_.last(Stream::ages, key_of(room));
  std::optional<Tag> tag = listed ? unpack<Tag>(listed->body) : std::nullopt;
  if (!listed || !tag) co_return;
  tag->at = used_at;
  co_await nats_.put(Stream::ages, key_of(room), pack(*tag), listed->seq);
}

void Retention::erase(const RoomId& room) {
  if (erasing_.insert(room).second) nats_.start(remove_all_of(room));
}

void Retention::carry_on() {
  for (const RoomId& room : erasing_) nats_.start(remove_all_of(room));
}

Task<> Retention::erase_after_pause(RoomId room) {
  co_await nats_.pause(time_for_the_ender);
  erase(room);
}

Task<> Retention::remove_all_of(RoomId room) {
  co_await erase_history(nats_, room);
  // The tag goes last, so that a crash leaves the rest to the sweep. It may be renewed meanwhile.
  for (;;) {
    const std::optional<Kept> listed = co_await nats_.last(Stream::ages, key_of(room));
    if (!listed) break;
    if (const auto tag = unpack<Tag>(listed->body)) co_await release_code(nats_, *tag);
    co_await nats_.remove(Stream::ages, listed->seq);
  }
  erasing_.erase(room);
}

Task<std::size_t> Retention::sweep(Millis latest, std::size_t most) {
  std::size_t erased = 0;
  co_await nats_.remove_stray_probe(Stream::rooms);
  co_await nats_.remove_stray_probe(Stream::codes);
  for (StreamSeq from = 1; erased < most;) {
    const std::optional<Kept> listed = co_await nats_.next(Stream::ages, ">", from);
    if (!listed) break;
    from = listed->seq + 1;
    const auto tag = unpack<Tag>(listed->body);
    if (!tag || erasing_.contains(tag->room)) continue;
    // One grain is the tag's own. In the other, a room with members ends itself and tells them.
    if (tag->at + (2 * grain_) > latest) break;

    const std::optional<Kept> last = co_await nats_.last_for_sure(Stream::rooms, key_of(tag->room));
    const auto parcel = last ? unpack<Parcel>(last->body) : std::nullopt;
    if (last && parcel && parcel->kind != Record::Kind::end) {
      // Its tag was not renewed. At the back it would wait for every younger room.
      if (parcel->active_at > latest) continue;
      const Parcel end{.after = last->seq, .kind = Record::Kind::end};
      if (!co_await append_parcel(nats_, tag->room, end)) continue;
      ++erased;
    }
    erase(tag->room);
    while (erasing_.size() >= max_erasures) co_await nats_.pause(Millis{});
  }
  co_return erased;
}

}  // namespace hangar::store::nats
