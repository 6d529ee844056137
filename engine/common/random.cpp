#include "engine/common/random.hpp"

#include "engine/common/crypto.hpp"

namespace hangar::engine {

Random::Random(ByteView seed) : key_(crypto::sha256(seed)) {}

Random::Random(std::uint64_t seed)
    : Random(
          concatenate(static_cast<std::uint32_t>(seed >> 32U), static_cast<std::uint32_t>(seed))) {}

Random Random::unpredictable() { return {}; }

Random Random::branch(std::uint32_t index) const {
  return key_ ? Random(concatenate(std::string_view("branch"), *key_, index)) : unpredictable();
}

std::uint8_t Random::byte() {
  if (used_ == block_.size()) {
    block_ = key_ ? crypto::sha256(concatenate(*key_, blocks_++)) : crypto::entropy();
    used_ = 0;
  }
  return block_[used_++];
}

unsigned Random::below(unsigned bound) {
  // The bytes above the last whole multiple of `bound` would favour the low results.
  const unsigned fair = 256 - (256 % bound);
  for (;;) {
    if (const unsigned drawn = byte(); drawn < fair) return drawn % bound;
  }
}

}  // namespace hangar::engine
