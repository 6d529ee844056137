#pragma once

#include <functional>

#include "config/loader.hpp"

namespace hangar {

/// Puts the store, the rooms and the network together, and serves until SIGTERM or SIGINT. `load`
/// is called at the start and for each SIGHUP. Returns the exit status, or throws
/// config::ConfigError.
int serve(const std::function<config::Loaded()>& load);

}  // namespace hangar
