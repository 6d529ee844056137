#pragma once

#include <string_view>

#include "clients/terminal/room_runner.hpp"

namespace hangar::terminal {

/// The room's code and link, and what a friend types to come in. `command` is such as "bingo join".
Lines draw_invitation(const RoomRunner& room, std::string_view command);

/// "3 in the room", or that there is no connection.
std::string draw_attendance(const RoomRunner& room);

}  // namespace hangar::terminal
