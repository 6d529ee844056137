#include "clients/terminal/lobby.hpp"

#include <fmt/core.h>

namespace hangar::terminal {

Lines draw_invitation(const RoomRunner& room, std::string_view command) {
  Lines lines;
  if (!room.has_been_welcomed()) return lines;
  if (const auto code = room.room().code) {
    lines = {
        "The code is " + paint(Ink::bold, paint(Ink::green, std::to_string(code->value))),
        fmt::format("A friend types: hangar {} {}{}", command, code->value, room.server_option())};
  }
  lines.insert(lines.end(), {"", "This link can stand in place of the code:", room.link(), ""});
  if (room.is_relay_local())
    lines.emplace_back("Both work on this computer only. To reach further, give --server.");
  return lines;
}

std::string draw_attendance(const RoomRunner& room) {
  if (room.is_leaving() || room.has_ended()) return "";
  return room.is_online() ? fmt::format("{} in the room", room.room().members.size())
                          : paint(Ink::yellow, "not connected");
}

}  // namespace hangar::terminal
