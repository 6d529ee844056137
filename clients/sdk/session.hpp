// Joins a game to a seat in a room. Like both of them it does no I/O: a client is a session, a
// socket, a place to save, and a screen.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "clients/sdk/saved_seat.hpp"
#include "engine/common/random.hpp"
#include "engine/common/room_game.hpp"
#include "protocol/room_client.hpp"

namespace hangar::sdk {

using engine::Millis;
using protocol::RoomClient;

/// A seat that is still to be taken.
SavedSeat new_seat(std::string game, std::string server, protocol::Command entrance,
                   engine::Random& random);

class Session {
 public:
  /// Carry it out in this order.
  struct Step {
    /// `saved()` has changed, and must be stored before any of the actions.
    bool must_save = false;
    std::vector<RoomClient::Action> actions;
    /// For the screen. The game has seen them already.
    std::vector<RoomClient::Event> events;
  };

  /// Replays the seat's history into `game`, which must be new, and outlive the session.
  Session(engine::RoomGame& game, SavedSeat seat, std::uint32_t jitter_seed = random_seed());

  /// For the socket's news, and for chat.
  RoomClient& client() { return client_; }
  [[nodiscard]] const RoomClient& client() const { return client_; }
  /// For a seat that was joined by a code alone: the room's welcome then names the game.
  void choose_game(std::function<engine::RoomGame&(const std::string& name)> choose) {
    choose_game_ = std::move(choose);
  }
  /// Tells the game the time, before its player acts.
  void set_time(Millis now);
  /// A command that does not come from the game. A Send gets its id here.
  void request(protocol::Command command);
  /// Gives up the seat, after whatever the game has asked for.
  void leave();

  /// Call it after anything has been done to the client or the game, and by `next_step`.
  Step step(Millis now);
  [[nodiscard]] Millis next_step() const;

  [[nodiscard]] SavedSeat saved() const;
  [[nodiscard]] const std::string& server() const { return seat_.server; }
  /// The room's members and, for their names, up to 100 who have left.
  [[nodiscard]] const std::map<protocol::Seat, protocol::Presence>& members() const {
    return members_;
  }
  /// For a relay that has moved.
  void set_server(std::string url) { seat_.server = std::move(url); }
  /// Why the session is leaving a room that the game cannot be played in.
  [[nodiscard]] const std::optional<std::string>& objection() const { return objection_; }

 private:
  static std::uint32_t random_seed();
  void remember(const protocol::Presence& member);
  void tell_game(const RoomClient::Event& event, Millis now);
  void on_welcome(const protocol::Welcome& welcome, Millis now);
  void on_ended(const RoomClient::Ended& ended, Millis now);
  void forward_requests();
  [[nodiscard]] bool is_leaving() const;

  engine::RoomGame* game_;
  std::function<engine::RoomGame&(const std::string&)> choose_game_;
  /// Its memory and history are the client's and the game's to keep.
  SavedSeat seat_;
  RoomClient client_;
  std::optional<std::string> objection_;
  std::map<protocol::Seat, protocol::Presence> members_;
  Millis stepped_at_{};
  /// Something that is saved has changed, beside the history.
  bool changed_ = true;
  std::size_t facts_saved_ = 0;
};

}  // namespace hangar::sdk
