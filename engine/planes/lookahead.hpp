// The expert's way of choosing a shot.
//
// Its rule of thumb takes the cell whose answer tells the most, with a bonus for the chance of a
// head. Looking ahead, it tries the few best cells by that rule, plays the rule out against every
// fleet that fits, and takes the cell that led to the fewest shots in all. The rule's own choice is
// among those tried, so looking ahead is never worse. All of it is in whole numbers, and the same
// everywhere.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/planes/evidence.hpp"

namespace hangar::engine::planes {

/// The effort for a position with some number of fleets.
struct Lookahead {
  /// 0 is the rule of thumb, 1 plays that out, and 2 plays out depth 1.
  unsigned depth = 0;
  /// How many cells are tried.
  unsigned width = 1;

  /// What fits into the time of one move.
  static Lookahead live(std::size_t fleets);
};

/// The cells that come out best, in the order of the rule of thumb. Some fleet must fit, and the
/// game must not be won.
std::vector<Cell> best_shots(const Evidence& evidence, Lookahead effort);

}  // namespace hangar::engine::planes
