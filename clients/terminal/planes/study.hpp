// `hangar planes odds` and `simulate`. Each returns the exit status, or throws Failure.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hangar::terminal::planes {

/// `shots` are words such as "d4=miss", "f5=hit" and "c1=down:up".
int show_odds(const std::vector<std::string>& shots, bool json);

struct SimulationOptions {
  std::string level = "hard";
  std::uint64_t seed = 0;
  std::uint32_t games = 1000;
  /// Against every fleet, in place of `games` random ones.
  bool exact = false;
};

int simulate(const SimulationOptions& options, bool json);

}  // namespace hangar::terminal::planes
