// Random numbers that are the same on every platform for the same seed: SHA-256 of the seed and a
// counter. Every bit of the seed counts, neighbouring seeds have nothing in common, and with a
// secret seed the output is fit for salts and keys.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "engine/common/bytes.hpp"

namespace hangar::engine {

class Random {
 public:
  explicit Random(ByteView seed);
  explicit Random(std::uint64_t seed);
  /// Seeded by the operating system, for everything that must stay secret.
  static Random unpredictable();

  std::uint8_t byte();
  /// Uniform from 0 to `bound` - 1, where `bound` is 1 to 256.
  unsigned below(unsigned bound);

  template <std::size_t Size>
  std::array<std::uint8_t, Size> bytes() {
    std::array<std::uint8_t, Size> drawn{};
    for (std::uint8_t& one : drawn) one = byte();
    return drawn;
  }

 private:
  Bytes32 key_;
  std::uint32_t blocks_ = 0;
  Bytes32 block_{};
  std::size_t used_ = sizeof block_;
};

}  // namespace hangar::engine
