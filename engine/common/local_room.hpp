// A room in memory, for trying a game with no relay. Its owner decides when each seat is heard and
// what it gets to see, and so can play a slow network or a dishonest relay.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/common/crypto.hpp"
#include "engine/common/random.hpp"
#include "engine/common/room_game.hpp"

namespace hangar::engine {

class LocalRoom {
 public:
  static constexpr const char* id = "AAECAwQFBgcICQoLDA0ODw";

  explicit LocalRoom(std::uint64_t seed = 0, std::uint64_t seats = 2)
      : info{.seats = seats, .log_size = 300, .max_data_bytes = 2048}, random_(seed) {}

  /// `game` is null for a seat that the owner speaks for.
  Seat sit(RoomGame* game) {
    const Seat seat{static_cast<std::uint32_t>(places_.size())};
    places_.push_back({game});
    info.members.push_back({seat});
    if (game != nullptr) game->record({Seated{id, seat}, now});
    return seat;
  }

  /// Puts a game that was brought back from its history in the place of the old one.
  void replace(Seat seat, RoomGame* game) { place(seat).game = game; }

  void set_presence(Seat seat, Presence presence) {
    for (auto& member : info.members) {
      if (member.seat == seat) member.presence = presence;
    }
    std::erase_if(info.members,
                  [](const auto& member) { return member.presence == Presence::left; });
  }

  void post(Seat from, std::string data) { log.push_back({Posted{from, std::move(data)}}); }

  void start() {
    info.seed = crypto::to_hex(random_.bytes<16>());
    log.push_back({RoundStarted{++info.round, info.seed}});
  }

  /// Carries out what the seat's game has asked for.
  void listen_to(Seat seat) {
    for (const Request& request : place(seat).game->take_requests()) {
      if (const auto* message = std::get_if<Post>(&request)) post(seat, message->data);
      if (const auto* lock = std::get_if<LockRoom>(&request)) info.locked = lock->locked;
      if (std::holds_alternative<StartRound>(request)) start();
    }
  }

  /// Shows the seat's game up to `most` more entries.
  void show(Seat seat, std::size_t most = SIZE_MAX) {
    auto& [game, seen] = place(seat);
    if (log.size() - seen > info.log_size) {
      seen = log.size() - info.log_size;
      game->record({Gap{}, now});
    }
    for (; seen < log.size() && most > 0; ++seen, --most) {
      std::optional<Fact> entry = Fact{log[seen].what, now};
      if (tamper) tamper(seat, seen, entry);
      if (entry) game->record(*entry);
    }
    game->update(seen == log.size() ? std::optional(info) : std::nullopt, now);
  }

  /// Lets the games that are online hear and be heard, until nothing more happens.
  void settle() {
    for (int quiet_turns = 0; quiet_turns < 2;) {
      const std::size_t before = log.size();
      for (const auto& member : std::vector(info.members)) {
        if (member.presence != Presence::online || place(member.seat).game == nullptr) continue;
        listen_to(member.seat);
        show(member.seat);
        listen_to(member.seat);
      }
      quiet_turns = log.size() == before ? quiet_turns + 1 : 0;
    }
  }

  void wait(Millis time) {
    now += time;
    settle();
  }

  RoomInfo info;
  std::vector<Fact> log;
  Millis now{1'000'000};
  /// A dishonest relay: it may change or drop the entry with this index, for one seat.
  std::function<void(Seat to, std::size_t index, std::optional<Fact>& entry)> tamper;

 private:
  struct Place {
    RoomGame* game = nullptr;
    std::size_t seen = 0;
  };

  Place& place(Seat seat) { return places_[static_cast<std::size_t>(seat)]; }

  std::vector<Place> places_;
  Random random_;
};

}  // namespace hangar::engine
