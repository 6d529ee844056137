// How long to wait before the next attempt to connect.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>

#include "protocol/types.hpp"

namespace hangar::protocol {

/// The ceiling doubles with each failure, and the wait is random within its upper three quarters,
/// so that a crowd which lost one relay does not come back as one.
class BackOff {
 public:
  explicit BackOff(std::uint32_t seed) : random_(seed) {}

  Millis next() {
    const auto ceiling = static_cast<std::uint32_t>(ceiling_.count());
    ceiling_ = std::min(2 * ceiling_, last_ceiling);
    return Millis(ceiling - (random_() % (ceiling * 3 / 4)));
  }

  void reset() { ceiling_ = first_ceiling; }

 private:
  static constexpr Millis first_ceiling{250};
  static constexpr Millis last_ceiling{8000};

  std::minstd_rand random_;
  Millis ceiling_ = first_ceiling;
};

}  // namespace hangar::protocol
