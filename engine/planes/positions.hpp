// The 168 positions of one plane, numbered, so that a set of them is three machine words.
#pragma once

#include "engine/planes/board.hpp"

namespace hangar::engine::planes {

inline constexpr std::size_t position_count = 168;

/// Numbered in the order of their planes: by head, then by facing.
enum class Position : std::uint8_t {};
using Positions = BitSet<Position, position_count>;
template <class Value>
using ByPosition = Table<Position, Value, position_count>;

struct Atlas {
  ByPosition<Plane> plane;
  ByPosition<Cells> cells;
  /// The positions that do not overlap one.
  ByPosition<Positions> apart;
  ByCell<Positions> covering;
  ByCell<Positions> headed_at;
  ByCell<Table<Facing, std::optional<Position>, facings.size()>> position;
};

/// Worked out by the compiler.
extern const Atlas atlas;

/// `cells_of`, looked up.
inline Cells outline_of(Plane plane) {
  const auto position = atlas.position[plane.head][plane.facing];
  return position ? atlas.cells[*position] : Cells{};
}

}  // namespace hangar::engine::planes
