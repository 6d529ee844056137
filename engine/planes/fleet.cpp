#include "engine/planes/fleet.hpp"

#include <algorithm>

#include "engine/planes/positions.hpp"

namespace hangar::engine::planes {

std::optional<Misplacement> misplacement_of(std::span<const Plane> planes) {
  Cells taken;
  for (const Plane plane : planes) {
    const Cells cells = outline_of(plane);
    if (cells.empty()) return Misplacement::off_grid;
    if (!(cells & taken).empty()) return Misplacement::overlap;
    taken |= cells;
  }
  return std::nullopt;
}

Fleet random_fleet(Random& random) {
  // Placing one plane after another would favour some fleets. Drawing all three again whenever two
  // overlap gives every fleet the same chance, and takes twelve tries on average.
  for (;;) {
    Fleet fleet;
    for (Plane& plane : fleet)
      plane = atlas.plane[static_cast<Position>(random.below(position_count))];
    if (!misplacement_of(fleet)) return sorted(fleet);
  }
}

Answer answer_of(const Fleet& fleet, Cell cell) {
  for (const Plane plane : fleet) {
    if (plane.head == cell) return down(plane.facing);
    if (outline_of(plane).contains(cell)) return Answer::hit;
  }
  return Answer::miss;
}

Fleet sorted(Fleet fleet) {
  std::ranges::sort(fleet);
  return fleet;
}

}  // namespace hangar::engine::planes
