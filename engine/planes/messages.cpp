#include "engine/planes/messages.hpp"

#include "engine/common/crypto.hpp"

namespace hangar::engine::planes {
namespace {

constexpr std::string_view commitment_label = "hangar/planes/1/fleet";

constexpr std::size_t commit_bytes = 65;
constexpr std::size_t turn_bytes = 2;
constexpr std::size_t reveal_bytes = 22;

// A turn's first byte is an Answer or one of these, and its second a Cell or `none`.
constexpr std::uint8_t resign_mark = 6;
constexpr std::uint8_t claim_mark = 7;
constexpr std::uint8_t none = 255;

template <class Enum>
std::uint8_t byte_of(std::optional<Enum> value) {
  return value ? static_cast<std::uint8_t>(*value) : none;
}

Bytes bytes_of(const Fleet& fleet) {
  Bytes bytes;
  for (const Plane plane : sorted(fleet)) {
    bytes.push_back(static_cast<std::uint8_t>(plane.head));
    bytes.push_back(static_cast<std::uint8_t>(plane.facing));
  }
  return bytes;
}

std::optional<Envelope> decode_commit(ByteView bytes) {
  if (bytes.size() != commit_bytes || bytes.back() > 1) return std::nullopt;
  return Commit{take<32>(bytes), take<32>(bytes), bytes.back() == 1};
}

std::optional<Secret> decode_turn(std::uint8_t first, std::uint8_t second) {
  if (first == resign_mark && second == none) return Resign{};
  if (first == claim_mark && second == none) return Claim{};
  if ((first >= answer_count && first != none) || (second >= cell_count && second != none)) {
    return std::nullopt;
  }
  Move move;
  if (first != none) move.answer = static_cast<Answer>(first);
  if (second != none) move.shot = static_cast<Cell>(second);
  return move;
}

std::optional<Secret> decode_reveal(ByteView bytes) {
  Reveal reveal;
  for (Plane& plane : reveal.fleet) {
    const auto [head, facing] = take<2>(bytes);
    if (head >= cell_count || facing >= facings.size()) return std::nullopt;
    plane = {static_cast<Cell>(head), static_cast<Facing>(facing)};
  }
  reveal.salt = take<16>(bytes);
  return reveal;
}

}  // namespace

std::string encode(const Envelope& envelope) {
  if (const auto* sealed = std::get_if<Sealed>(&envelope))
    return 's' + crypto::to_base64(sealed->bytes);
  if (const auto* commit = std::get_if<Commit>(&envelope)) {
    return 'c' + crypto::to_base64(concatenate(commit->commitment, commit->public_key,
                                               static_cast<std::uint8_t>(commit->by_link)));
  }
  if (std::holds_alternative<Resign>(envelope)) return "quit";
  return std::holds_alternative<Claim>(envelope) ? "end" : "again";
}

std::optional<Envelope> decode_envelope(std::string_view data) {
  if (data == "quit") return Resign{};
  if (data == "end") return Claim{};
  if (data == "again") return Rematch{};
  if (data.empty() || data.size() > max_message_bytes) return std::nullopt;
  auto bytes = crypto::from_base64(data.substr(1));
  if (bytes && data.front() == 's') return Sealed{std::move(*bytes)};
  return bytes && data.front() == 'c' ? decode_commit(*bytes) : std::nullopt;
}

Bytes to_bytes(const Secret& secret) {
  if (const auto* move = std::get_if<Move>(&secret))
    return {byte_of(move->answer), byte_of(move->shot)};
  if (const auto* reveal = std::get_if<Reveal>(&secret)) {
    return concatenate(bytes_of(reveal->fleet), reveal->salt);
  }
  return {std::holds_alternative<Resign>(secret) ? resign_mark : claim_mark, none};
}

std::optional<Secret> decode_secret(ByteView bytes) {
  if (bytes.size() == turn_bytes) return decode_turn(bytes[0], bytes[1]);
  return bytes.size() == reveal_bytes ? decode_reveal(bytes) : std::nullopt;
}

Commitment commitment_to(const Reveal& reveal, const RoundId& round, Seat seat) {
  return commit(commitment_label, round, seat, bytes_of(reveal.fleet), reveal.salt);
}

}  // namespace hangar::engine::planes
