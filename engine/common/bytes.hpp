// Byte strings, and the one way in which the engine lays values out as bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace hangar::engine {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using Bytes16 = std::array<std::uint8_t, 16>;
using Bytes32 = std::array<std::uint8_t, 32>;

inline void append(Bytes& bytes, std::uint8_t byte) { bytes.push_back(byte); }

inline void append(Bytes& bytes, ByteView more) {
  for (const std::uint8_t byte : more) bytes.push_back(byte);
}

/// Four bytes, the most significant first.
inline void append(Bytes& bytes, std::uint32_t number) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) {
    bytes.push_back(static_cast<std::uint8_t>(number >> shift));
  }
}

/// Behind its length, so that no two lists of parts give the same bytes.
inline void append(Bytes& bytes, std::string_view text) {
  append(bytes, static_cast<std::uint32_t>(text.size()));
  append(bytes, ByteView(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

template <class... Parts>
Bytes concatenate(const Parts&... parts) {
  Bytes bytes;
  bytes.reserve(128);
  (append(bytes, parts), ...);
  return bytes;
}

/// Takes `Size` bytes off the front of `bytes`, which must have them.
template <std::size_t Size>
std::array<std::uint8_t, Size> take(ByteView& bytes) {
  std::array<std::uint8_t, Size> front{};
  std::ranges::copy(bytes.first(Size), front.begin());
  bytes = bytes.subspan(Size);
  return front;
}

}  // namespace hangar::engine
