#pragma once

#include "config/loader.hpp"

namespace hangar {

/// Puts the store, the rooms and the network together, and serves until SIGTERM or SIGINT. Returns
/// the exit status.
int serve(const config::Loaded& loaded);

}  // namespace hangar
