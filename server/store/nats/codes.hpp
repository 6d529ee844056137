// Codes across the cluster. No relay has the whole table: a code belongs to the room whose claim
// NATS stored first.
#pragma once

#include "server/store/cluster.hpp"
#include "server/store/nats/jetstream.hpp"

namespace hangar::store::nats {

class Codes {
 public:
  /// A code is taken from a room only if it has had it for `min_age`.
  Codes(JetStream& nats, Millis min_age) : nats_(nats), min_age_(min_age) {}

  Task<std::optional<RoomId>> look_up(RoomCode code);

  /// The first there is of: a random code that is not resting; one that has rested longest; that of
  /// an old room which gives it up. It also lists the room in `Stream::ages`, before anything else
  /// of it is stored, so that whatever a crash leaves behind is found there in the end.
  Task<Reserved> reserve(RoomId room, Millis wall, Cluster::Surrender surrender);

 private:
  // Each of these sets the tag's code, and is true if the room holds it now.
  Task<bool> claim(Tag& tag, RoomCode code, StreamSeq after);
  Task<bool> claim_if_rested(Tag& tag, RoomCode code);
  Task<bool> guess(Tag& tag);
  Task<bool> search(Tag& tag);
  Task<bool> end_a_rest(Tag& tag);
  Task<bool> take_over(Tag& tag, const Cluster::Surrender& surrender);

  /// Looks through the codes, a thousand at a time, until it finds some that are free.
  Task<> list_spare_codes();
  Task<bool> gives_up(Tag holder, Millis wall, const Cluster::Surrender& surrender);
  /// Goes round the stream like the hand of a clock, and gives no two callers the same message.
  Task<std::optional<Kept>> advance(Stream stream, StreamSeq& hand);

  JetStream& nats_;
  Millis min_age_;
  /// Whether guessing has stopped paying.
  bool scarce_ = false;
  /// Free when they were listed. The creates at this relay share one listing.
  std::vector<RoomCode> spare_;
  std::weak_ptr<std::monostate> listing_;
  /// Whether the last listing found any.
  bool has_spare_ = false;
  StreamSeq codes_hand_ = 0;
  StreamSeq resting_hand_ = 0;
};

/// Frees the tag's code, unless another room has it by now.
Task<> release_code(JetStream& nats, Tag tag);

}  // namespace hangar::store::nats
