// Takes rooms out of NATS: one that has ended at once, and one that nobody came back to when its
// tag has come to the front of `Stream::ages`. Any relay may do either, and several at once.
#pragma once

#include "server/store/nats/jetstream.hpp"

namespace hangar::store::nats {

class Retention {
 public:
  Retention(JetStream& nats, Millis retention);

  /// For a room whose time of last use has just moved.
  void note_use(const RoomId& room, Millis before, Millis now);
  /// For a room that has ended, or was never founded.
  void erase(const RoomId& room);
  /// Erases up to `most` rooms that were last used a little before `latest`, and counts them.
  Task<std::size_t> sweep(Millis latest, std::size_t most);

  [[nodiscard]] bool is_erasing() const { return erasing_.use_count() > 1; }

 private:
  /// Counts tasks, each of which holds a copy for as long as it lives.
  using Count = std::shared_ptr<std::monostate>;

  Task<> move_to_back(RoomId room, Millis used_at);
  /// It does nothing more if another relay got there first.
  Task<> remove_all_of(RoomId room, Count under_way);

  JetStream& nats_;
  /// A tag is renewed only when its room's last use has moved on by this much.
  Millis grain_;
  Count erasing_ = std::make_shared<Count::element_type>();
};

}  // namespace hangar::store::nats
