// The expert's first shots, where too many fleets fit to look far ahead in the time of a move.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/planes/board.hpp"

namespace hangar::engine::planes {

/// The book's shot for a position, worked out afresh. For the first ones it takes a minute.
Cell work_out_book_shot(std::span<const Shot> shots);

/// A position's key in the book: the answers so far, each as the digit of its Answer.
std::string book_key(std::span<const Shot> shots);

/// The book has a line for each position of its own play in which more fleets than this fit.
inline constexpr std::size_t book_fleets = 60;

/// Nothing once play has left the book.
std::optional<Cell> book_shot(std::span<const Shot> shots);

}  // namespace hangar::engine::planes
