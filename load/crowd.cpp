#include "load/crowd.hpp"

#include <algorithm>
#include <stdexcept>

namespace hangar::load {
namespace {

using namespace std::chrono_literals;
using net::Clock;

/// Fewer than any server's queue of connections to accept.
constexpr std::size_t max_entering = 100;
constexpr int max_quiet_seconds = 30;
constexpr auto pause_between_attempts = 10ms;

Clock::time_point later(Clock::time_point from, Seconds time) {
  return from + std::chrono::duration_cast<Clock::duration>(time);
}

}  // namespace

Crowd::Crowd(const Plan& plan, const MakeDialect& make_dialect) : plan_(plan), rooms_(plan.rooms) {
  for (const std::string& url : plan.servers) servers_.emplace_back(hub_, url, plan.insecure);
  Player::Watcher& watcher = *this;
  for (std::size_t room = 0; room < plan.rooms; ++room) {
    ready_.push_back(room);
    for (std::size_t seat = 0; seat < plan.seats; ++seat) {
      players_.emplace_back(watcher, Place{room, seat, plan.seats, &rooms_[room].invitation},
                            make_dialect);
    }
  }
  tick();
}

Player& Crowd::player_at(std::size_t room, std::size_t seat) {
  return players_[(room * plan_.seats) + seat];
}

void Crowd::connect(Player& player) {
  player.connect(hub_, servers_[(player.place().room + player.place().seat) % servers_.size()]);
}

void Crowd::seat(std::size_t first, std::size_t end) {
  std::size_t next = first * plan_.rooms;
  const std::size_t all = end * plan_.rooms;
  run_until([&] {
    for (; next < std::min(all, seated_ + max_entering); ++next)
      connect(player_at(next % plan_.rooms, next / plan_.rooms));
    return seated_ == all;
  });
}

std::vector<Seconds> Crowd::play_for(Seconds time) {
  const auto end = later(Clock::now(), time);
  const Seconds interval(plan_.rate > 0 ? static_cast<double>(plan_.burst) / plan_.rate : 0);
  auto due = Clock::now();
  run_until([&] {
    const auto now = Clock::now();
    for (; due <= now && now < end && !ready_.empty(); due = later(due, interval)) take_turn();
    if (due > now) wake_at(due);
    return now >= end;
  });
  finish_turns();
  return std::exchange(delays_, {});
}

void Crowd::play_turns(std::size_t turns_per_room) {
  for (std::size_t turn = 0; turn < turns_per_room; ++turn) {
    while (!ready_.empty()) take_turn();
    finish_turns();
  }
}

void Crowd::take_turn() {
  const std::size_t index = ready_.front();
  ready_.pop_front();
  Room& room = rooms_[index];
  room.speaker = plan_.workload == "hall" ? 0 : room.turns++ % plan_.seats;
  room.listeners = plan_.seats - 1;
  room.began = Clock::now();
  Player& speaker = player_at(index, room.speaker);
  for (std::size_t move = 0; move < plan_.burst; ++move)
    speaker.move(data_of_move(++room.moves, plan_.bytes));
  if (plan_.no_echo) speaker.skip_to(room.moves);
}

void Crowd::finish_turns() {
  auto behind = players_.begin();
  run_until([&] {
    while (behind != players_.end() && has_heard_all(*behind, plan_.lazy)) ++behind;
    return behind == players_.end();
  });
}

bool Crowd::has_heard_all(const Player& player, bool echo_may_wait) const {
  const Room& room = rooms_[player.place().room];
  return player.heard() == room.moves || (echo_may_wait && player.place().seat == room.speaker);
}

void Crowd::on_heard(Player& player) {
  quiet_seconds_ = 0;
  Room& room = rooms_[player.place().room];
  if (room.listeners == 0 || player.heard() != room.moves || player.place().seat == room.speaker)
    return;
  --room.listeners;
  if (room.listeners > 0) return;
  delays_.emplace_back(Clock::now() - room.began);
  ready_.push_back(player.place().room);
}

void Crowd::on_seated(Player& /*player*/) {
  quiet_seconds_ = 0;
  ++seated_;
}

void Crowd::on_lost(Player& /*player*/, const std::string& why) {
  if (!expects_losses_) throw std::runtime_error("a connection failed: " + why);
  ++lost_;
}

void Crowd::wait(Seconds time) {
  const auto end = later(Clock::now(), time);
  wake_at(end);
  run_until([&] {
    quiet_seconds_ = 0;
    return Clock::now() >= end;
  });
}

void Crowd::drop_all() {
  expects_losses_ = true;
  for (Player& player : players_) player.drop();
  run_until([&] { return lost_ == players_.size(); });
  seated_ = 0;
}

void Crowd::await_restart() {
  expects_losses_ = true;
  run_until([&] { return lost_ == players_.size(); });
  const auto deadline = Clock::now() + std::chrono::seconds(max_quiet_seconds);
  for (seated_ = 0; seated_ == 0;) {
    wait(pause_between_attempts);
    expects_losses_ = Clock::now() < deadline;
    lost_ = 0;
    connect(players_.front());
    run_until([&] { return seated_ + lost_ > 0; });
  }
}

void Crowd::resume_all() {
  expects_losses_ = false;
  for (std::size_t next = seated_; next < players_.size(); ++next) connect(players_[next]);
  auto behind = players_.begin();
  run_until([&] {
    while (behind != players_.end() && has_heard_all(*behind, false)) ++behind;
    return seated_ == players_.size() && behind == players_.end();
  });
}

void Crowd::run_until(const std::function<bool()>& is_done) {
  for (;;) {
    const bool done = is_done();
    hub_.flush();
    if (done) return;
    hub_.run_ready();
  }
}

void Crowd::wake_at(Clock::time_point time) {
  if (alarm_.expiry() == time) return;
  alarm_.expires_at(time);
  alarm_.async_wait([](net::ErrorCode /*replaced*/) {});
}

void Crowd::tick() {
  if (++quiet_seconds_ > max_quiet_seconds)
    throw std::runtime_error("a move or an answer did not come within 30 seconds");
  ticker_.expires_after(1s);
  ticker_.async_wait([this](net::ErrorCode /*error*/) { tick(); });
}

}  // namespace hangar::load
