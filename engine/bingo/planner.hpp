// How many calls a game takes on average, until the first of some tickets wins. Tickets are taken
// to be independent. Only + - × ÷ are used, so the figures are the same on every platform.
#pragma once

#include <cstdint>

#include "engine/bingo/card.hpp"

namespace hangar::engine::bingo {

/// For tickets that are complete with `numbers` given numbers, which is at most `balls`.
double expected_calls(unsigned balls, unsigned numbers, std::uint64_t tickets);

/// For real cards, on which a line can be any of several. `pattern` must be one of the balls'.
double expected_calls(Balls balls, Pattern pattern, std::uint64_t tickets);

}  // namespace hangar::engine::bingo
