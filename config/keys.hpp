// The one list of keys, which the file, the environment and --print-config all go by.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "config/settings.hpp"

namespace hangar::config {

/// A key tied to its field in one Settings, which must outlive it.
struct Key {
  enum class Shape : std::uint8_t { number, string, list };
  /// A value as text: one item, or any number of them for a list.
  using Items = std::vector<std::string>;

  /// Such as "rooms.log_size".
  std::string name;
  Shape shape = Shape::string;
  /// Its value is never shown.
  bool is_secret = false;
  /// Throws BadValue.
  std::function<void(const Items&)> set;
  std::function<Items()> get;
};

std::vector<Key> keys_of(Settings& settings);

}  // namespace hangar::config
