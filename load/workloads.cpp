#include "load/workloads.hpp"

#include <algorithm>
#include <iostream>

#include "load/crowd.hpp"
#include "load/gauges.hpp"

namespace hangar::load {
namespace {

/// For the server to see that sockets have ended.
constexpr Seconds settling_time{0.5};

/// What has been spent since it was made.
struct Meter {
  std::vector<int> pids;
  Seconds cpu_before = cpu_time(pids);
  net::Clock::time_point began = net::Clock::now();

  [[nodiscard]] Seconds cpu() const { return cpu_time(pids) - cpu_before; }
  [[nodiscard]] Seconds time() const { return net::Clock::now() - began; }
};

class Run {
 public:
  Run(const Plan& plan, const MakeDialect& make_dialect)
      : plan_(plan), crowd_(plan, make_dialect) {}

  Figures measure() {
    seat();
    if (plan_.workload == "idle") {
      idle();
    } else if (plan_.workload == "resume") {
      resume();
    } else {
      play();
    }
    return figures_;
  }

 private:
  [[nodiscard]] std::size_t connections() const { return plan_.rooms * plan_.seats; }

  void note(const char* name, auto value) { figures_.emplace_back(name, value); }

  void note_cpu(const char* name, Seconds cpu, std::size_t count) {
    if (!plan_.pids.empty()) note(name, cpu.count() * 1e6 / static_cast<double>(count));
  }

  void note_memory() {
    if (plan_.pids.empty()) return;
    const double bytes = resident_bytes(plan_.pids);
    note("resident_mb", bytes / 1e6);
    note("bytes_per_connection", (bytes - bytes_before_) / static_cast<double>(connections()));
  }

  void seat() {
    note("connections", connections());
    const Meter hosts{plan_.pids};
    crowd_.seat_hosts();
    note_cpu("create_cpu_us", hosts.cpu(), plan_.rooms);
    const Meter guests{plan_.pids};
    crowd_.seat_guests();
    note_cpu("join_cpu_us", guests.cpu(), connections() - plan_.rooms);
  }

  void play() {
    crowd_.play_for(Seconds(plan_.warm_up));
    const Meter server{plan_.pids};
    const Meter own{{getpid()}};
    std::vector<Seconds> delays = crowd_.play_for(Seconds(plan_.seconds));
    const Seconds cpu = server.cpu();
    const std::size_t moves = delays.size() * plan_.burst;
    if (moves == 0) throw std::runtime_error("--seconds is too short for one move");
    note("moves", moves);
    note("moves_per_second", static_cast<double>(moves) / server.time().count());
    note("generator_cpu_share", own.cpu() / own.time());
    note_cpu("move_cpu_us", cpu, moves);
    note_cpu("delivery_cpu_us", cpu, moves * (plan_.seats - (plan_.no_echo ? 1 : 0)));
    std::ranges::sort(delays);
    note("delay_median_ms", delays[delays.size() / 2].count() * 1e3);
    note("delay_p99_ms", delays[delays.size() * 99 / 100].count() * 1e3);
    note("delay_worst_ms", delays.back().count() * 1e3);
    note_memory();
  }

  void idle() {
    crowd_.play_turns(plan_.history * plan_.seats / plan_.burst);
    crowd_.wait(Seconds(plan_.seconds));
    note_memory();
  }

  void resume() {
    crowd_.play_turns(plan_.history / plan_.burst);
    if (plan_.await_restart) {
      std::cerr << "waiting\n";
      crowd_.await_restart();
    } else {
      crowd_.drop_all();
      crowd_.wait(settling_time);
    }
    const Meter server{plan_.await_restart ? std::vector<int>{} : plan_.pids};
    crowd_.resume_all();
    note("resume_seconds", server.time().count());
    if (!plan_.await_restart) note_cpu("resume_cpu_us", server.cpu(), connections());
  }

  const Plan& plan_;
  Crowd crowd_;
  double bytes_before_ = resident_bytes(plan_.pids);
  Figures figures_;
};

}  // namespace

Figures measure(const Plan& plan, const MakeDialect& make_dialect) {
  return Run(plan, make_dialect).measure();
}

}  // namespace hangar::load
