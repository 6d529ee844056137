// The one way in which a game talks to a room.
//
// A game's state is the fold of its history: what the room's log said, and notes of what its own
// player did. Whoever connects the game to a relay saves that history before sending anything, and
// brings a game back by replaying it. So a game has no I/O, no clock and no save format of its own.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace hangar::engine {

/// Since the Unix epoch, where it is a time.
using Millis = std::chrono::milliseconds;

enum class Seat : std::uint32_t {};
inline constexpr Seat host_seat{0};

enum class Presence : std::uint8_t { online, away, gone, left };

constexpr std::string_view name_of(Presence presence) {
  return std::array{"online", "away", "gone", "left"}[static_cast<std::size_t>(presence)];
}

/// The room as it is now.
struct RoomInfo {
  struct Member {
    Seat seat{};
    Presence presence = Presence::online;
  };

  std::uint64_t seats = 0;
  std::uint64_t log_size = 0;
  std::uint64_t max_data_bytes = 0;
  std::vector<Member> members;
  bool locked = false;
  std::uint32_t round = 0;
  std::string seed;

  [[nodiscard]] Presence presence_of(Seat seat) const {
    for (const Member& member : members) {
      if (member.seat == seat) return member.presence;
    }
    return Presence::left;
  }
};

/// The first fact from the room.
struct Seated {
  std::string room;
  Seat seat{};
};

struct RoundStarted {
  std::uint32_t round = 0;
  std::string seed;
};

/// A message in the log, the player's own too.
struct Posted {
  Seat from{};
  std::string data;
};

/// Entries were pushed out of the log before this player saw them.
struct Gap {};

/// The seat is no more.
struct Unseated {
  enum class Why : std::uint8_t { left, kicked, closed, lost };
  Why why = Why::lost;
};

/// Something that this player did or knows. It never leaves the device.
struct Note {
  std::string kind;
  std::string value;
};

struct Fact {
  std::variant<Seated, RoundStarted, Posted, Gap, Unseated, Note> what;
  Millis at{};
};

struct Post {
  std::string data;
  /// Whether its echo may wait for the next entry.
  bool lazy = false;
};

struct StartRound {
  std::uint32_t round = 0;
};

struct LockRoom {
  bool locked = true;
};

using Request = std::variant<Post, StartRound, LockRoom>;

class RoomGame {
 public:
  RoomGame() = default;
  RoomGame(const RoomGame&) = delete;
  RoomGame& operator=(const RoomGame&) = delete;
  virtual ~RoomGame() = default;

  /// The `game` of its rooms.
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// Why the game cannot be played in such a room, if it cannot.
  [[nodiscard]] virtual std::optional<std::string> objection(const RoomInfo& room) const = 0;

  void record(Fact fact) {
    if (const auto* seated = std::get_if<Seated>(&fact.what)) seated_ = *seated;
    if (apply(fact)) history_.push_back(std::move(fact));
  }

  /// Tells the game the time, and the room while every entry of its log has been recorded. The
  /// game then does whatever needs no decision of its player. Call it at least once a second.
  void update(std::optional<RoomInfo> room, Millis now) {
    if (room && !room_) online_since_ = now;
    room_ = std::move(room);
    now_ = now;
    if (room_) act(*room_);
  }

  /// Brings a new game to where `history` left one. What that game asked for is not asked again.
  void replay(const std::vector<Fact>& history) {
    for (const Fact& fact : history) record(fact);
    requests_.clear();
  }

  [[nodiscard]] Seat seat() const { return seated_.seat; }
  /// `away` while this player is offline.
  [[nodiscard]] Presence presence_of(Seat seat) const {
    return room_ ? room_->presence_of(seat) : Presence::away;
  }
  [[nodiscard]] const std::vector<Fact>& history() const { return history_; }
  std::vector<Request> take_requests() { return std::exchange(requests_, {}); }

 protected:
  /// Folds a fact in, which may make requests. Returns false for one that changed nothing and need
  /// not be kept. It must depend on nothing but the facts, and bear any fact whatever.
  virtual bool apply(const Fact& fact) = 0;
  /// Changes what must survive a reload only by recording facts.
  virtual void act(const RoomInfo& room) = 0;

  void note(std::string_view kind, std::string value = {}) {
    record({Note{std::string(kind), std::move(value)}, now_});
  }
  template <class Kind>
  void request(Kind kind) {
    requests_.emplace_back(std::move(kind));
  }

  /// Nothing while the player is offline or catching up.
  [[nodiscard]] const std::optional<RoomInfo>& room() const { return room_; }
  [[nodiscard]] const std::string& room_id() const { return seated_.room; }
  [[nodiscard]] Millis now() const { return now_; }
  [[nodiscard]] Millis time_online() const { return room_ ? now_ - online_since_ : Millis{}; }

 private:
  Seated seated_;
  std::vector<Fact> history_;
  std::vector<Request> requests_;
  std::optional<RoomInfo> room_;
  Millis now_{};
  Millis online_since_{};
};

}  // namespace hangar::engine
