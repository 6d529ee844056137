#include "server/store/nats/histories.hpp"

#include <ranges>

namespace hangar::store::nats {
namespace {

/// Its version is the number of parcels.
History join(const std::vector<Parcel>& newest_first) {
  History history{.version = {newest_first.size()}, .active_at = newest_first.front().active_at};
  for (const Parcel& parcel : std::views::reverse(newest_first)) history.bytes += parcel.bytes;
  return history;
}

}  // namespace

Task<std::optional<KeptHistory>> read_history(JetStream& nats, RoomId room) {
  for (StreamSeq tried = 0;;) {
    std::optional<Kept> kept = co_await nats.last_for_sure(Stream::rooms, key_of(room));
    if (!kept) co_return std::nullopt;
    // A parcel may go while we read, but only once there is a newer one.
    const StreamSeq last = kept->seq;
    if (std::exchange(tried, last) == last) co_return KeptHistory{};

    // A consumer would bring them all at once, but takes many seconds to make after a failover.
    std::vector<Parcel> parcels;
    while (auto parcel = kept ? unpack<Parcel>(kept->body) : std::nullopt) {
      if (parcel->kind == Record::Kind::end) co_return std::nullopt;
      parcels.push_back(std::move(*parcel));
      if (parcels.back().kind == Record::Kind::base) co_return KeptHistory{join(parcels), last};
      const StreamSeq before = parcels.back().after;
      if (before == 0 || before >= kept->seq) break;
      kept = co_await nats.at(Stream::rooms, before);
    }
  }
}

Task<> erase_history(JetStream& nats, RoomId room) {
  for (;;) {
    std::optional<Kept> kept = co_await nats.last(Stream::rooms, key_of(room));
    if (!kept) co_return;
    std::vector<StreamSeq> newest_first;
    while (kept) {
      newest_first.push_back(kept->seq);
      const StreamSeq before = unpack<Parcel>(kept->body).value_or(Parcel{}).after;
      if (before == 0 || before >= kept->seq) break;
      kept = co_await nats.at(Stream::rooms, before);
    }
    // Oldest first: without its end, what is left of a room would be taken for the room.
    for (; !newest_first.empty(); newest_first.pop_back()) {
      if (!co_await nats.remove(Stream::rooms, newest_first.back())) break;
    }
  }
}

Task<bool> append_parcel(JetStream& nats, RoomId room, Parcel parcel) {
  parcel.nonce = nats.draw();
  const std::optional<StreamSeq> after = parcel.after;
  const Put put = co_await nats.put(Stream::rooms, key_of(room), pack(std::move(parcel)), after);
  co_return put.is_stored();
}

}  // namespace hangar::store::nats
