// A room's subject, for those who do not follow it.
#pragma once

#include "server/store/nats/jetstream.hpp"

namespace hangar::store::nats {

struct KeptHistory {
  /// It has no bytes if the room is damaged.
  History history;
  /// Its last parcel.
  StreamSeq seq = 0;
};

/// Nothing when there is no such room. It may be out of date, which a write after it would show.
Task<std::optional<KeptHistory>> read_history(JetStream& nats, RoomId room);

/// For a room that has ended. Several relays may do it at once, or take it up after a crash.
Task<> erase_history(JetStream& nats, RoomId room);

/// True if NATS stored it, right after the parcel that it names.
Task<bool> append_parcel(JetStream& nats, RoomId room, Parcel parcel);

}  // namespace hangar::store::nats
