// What a series of answers says about the fleet that gave them.
//
// Each answer rules some positions out, and any answer but a miss also demands that its cell be
// covered. A fleet fits exactly when none of its planes is ruled out and it covers all those cells.
#pragma once

#include <span>
#include <vector>

#include "engine/planes/fleet.hpp"
#include "engine/planes/positions.hpp"

namespace hangar::engine::planes {

/// Counts over the fleets that fit.
struct Odds {
  std::uint32_t fleets = 0;
  /// Heads included.
  ByCell<std::uint32_t> occupied;
  ByCell<std::uint32_t> heads;
};

/// A fleet in three bytes, in no order.
using FleetPositions = std::array<Position, fleet_size>;

class Evidence {
 public:
  Evidence() = default;
  explicit Evidence(std::span<const Shot> shots);

  void add(Shot shot);

  [[nodiscard]] const Cells& shot() const { return shot_; }
  [[nodiscard]] const Cells& heads() const { return heads_; }
  /// The outlines of the downed planes.
  [[nodiscard]] const Cells& wrecks() const { return wrecks_; }
  /// The hits that belong to no wreck yet.
  [[nodiscard]] Cells open_hits() const { return occupied_ - wrecks_; }
  [[nodiscard]] unsigned planes_down() const { return heads_.size(); }
  [[nodiscard]] bool is_won() const { return planes_down() >= fleet_size; }

  [[nodiscard]] bool any_fleet_fits() const;
  [[nodiscard]] Odds odds() const;
  [[nodiscard]] std::vector<FleetPositions> fleet_positions() const;
  [[nodiscard]] std::vector<Fleet> fleets() const;

 private:
  template <class Visit>
  bool search(Visit visit) const;
  /// In how many fitting fleets each position is.
  [[nodiscard]] ByPosition<std::uint32_t> count_positions() const;

  Positions possible_ = Positions::all();
  Cells occupied_;
  Cells shot_;
  Cells heads_;
  Cells wrecks_;
};

}  // namespace hangar::engine::planes
