// Bingo as rows of text. What is called differs in shape from what is not, as well as in colour.
#pragma once

#include <span>
#include <string>

#include "clients/terminal/console.hpp"
#include "engine/bingo/card.hpp"

namespace hangar::terminal::bingo {

using namespace engine::bingo;

/// The latest call, `scale` × 5 rows high, or dashes before the first.
Lines draw_big_number(std::span<const Ball> calls, Balls balls, std::size_t scale = 1);

/// Five rows that show every number that is called.
Lines draw_called(std::span<const Ball> calls, Balls balls);

/// In a frame, with the numbers that are called in brackets.
Lines draw_card(const Card& card, std::span<const Ball> calls = {});

/// "line", "two lines", and "full card" or "full house".
std::string_view describe(Pattern pattern, Balls balls);

Event call_event(std::span<const Ball> calls);

/// Throws BadUsage.
Balls balls_for(unsigned count, bool needs_cards);

}  // namespace hangar::terminal::bingo
