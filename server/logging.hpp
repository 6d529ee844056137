#pragma once

#include "config/settings.hpp"

namespace hangar {

/// Sends spdlog's default logger to standard error. Call it once, before any thread starts.
void start_logging(const config::Settings::Log& settings);

void set_log_level(const config::Settings::Log& settings);

}  // namespace hangar
