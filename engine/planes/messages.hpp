// What two Planes clients say to each other. docs/planes-protocol.md gives the bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "engine/common/commitment.hpp"
#include "engine/planes/fleet.hpp"

namespace hangar::engine::planes {

/// Ready: binds the sender to a fleet, and opens the exchange of keys.
struct Commit {
  Commitment commitment{};
  Bytes32 public_key{};
  /// From a guest: the link's secret must go into the keys.
  bool by_link = false;

  bool operator==(const Commit&) const = default;
};

/// The answer to the last shot, unless this is the first, and the next shot, unless that was the
/// end.
struct Move {
  std::optional<Answer> answer;
  std::optional<Cell> shot;
};

struct Resign {};
/// "I have waited long enough, and end the match."
struct Claim {};
struct Rematch {};

struct Reveal {
  Fleet fleet;
  Salt salt{};
};

/// A Secret, as a channel sealed it.
struct Sealed {
  Bytes bytes;
};

/// What the relay sees. Resign and Claim stand here only while there are no keys.
using Envelope = std::variant<Commit, Sealed, Resign, Claim, Rematch>;
/// What only the two players see. All but Reveal have one length.
using Secret = std::variant<Move, Resign, Claim, Reveal>;

/// The longest `data` of the protocol, a Commit's.
inline constexpr std::size_t max_message_bytes = 88;

std::string encode(const Envelope& envelope);
std::optional<Envelope> decode_envelope(std::string_view data);

Bytes to_bytes(const Secret& secret);
std::optional<Secret> decode_secret(ByteView bytes);

Commitment commitment_to(const Reveal& reveal, const RoundId& round, Seat seat);

}  // namespace hangar::engine::planes
