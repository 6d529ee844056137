// Which room each of the 90,000 codes leads to, and which code a new room gets.
#pragma once

#include <deque>
#include <list>
#include <optional>
#include <unordered_map>
#include <vector>

#include "server/rooms/vocabulary.hpp"

namespace hangar::rooms {

class CodeBook {
 public:
  /// Starts from what the journal kept. Nobody is connected to any of those rooms.
  explicit CodeBook(std::vector<store::CodeClaim> claims);

  [[nodiscard]] std::optional<RoomId> find(RoomCode code) const;
  [[nodiscard]] std::size_t free_count() const { return fresh_.size() + freed_.size(); }

  /// The first there is of: a random code that has been free for an hour; the code freed longest
  /// ago; the code of the room that has been empty longest, and for at least `min_empty`.
  std::optional<RoomCode> issue(const RoomId& room, Now now, Millis min_empty,
                                const Entropy& entropy);

  // These take a code that is held.
  void release(RoomCode code, Millis wall);
  void set_occupied(RoomCode code);
  void set_empty(RoomCode code, Millis uptime);

 private:
  struct Dated {
    RoomCode code;
    Millis since;
  };

  struct Holder {
    RoomId room{};
    std::optional<std::list<Dated>::iterator> empty;
  };

  std::optional<RoomCode> pick(Now now, Millis min_empty, const Entropy& entropy);

  std::unordered_map<std::uint32_t, Holder> held_;
  std::vector<RoomCode> fresh_;
  /// Oldest first, by the wall clock.
  std::deque<Dated> freed_;
  /// The codes of rooms that nobody is connected to. Oldest first, by uptime.
  std::list<Dated> empty_;
};

}  // namespace hangar::rooms
