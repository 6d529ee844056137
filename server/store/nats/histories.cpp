#include "server/store/nats/histories.hpp"

namespace hangar::store::nats {

Task<std::optional<KeptHistory>> read_history(JetStream& nats, RoomId room) {
  const std::string key = key_of(room);
  const std::optional<Kept> last = co_await nats.last_for_sure(Stream::rooms, key);
  if (!last) co_return std::nullopt;
  const auto newest = unpack<Parcel>(last->body);
  if (newest && newest->kind == Record::Kind::end) co_return std::nullopt;

  // A consumer would bring them all at once, but takes many seconds to make after a failover.
  KeptHistory read;
  while (read.seq < last->seq) {
    std::optional<Kept> kept = last;
    if (!newest || newest->kind != Record::Kind::base)
      kept = co_await nats.next(Stream::rooms, key, read.seq + 1);
    // The room has ended meanwhile, or another leader has answered.
    if (!kept) co_return co_await read_history(nats, room);
    const auto parcel = unpack<Parcel>(kept->body);
    if (!parcel || (parcel->kind != Record::Kind::base && parcel->after != read.seq))
      co_return KeptHistory{};
    if (parcel->kind == Record::Kind::end) co_return std::nullopt;
    read.history.extend({.version = read.history.version.next(),
                         .kind = parcel->kind,
                         .active_at = parcel->active_at,
                         .bytes = parcel->bytes});
    read.seq = kept->seq;
  }
  co_return read;
}

Task<bool> append_parcel(JetStream& nats, RoomId room, Parcel parcel) {
  parcel.nonce = nats.draw();
  const std::optional<StreamSeq> after = parcel.after;
  const Put put = co_await nats.put(Stream::rooms, key_of(room), pack(std::move(parcel)), after);
  co_return put.is_stored();
}

}  // namespace hangar::store::nats
