#include "engine/bingo/caller.hpp"

#include <bitset>
#include <numeric>
#include <utility>

namespace hangar::engine::bingo {

std::optional<Balls> balls_of(std::uint64_t count) {
  return count == 75 || count == 90 || count == 99 ? std::optional(static_cast<Balls>(count))
                                                   : std::nullopt;
}

std::vector<Ball> shuffle(Balls balls, Random& random) {
  std::vector<Ball> order(count_of(balls));
  std::iota(order.begin(), order.end(), 1);
  random.shuffle(std::span(order), order.size());
  return order;
}

bool are_distinct(std::span<const Ball> calls, Balls balls) {
  std::bitset<256> seen;
  for (const Ball ball : calls) {
    if (ball == 0 || ball > count_of(balls) || seen[ball]) return false;
    seen[ball] = true;
  }
  return true;
}

std::string name_of(Ball ball, Balls balls) {
  const std::string number = std::to_string(ball);
  return balls == Balls::seventy_five ? std::string{"BINGO"[(ball - 1) / 15], ' '} + number
                                      : number;
}

Caller Caller::fresh(Balls balls) {
  Random system = Random::unpredictable();
  return {.balls = balls, .order = shuffle(balls, system)};
}

std::optional<Ball> Caller::call() {
  return called < order.size() ? std::optional(order[called++]) : std::nullopt;
}

}  // namespace hangar::engine::bingo
