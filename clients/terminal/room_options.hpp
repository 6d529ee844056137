// From the command line of any room game to the seat that it plays in. Everything throws Failure.
#pragma once

#include <optional>
#include <string>

#include "clients/sdk/invitation.hpp"
#include "clients/sdk/saved_seat.hpp"
#include "clients/terminal/files.hpp"

namespace hangar::terminal {

inline constexpr const char* local_relay = "ws://127.0.0.1:8080";

struct RoomOptions {
  /// Empty for the link's relay, the saved game's, or the one on this machine.
  std::string server;
  std::string ca_file;
  std::string name;
  /// Empty for a new file in the state folder, or the latest unfinished game there.
  std::string save_file;
  bool json = false;
};

struct Seating {
  sdk::SavedSeat seat;
  SaveFile file;
  /// For a guest who came by a link that holds one.
  std::optional<engine::Bytes16> link_secret;
};

Seating host_room(const std::string& game, std::uint64_t seats, const RoomOptions& options);
Seating join_room(const std::string& game, const std::string& code_or_link,
                  const RoomOptions& options);
Seating resume_room(const std::string& game, const RoomOptions& options);

sdk::SavedSeat load_seat(const Path& path);
sdk::RelayAddress relay_at(const std::string& url);

}  // namespace hangar::terminal
