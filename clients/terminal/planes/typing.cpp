#include "clients/terminal/planes/typing.hpp"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <fmt/core.h>

#include "engine/planes/evidence.hpp"

namespace hangar::terminal::planes {
namespace {

/// A head's cell and a facing, in either order: "c1 up", "C1up", "up c1", or at the end "c1 u".
std::optional<Plane> parse_plane(const std::string& text) {
  const std::string lower = boost::to_lower_copy(text);
  for (const Facing facing : facings) {
    const std::string_view name = name_of(facing);
    std::optional<Cell> head;
    if (lower.find(name) != std::string::npos) {
      head = parse_cell(boost::erase_first_copy(lower, name));
    } else if (lower.ends_with(name.front())) {
      head = parse_cell(lower.substr(0, lower.size() - 1));
    }
    if (head) return Plane{*head, facing};
  }
  return std::nullopt;
}

}  // namespace

Refusal Placement::take(const Typed& typed) {
  if (typed.word == "random") {
    engine::Random random = engine::Random::unpredictable();
    const Fleet fleet = random_fleet(random);
    planes_.assign(fleet.begin(), fleet.end());
  } else if (typed.word == "clear") {
    planes_.clear();
  } else if (typed.word == "undo") {
    if (planes_.empty()) return "There is no plane to take back.";
    planes_.pop_back();
  } else if (const auto plane = parse_plane(typed.word == "place" ? typed.rest : typed.line)) {
    return add(*plane);
  } else {
    return "Type a head and its facing (up, right, down or left), such as c1 up.";
  }
  return std::nullopt;
}

Refusal Placement::add(Plane plane) {
  if (fleet()) return "All three planes are placed. Type ready, or undo to take one back.";
  planes_.push_back(plane);
  const auto fault = misplacement_of(planes_);
  if (!fault) return std::nullopt;
  planes_.pop_back();
  return fmt::format("A plane at {} facing {} would {}.", name_of(plane.head),
                     name_of(plane.facing),
                     fault == Misplacement::off_grid ? "stick out of the grid" : "overlap another");
}

std::optional<Fleet> Placement::fleet() const {
  if (planes_.size() < fleet_size) return std::nullopt;
  return Fleet{planes_[0], planes_[1], planes_[2]};
}

Lines Placement::draw() const {
  static constexpr std::array example{Plane{Cell{2}, Facing::up}, Plane{Cell{68}, Facing::right}};
  return draw_boards({.title = "Your planes", .planes = planes_},
                     {.title = "c1 up, and i7 right", .planes = example});
}

std::string Placement::advice() const {
  if (fleet()) return "Type ready, or change your fleet with undo or random.";
  return fmt::format("Place plane {} of 3 by its head and facing, such as c1 up. Or type random.",
                     planes_.size() + 1);
}

std::variant<Cell, std::string> read_shot(const Typed& typed, std::span<const Shot> shots) {
  const auto cell =
      parse_cell(typed.word == "shoot" || typed.word == "fire" ? typed.rest : typed.line);
  if (!cell) return "Type a column from A to J and a row from 1 to 10, such as d4. Or type help.";
  const Evidence evidence(shots);
  if (evidence.shot().contains(*cell))
    return fmt::format("You have shot at {} already.", name_of(*cell));
  if (evidence.wrecks().contains(*cell))
    return fmt::format("{} is part of a wreck.", name_of(*cell));
  return *cell;
}

}  // namespace hangar::terminal::planes
