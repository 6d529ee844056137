#include "clients/terminal/planes/heat_map.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/planes/evidence.hpp"

namespace hangar::terminal::planes {
namespace {

/// From the terminal's 256 colours: pale yellow to red, all light enough for black digits.
constexpr std::array<std::uint8_t, 6> warmth{231, 230, 228, 220, 208, 203};

std::string draw_chance(std::uint32_t count, std::uint32_t highest, std::uint32_t fleets) {
  if (count == 0) return paint(Ink::faint, "  ·");
  const std::uint32_t percent = ((200 * count) + fleets) / (2 * fleets);
  const std::string digits =
      percent == 0 ? "<1" : std::to_string(count < fleets ? std::min(percent, 99U) : percent);
  return paint_on(warmth[(warmth.size() - 1) * count / highest], fmt::format("{:>3}", digits));
}

}  // namespace

Lines draw_odds(std::span<const Shot> shots, OddsOf subject) {
  const Evidence evidence(shots);
  const Odds odds = evidence.odds();
  const ByCell<std::uint32_t>& counts = subject == OddsOf::heads ? odds.heads : odds.occupied;
  const Cells known = evidence.shot() | evidence.wrecks();
  std::uint32_t highest = 1;
  for (const Cell cell : Cells::all() - known) highest = std::max(highest, counts[cell]);

  Lines rows{paint(Ink::bold,
                   fmt::format("    {:<28}", subject == OddsOf::heads ? "A head is here, in %"
                                                                      : "A plane is here, in %")),
             paint(Ink::faint, "    A  B  C  D  E  F  G  H  I  J")};
  const BoardView board{.shots = shots};
  for (const Cell cell : Cells::all()) {
    if (column_of(cell) == 0)
      rows.push_back(paint(Ink::faint, fmt::format("{:>2}", row_of(cell) + 1)));
    rows.back() += known.contains(cell) ? "  " + draw_cell(board, cell)
                                        : draw_chance(counts[cell], highest, odds.fleets);
  }
  return rows;
}

}  // namespace hangar::terminal::planes
