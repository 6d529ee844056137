// The seam between the rooms and whatever keeps them. A journal knows nothing of a room's rules:
// it keeps bytes in order, and says when they are safe.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/types.hpp"

namespace hangar::store {

using protocol::Millis;
using protocol::RoomCode;

/// 128 random bits.
using RoomId = std::array<std::uint8_t, 16>;
/// How many records a room has had.
using Version = protocol::Number<struct VersionTag, std::uint64_t>;

struct RoomIdHash {
  /// The relay draws every stored id at random, so any of its bytes are a hash already.
  std::size_t operator()(const RoomId& id) const noexcept {
    std::size_t hash = 0;
    std::memcpy(&hash, id.data(), sizeof hash);
    return hash;
  }
};

/// Who holds a code, or when it was freed.
struct CodeClaim {
  RoomCode code;
  std::optional<RoomId> room;
  /// Since the Unix epoch, as are all times in a journal.
  Millis at{};
};

struct Record {
  enum class Kind : std::uint8_t {
    /// Stands for everything before it, which the journal may forget.
    base,
    change,
    /// The journal must forget the room.
    end,
  };

  RoomId room{};
  /// One above the room's last record. A journal with several writers refuses any other.
  Version version;
  Kind kind = Kind::change;
  /// What `find_idle` goes by.
  Millis active_at{};
  /// Read only during `append`.
  std::string_view bytes;
  /// Stored with the record or not at all.
  std::optional<CodeClaim> claim;
};

/// A room's records from its newest base on.
struct History {
  Version version;
  Millis active_at{};
  std::string bytes;

  void extend(const Record& record) {
    if (record.kind == Record::Kind::base) bytes = std::string();
    bytes += record.bytes;
    version = record.version;
    active_at = record.active_at;
  }
};

/// The room's oldest record without a report is safe.
struct Stored {
  RoomId room;
};

/// None of the room's records without a report was taken.
struct Refused {
  RoomId room;
};

struct Loaded {
  RoomId room;
  /// Nothing when there is no such room.
  std::optional<History> history;
};

/// The journal cannot tell now whether the room exists.
struct LoadFailed {
  RoomId room;
};

struct Idle {
  std::vector<RoomId> rooms;
};

using Report = std::variant<Stored, Refused, Loaded, LoadFailed, Idle>;

struct Usage {
  std::uint64_t rooms = 0;
  std::uint64_t bytes = 0;
};

/// Called from the I/O thread only. No call but `claims` waits for a disk or a network: the answer
/// to a request is a report from a later `poll`.
class Journal {
 public:
  Journal() = default;
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  virtual ~Journal() = default;

  /// For the start only, before any request. A held code's `at` is when its room was last active.
  virtual std::vector<CodeClaim> claims() = 0;

  virtual void append(const Record& record) = 0;
  /// Only for a room that has no record without a report.
  virtual void load(const RoomId& room) = 0;
  /// Asks for up to `most` rooms that were last active at or before `latest`.
  virtual void find_idle(Millis latest, std::size_t most) = 0;

  /// Starts on the requests made so far, as one group, and returns what has finished.
  virtual std::vector<Report> poll() = 0;

  [[nodiscard]] virtual Usage usage() const = 0;
};

}  // namespace hangar::store
