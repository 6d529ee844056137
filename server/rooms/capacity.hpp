// What `storage.max_mb` still leaves space for.
#pragma once

#include <algorithm>
#include <cstdint>

#include "server/rooms/context.hpp"

namespace hangar::rooms {

inline std::uint64_t max_store_bytes(const Context& context) {
  return context.settings.storage.max_mb << 20U;
}

inline std::uint64_t bytes_for_new_rooms(const Context& context) {
  return max_store_bytes(context) / 10 * 9;
}

inline bool has_space_for_rooms(const Context& context) {
  return context.usage.bytes < bytes_for_new_rooms(context);
}

/// A tenth of a very small store would not let running games finish, so they get at least 64 MiB.
inline bool has_space_for_entries(const Context& context) {
  constexpr std::uint64_t min_reserve_bytes = std::uint64_t{64} << 20U;
  return context.usage.bytes <
         std::max(max_store_bytes(context), bytes_for_new_rooms(context) + min_reserve_bytes);
}

}  // namespace hangar::rooms
