// Events as the journal keeps them. A change here is a new format version: see
// store/store_file.cpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/rooms/room.hpp"

namespace hangar::rooms {

/// Appends to `bytes`. Events need no separators.
void write_event(const Event& event, std::string& bytes);

/// Throws store::DamagedBytes, also unless the first event is a snapshot.
std::vector<Event> read_events(std::string_view bytes);

}  // namespace hangar::rooms
