// All that a player needs to come back to a game. It holds the token and the game's secrets, so it
// is for the player's eyes only.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/common/room_game.hpp"
#include "protocol/room_client.hpp"

namespace hangar::sdk {

struct SavedSeat {
  std::string game;
  /// The relay's WebSocket URL.
  std::string server;
  protocol::RoomClient::Memory memory;
  /// When the room expires unless somebody uses it. Until then, only its host can end it.
  engine::Millis expires_at{};
  std::vector<engine::Fact> history;

  /// Why the seat is no more, once the relay has said so.
  std::optional<protocol::CloseReason> closed;
  /// The relay did not know the token. It may have been the wrong relay, so it can be tried again.
  bool refused = false;
};

std::string to_json(const SavedSeat& seat);

/// The seat, or what is wrong with the text.
std::variant<SavedSeat, std::string> parse_saved_seat(std::string_view text);

}  // namespace hangar::sdk
