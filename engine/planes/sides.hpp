#pragma once

#include <cstdint>

#include "engine/common/bit_set.hpp"
#include "engine/common/commitment.hpp"

namespace hangar::engine::planes {

enum class Side : std::uint8_t { host, guest };
inline constexpr std::array sides{Side::host, Side::guest};

constexpr Side other(Side side) { return side == Side::host ? Side::guest : Side::host; }

template <class Value>
using BySide = Table<Side, Value, 2>;

/// What both players know of a round before either has said a word.
struct Pairing {
  RoundId round;
  BySide<Seat> seats;
  Side shoots_first = Side::host;
};

}  // namespace hangar::engine::planes
