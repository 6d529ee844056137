// Bingo. The caller shuffles the whole range once and then walks it, so no number repeats.
//
//   75 balls   a 5×5 card with a free centre; a line or the full card wins
//   90 balls   a 9×3 ticket of 15 numbers; one line wins, then two lines, then the full house
//   99 balls   for home-made cards, so it only calls
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/common/random.hpp"

namespace hangar::engine::bingo {

/// From 1.
using Ball = std::uint8_t;

enum class Balls : std::uint8_t { seventy_five = 75, ninety = 90, ninety_nine = 99 };

std::optional<Balls> balls_of(std::uint64_t count);
constexpr unsigned count_of(Balls balls) { return static_cast<unsigned>(balls); }

/// Fisher and Yates's shuffle, in which every order is as likely as another.
std::vector<Ball> shuffle(Balls balls, Random& random);

/// Whether no ball is out of range or there twice.
bool are_distinct(std::span<const Ball> calls, Balls balls);

/// As it is called: "B 7" with 75 balls, and otherwise "7".
std::string name_of(Ball ball, Balls balls);

struct Caller {
  /// There are more orders than any seed could tell apart, so each swap is drawn from the system.
  static Caller fresh(Balls balls);

  /// Nothing when all are called.
  std::optional<Ball> call();
  [[nodiscard]] std::span<const Ball> calls() const { return std::span(order).first(called); }

  Balls balls = Balls::ninety;
  std::vector<Ball> order;
  std::size_t called = 0;
};

}  // namespace hangar::engine::bingo
