#pragma once

#include <cmath>
#include <numeric>
#include <vector>

#include <doctest/doctest.h>

namespace hangar::testing {

/// Pearson's test that counts which should be equal are neither too uneven nor too even.
inline void check_uniform(const std::vector<int>& counts) {
  const auto size = static_cast<double>(counts.size());
  const double mean = std::accumulate(counts.begin(), counts.end(), 0.0) / size;
  REQUIRE(mean >= 5);
  double chi_squared = 0;
  for (const int count : counts) chi_squared += (count - mean) * (count - mean) / mean;
  CHECK(std::abs(chi_squared - (size - 1)) < 4.5 * std::sqrt(2 * (size - 1)));
}

}  // namespace hangar::testing
