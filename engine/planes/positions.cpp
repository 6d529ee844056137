#include "engine/planes/positions.hpp"

namespace hangar::engine::planes {
namespace {

constexpr void chart(Atlas& made, Position position, Plane plane, const Cells& cells) {
  made.plane[position] = plane;
  made.cells[position] = cells;
  made.position[plane.head][plane.facing] = position;
  made.headed_at[plane.head].insert(position);
  for (const Cell cell : cells) made.covering[cell].insert(position);
}

constexpr Atlas make_atlas() {
  Atlas made;
  std::size_t count = 0;
  for (const Cell head : Cells::all()) {
    for (const Facing facing : facings) {
      const Cells cells = cells_of({head, facing});
      if (!cells.empty()) chart(made, static_cast<Position>(count++), {head, facing}, cells);
    }
  }
  for (const Position position : Positions::all()) {
    made.apart[position] = Positions::all();
    for (const Cell cell : made.cells[position]) made.apart[position] -= made.covering[cell];
  }
  return made;
}

}  // namespace

// One position more would not fit the tables, and so would not compile.
constexpr Atlas atlas = make_atlas();
static_assert(atlas.cells.values.back().size() == 10, "There are no fewer than 168 positions.");

}  // namespace hangar::engine::planes
