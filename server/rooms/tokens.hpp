// Room ids, seeds and tokens. A token is its room's id and a 128-bit secret, so a resume needs no
// index of tokens; the room keeps only the secret's hash.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "server/rooms/vocabulary.hpp"

namespace hangar::rooms {

using Bits128 = std::array<std::uint8_t, 16>;

Bits128 draw_bits(const Entropy& entropy);
std::string draw_seed(const Entropy& entropy);

std::string to_text(const RoomId& room);
std::optional<RoomId> parse_room_id(std::string_view text);

struct Token {
  RoomId room{};
  Bits128 secret{};

  /// The token of a `join` with a retry key. It can be worked out again, so it need not be stored.
  static Token derive(const RoomId& room, Seat seat, std::string_view retry_key);
  static std::optional<Token> parse(std::string_view text);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] Bits128 hash() const;
};

/// What a room keeps to know a retry key again. It does not give the token.
Bits128 hash_retry_key(const RoomId& room, std::string_view retry_key);

}  // namespace hangar::rooms
