// All the players of a run, and the loop that moves them. Each call returns when its work is done,
// and throws if a player loses its connection, hears a wrong move, or waits half a minute for one.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "load/plan.hpp"
#include "load/player.hpp"

namespace hangar::load {

using Seconds = std::chrono::duration<double>;

class Crowd final : private Player::Watcher {
 public:
  /// `plan` must outlive the crowd.
  Crowd(const Plan& plan, const MakeDialect& make_dialect);

  void seat_hosts() { seat(0, 1); }
  void seat_guests() { seat(1, plan_.seats); }

  /// Returns the delay of each turn, from its first move's sending until the last listener has
  /// heard them all.
  std::vector<Seconds> play_for(Seconds time);
  void play_turns(std::size_t turns_per_room);
  void wait(Seconds time);

  void drop_all();
  /// Until the server has dropped everybody, and lets the first player back in.
  void await_restart();
  /// Everybody who has no seat, at once, up to the end of the replays.
  void resume_all();

 private:
  struct Room {
    std::string invitation;
    std::uint64_t moves = 0;
    std::size_t turns = 0;
    std::size_t speaker = 0;
    /// Those who have not heard the whole turn.
    std::size_t listeners = 0;
    net::Clock::time_point began;
  };

  void on_heard(Player& player) override;
  void on_seated(Player& player) override;
  void on_lost(Player& player, const std::string& why) override;

  Player& player_at(std::size_t room, std::size_t seat);
  void connect(Player& player);
  void seat(std::size_t first, std::size_t end);
  void take_turn();
  void finish_turns();
  [[nodiscard]] bool has_heard_all(const Player& player, bool echo_may_wait) const;
  /// `is_done` is asked before each turn of the loop, and may start more work.
  void run_until(const std::function<bool()>& is_done);
  void wake_at(net::Clock::time_point time);
  void tick();

  const Plan& plan_;
  config::Settings settings_;
  net::Hub hub_{.settings = settings_};
  net::Timer alarm_{hub_.io};
  net::Timer ticker_{hub_.io};
  std::vector<Server> servers_;
  std::vector<Room> rooms_;
  std::deque<Player> players_;

  /// The rooms that have no turn under way, longest first.
  std::deque<std::size_t> ready_;
  std::vector<Seconds> delays_;
  std::size_t seated_ = 0;
  std::size_t lost_ = 0;
  bool expects_losses_ = false;
  int quiet_seconds_ = 0;
};

}  // namespace hangar::load
