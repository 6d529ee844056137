#pragma once

#include "load/dialect.hpp"
#include "load/plan.hpp"

namespace hangar::load {

/// Hangar's own protocol. A player that connects again resumes, and asks for the whole log.
MakeDialect relay_dialect(const Plan& plan);

}  // namespace hangar::load
