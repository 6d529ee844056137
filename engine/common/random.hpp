// Random numbers that are the same on every platform for the same seed: SHA-256 of the seed and a
// counter. Every bit of the seed counts, neighbouring seeds have nothing in common, and with a
// secret seed the output is fit for salts and keys.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "engine/common/bytes.hpp"

namespace hangar::engine {

class Random {
 public:
  explicit Random(ByteView seed);
  explicit Random(std::uint64_t seed);
  /// Draws every byte from the operating system, for everything that must stay secret.
  static Random unpredictable();

  /// A generator of its own for each `index`, however much has been drawn from this one.
  [[nodiscard]] Random branch(std::uint32_t index) const;

  std::uint8_t byte();
  /// Uniform from 0 to `bound` - 1, where `bound` is 1 to 256.
  unsigned below(unsigned bound);

  template <std::size_t Size>
  std::array<std::uint8_t, Size> bytes() {
    std::array<std::uint8_t, Size> drawn{};
    for (std::uint8_t& one : drawn) one = byte();
    return drawn;
  }

  /// Fisher and Yates's shuffle, as far as the first `count` items.
  template <class Item>
  void shuffle(std::span<Item> items, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      std::swap(items[i], items[i + below(static_cast<unsigned>(items.size() - i))]);
  }

 private:
  Random() = default;

  /// Nothing when it is unpredictable.
  std::optional<Bytes32> key_;
  std::uint32_t blocks_ = 0;
  Bytes32 block_{};
  std::size_t used_ = sizeof block_;
};

}  // namespace hangar::engine
