// A room is the fold of its events. The same fold serves a live room, a restart and a load.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/rooms/fifo.hpp"
#include "server/rooms/tokens.hpp"
#include "server/rooms/vocabulary.hpp"

namespace hangar::rooms {

/// Where in a cluster a member is connected. A relay on its own leaves it empty.
struct Attendance {
  /// 0 while it is nowhere.
  RelayId relay;
  /// When it was last heard, by the wall clock, while it is nowhere. 0 if it is gone.
  Millis heard_at{};
};

struct Member {
  Seat seat;
  std::string name;
  Bits128 token_hash{};
  /// All zero when the member joined without a retry key.
  Bits128 retry_hash{};
  MessageId last_id;
  /// Stored by `Attended` alone, also after a snapshot.
  Attendance attendance;
};

/// All that the rules need to know.
struct RoomState {
  std::string game;
  std::uint64_t seats = 0;
  /// The code that the room was made with. The code book says whether it still holds it.
  std::optional<RoomCode> code;
  /// By seat. Empty once the room has ended.
  std::vector<Member> members;
  Seat next_seat;
  bool locked = false;
  Round round;
  std::string seed;
  Seq last;
  Millis active_at{};

  [[nodiscard]] bool ended() const { return members.empty(); }
  [[nodiscard]] const Member* find(Seat seat) const;
};

using Entry = std::variant<protocol::Message, protocol::Started>;
/// Shared by the log and by the backlogs of clients that are behind.
using EntryPtr = std::shared_ptr<const Entry>;
using Log = Fifo<EntryPtr>;

Seq seq_of(const Entry& entry);
std::string encode(const Entry& entry);

struct Room {
  RoomState state;
  /// The newest entries, up to `state.last`.
  Log log;
};

/// A whole room: its first event, and from time to time one that stands for all before it.
struct Snapshot {
  std::shared_ptr<const Room> room;
};

struct Joined {
  Member member;
  Millis at{};
};

struct Logged {
  EntryPtr entry;
  Millis at{};
};

struct LockSet {
  bool locked = true;
};

struct Departed {
  Seat seat;
  /// `left` or `kicked`.
  CloseReason reason = CloseReason::left;
};

struct Ended {
  CloseReason reason = CloseReason::host;
};

// Only a cluster has the events from here on.

struct Attended {
  Seat seat;
  Attendance attendance;
};

/// It changes nothing. Its being stored shows that an answer rests on the whole of the room's past.
struct Checked {};

/// A new room has taken the code.
struct CodeLost {};

/// An event's index is its tag in the store, so new ones go at the end.
using Event =
    std::variant<Snapshot, Joined, Logged, LockSet, Departed, Ended, Attended, Checked, CodeLost>;

void fold(RoomState& state, const Event& event);
void fold(Room& room, const Event& event, std::size_t log_size);
Room fold_all(const std::vector<Event>& events, std::size_t log_size);

}  // namespace hangar::rooms
