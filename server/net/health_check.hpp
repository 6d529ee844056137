#pragma once

#include "config/settings.hpp"

namespace hangar::net {

/// Asks the relay that runs with these settings for /healthz, so that an image needs no HTTP
/// client. Throws unless it is well, and ends the process with status 1 if it does not answer in
/// time.
void check_health(const config::Settings& settings);

}  // namespace hangar::net
