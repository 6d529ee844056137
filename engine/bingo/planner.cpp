#include "engine/bingo/planner.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace hangar::engine::bingo {
namespace {

/// A ticket has won with the chance Σ weight × P(so many given numbers are all called).
using Weights = std::map<unsigned, double>;

double power(double base, std::uint64_t exponent) {
  double result = 1;
  for (; exponent > 0; exponent /= 2, base *= base) {
    if (exponent % 2 == 1) result *= base;
  }
  return result;
}

/// C(calls, numbers) / C(balls, numbers).
double chance_all_called(unsigned numbers, unsigned calls, unsigned balls) {
  if (calls < numbers) return 0;
  double chance = 1;
  for (unsigned i = 0; i < numbers; ++i) chance *= static_cast<double>(calls - i) / (balls - i);
  return chance;
}

/// The mean of a count is the sum of the chances that it is above 0, 1, 2 and so on.
double mean_calls(unsigned balls, const Weights& weights, std::uint64_t tickets) {
  double mean = 0;
  for (unsigned calls = 0; calls < balls; ++calls) {
    double won = 0;
    for (const auto& [numbers, weight] : weights)
      won += weight * chance_all_called(numbers, calls, balls);
    mean += power(std::clamp(1 - won, 0.0, 1.0), tickets);
  }
  return mean;
}

}  // namespace

double expected_calls(unsigned balls, unsigned numbers, std::uint64_t tickets) {
  return mean_calls(balls, {{numbers, 1}}, tickets);
}

double expected_calls(Balls balls, Pattern pattern, std::uint64_t tickets) {
  // Inclusion and exclusion over the ways to win, whose sizes and overlaps all cards share.
  const std::vector<std::uint32_t> ways = ways_to_win(numbered_card(balls, 0, 0), pattern);
  Weights weights;
  for (std::uint32_t chosen = 1; chosen < (1U << ways.size()); ++chosen) {
    std::uint32_t numbers = 0;
    for (std::size_t way = 0; way < ways.size(); ++way)
      numbers |= ((chosen >> way) & 1U) != 0 ? ways[way] : 0;
    weights[static_cast<unsigned>(std::popcount(numbers))] +=
        std::popcount(chosen) % 2 == 1 ? 1 : -1;
  }
  return mean_calls(count_of(balls), weights, tickets);
}

}  // namespace hangar::engine::bingo
