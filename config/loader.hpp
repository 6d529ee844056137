// Settings from their defaults, a TOML file and the environment, each overriding the one before.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "config/settings.hpp"

namespace hangar::config {

/// `what()` says where the mistake is, names the key, and says what it takes.
struct ConfigError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Loaded {
  Settings settings;
  std::vector<std::string> warnings;
};

/// `file` may be empty, for none. `environment` holds "NAME=value" strings. Throws ConfigError.
Loaded load(const std::string& file, const std::vector<std::string>& environment);

/// TOML that `load` reads back as the same settings.
std::string to_toml(Settings settings);

/// The names of the keys whose values differ.
std::vector<std::string> differences(Settings one, Settings other);

}  // namespace hangar::config
