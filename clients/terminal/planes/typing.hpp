// Fleets and shots, as players type them.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "clients/terminal/console.hpp"
#include "clients/terminal/planes/boards.hpp"
#include "engine/planes/fleet.hpp"

namespace hangar::terminal::planes {

class Placement {
 public:
  /// Takes "c1 up" (with or without "place"), "random", "undo" or "clear".
  Refusal take(const Typed& typed);
  void clear() { planes_.clear(); }

  /// The planes so far, beside two examples.
  [[nodiscard]] Lines draw() const;
  /// Once all three are placed.
  [[nodiscard]] std::optional<Fleet> fleet() const;
  /// What to type next.
  [[nodiscard]] std::string advice() const;

 private:
  Refusal add(Plane plane);

  std::vector<Plane> planes_;
};

/// The cell that was typed, with or without "shoot" or "fire" before it, or why it is no good as
/// the next of `shots`.
std::variant<Cell, std::string> read_shot(const Typed& typed, std::span<const Shot> shots);

}  // namespace hangar::terminal::planes
