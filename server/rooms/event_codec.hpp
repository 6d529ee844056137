// Events as the journal keeps them. A change here is a new format version: see
// store/store_file.cpp and store/nats/layout.hpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/settings.hpp"
#include "server/rooms/room.hpp"

namespace hangar::rooms {

/// Appends to `bytes`. Events need no separators.
void write_event(const Event& event, std::string& bytes);

/// Throws store::DamagedBytes.
std::vector<Event> read_events(std::string_view bytes);
/// It throws also unless the first event is a snapshot.
std::vector<Event> read_history(std::string_view bytes);

/// The most that the snapshot of a room can take under these settings.
std::uint64_t largest_snapshot_bytes(const config::Settings& settings);

}  // namespace hangar::rooms
