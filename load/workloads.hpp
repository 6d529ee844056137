#pragma once

#include <string>
#include <utility>
#include <vector>

#include "load/dialect.hpp"
#include "load/plan.hpp"

namespace hangar::load {

using Figures = std::vector<std::pair<std::string, double>>;

/// Throws if the server refuses a player, or loses, doubles or reorders a move.
Figures measure(const Plan& plan, const MakeDialect& make_dialect);

}  // namespace hangar::load
