// Takes rooms out of NATS: one that has ended at once, and one that nobody came back to when its
// tag has come to the front of `Stream::ages`. Any relay may do either, and several at once.
#pragma once

#include <set>

#include "server/store/nats/jetstream.hpp"

namespace hangar::store::nats {

class Retention {
 public:
  Retention(JetStream& nats, Millis retention);

  /// For a room whose time of last use has just moved.
  void note_use(const RoomId& room, Millis before, Millis now);
  /// For a room that has ended, or was never founded.
  void erase(const RoomId& room);
  /// For a room that another relay has ended, and may not live to erase.
  void erase_later(const RoomId& room) { nats_.start(erase_after_pause(room)); }
  /// After all tasks were ended.
  void carry_on();
  /// Erases up to `most` rooms that were last used a little before `latest`, and counts them.
  Task<std::size_t> sweep(Millis latest, std::size_t most);

  [[nodiscard]] bool is_erasing() const { return !erasing_.empty(); }

 private:
  Task<> move_to_back(RoomId room, Millis used_at);
  /// It does nothing more if another relay got there first.
  Task<> remove_all_of(RoomId room);
  Task<> erase_after_pause(RoomId room);

  JetStream& nats_;
  /// A tag is renewed only when its room's last use has moved on by this much.
  Millis grain_;
  std::set<RoomId> erasing_;
};

}  // namespace hangar::store::nats
