#include "server/rooms/tokens.hpp"

#include <sodium.h>

#include "server/store/bytes.hpp"

namespace hangar::rooms {
namespace {

using namespace std::string_view_literals;

constexpr int base64url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
constexpr std::size_t text_length = 22;

template <class... Parts>
Bits128 hash_of(std::string_view purpose, const Parts&... parts) {
  std::string input;
  store::ByteWriter{input}(purpose, parts...);
  Bits128 hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(input.data()),
                     input.size(), nullptr, 0);
  return hash;
}

}  // namespace

Bits128 draw_bits(const Entropy& entropy) {
  Bits128 bits{};
  entropy(bits);
  return bits;
}

std::string draw_seed(const Entropy& entropy) {
  const Bits128 bits = draw_bits(entropy);
  std::array<char, (2 * sizeof bits) + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), bits.data(), bits.size());
}

std::string to_text(const RoomId& room) {
  std::array<char, text_length + 1> text{};
  return sodium_bin2base64(text.data(), text.size(), room.data(), room.size(), base64url);
}

std::optional<RoomId> parse_room_id(std::string_view text) {
  RoomId room{};
  if (text.size() != text_length ||
      sodium_base642bin(room.data(), room.size(), text.data(), text.size(), nullptr, nullptr,
                        nullptr, base64url) != 0) {
    return std::nullopt;
  }
  return room;
}

Token Token::derive(const RoomId& room, Seat seat, std::string_view retry_key) {
  return {.room = room, .secret = hash_of("derived token"sv, room, seat, retry_key)};
}

std::optional<Token> Token::parse(std::string_view text) {
  const auto room = parse_room_id(text.substr(0, text_length));
  const auto secret = room ? parse_room_id(text.substr(text_length)) : std::nullopt;
  if (!room || !secret) return std::nullopt;
  return Token{.room = *room, .secret = *secret};
}

std::string Token::text() const { return to_text(room) + to_text(secret); }

Bits128 Token::hash() const { return hash_of("token"sv, room, secret); }

Bits128 hash_retry_key(const RoomId& room, std::string_view retry_key) {
  return hash_of("retry key"sv, room, retry_key);
}

}  // namespace hangar::rooms
