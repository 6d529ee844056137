// Wake-up calls in the order of their times. Nothing here reads a clock.
#pragma once

#include <map>
#include <optional>

#include "server/rooms/vocabulary.hpp"

namespace hangar::rooms {

class Sleeper;

class Timers {
 public:
  [[nodiscard]] std::optional<Millis> next() const {
    return queue_.empty() ? std::nullopt : std::optional(queue_.begin()->first);
  }

  /// Wakes every sleeper that is due at `uptime`.
  void run(Millis uptime);

 private:
  friend class Sleeper;
  using Queue = std::multimap<Millis, Sleeper*>;
  Queue queue_;
};

/// Has at most one wake-up call. A deadline that only moves later needs no new call: the sleeper
/// wakes early, looks, and sleeps again. So a message never touches the queue.
class Sleeper {
 public:
  Sleeper(const Sleeper&) = delete;
  Sleeper& operator=(const Sleeper&) = delete;
  virtual ~Sleeper() { cancel_wake(); }

 protected:
  /// `timers` must outlive the sleeper.
  explicit Sleeper(Timers& timers) : queue_(timers.queue_), call_(queue_.end()) {}

  /// Wakes at `uptime`, or sooner if that was asked for before.
  void wake_by(Millis uptime) {
    if (call_ != queue_.end() && call_->first <= uptime) return;
    cancel_wake();
    call_ = queue_.emplace(uptime, this);
  }

  void cancel_wake() {
    if (call_ != queue_.end()) queue_.erase(call_);
    call_ = queue_.end();
  }

 private:
  friend class Timers;
  virtual void wake() = 0;

  Timers::Queue& queue_;
  Timers::Queue::iterator call_;
};

inline void Timers::run(Millis uptime) {
  while (!queue_.empty() && queue_.begin()->first <= uptime) {
    Sleeper& sleeper = *queue_.begin()->second;
    sleeper.cancel_wake();
    sleeper.wake();
  }
}

}  // namespace hangar::rooms
