// The commitment scheme of every room game: a hash that binds a player to a secret, in one seat of
// one round, and shows nothing of it. docs/planes-protocol.md gives the bytes and test vectors.
#pragma once

#include <string>
#include <string_view>

#include "engine/common/bytes.hpp"
#include "engine/common/room_game.hpp"

namespace hangar::engine {

/// One round of one room, as the relay spells them.
struct RoundId {
  std::string room;
  std::uint32_t round = 0;
  std::string seed;
};

using Commitment = Bytes32;
/// Without it, anybody could try all of a game's few possible secrets.
using Salt = Bytes16;

/// `label` names the game and the version of its protocol.
Commitment commit(std::string_view label, const RoundId& round, Seat seat, ByteView secret,
                  const Salt& salt);

inline void append(Bytes& bytes, Seat seat) { append(bytes, static_cast<std::uint32_t>(seat)); }

inline void append(Bytes& bytes, const RoundId& round) {
  append(bytes,
         concatenate(std::string_view(round.room), round.round, std::string_view(round.seed)));
}

}  // namespace hangar::engine
