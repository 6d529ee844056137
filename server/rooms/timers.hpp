// Wake-up calls in the order of their times. Nothing here reads a clock.
#pragma once

#include <optional>

#include <boost/intrusive/set.hpp>

#include "server/rooms/vocabulary.hpp"

namespace hangar::rooms {

class Timers;

/// Has at most one wake-up call. A deadline that only moves later needs no new call: the sleeper
/// wakes early, looks, and sleeps again. So a message never touches the queue.
class Sleeper {
 public:
  Sleeper(const Sleeper&) = delete;
  Sleeper& operator=(const Sleeper&) = delete;
  virtual ~Sleeper() = default;

 protected:
  /// `timers` must outlive the sleeper.
  explicit Sleeper(Timers& timers) : timers_(timers) {}

  /// Wakes at `uptime`, or sooner if that was asked for before.
  void wake_by(Millis uptime);
  void cancel_wake() { call_.unlink(); }

 private:
  friend class Timers;
  using Call =
      boost::intrusive::set_member_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>,
                                        boost::intrusive::optimize_size<true>>;

  virtual void wake() = 0;
  friend bool operator<(const Sleeper& one, const Sleeper& other) { return one.due_ < other.due_; }

  Timers& timers_;
  Call call_;
  Millis due_{};
};

class Timers {
 public:
  [[nodiscard]] std::optional<Millis> next() const {
    return queue_.empty() ? std::nullopt : std::optional(queue_.begin()->due_);
  }

  /// Wakes every sleeper that is due at `uptime`.
  void run(Millis uptime) {
    while (!queue_.empty() && queue_.begin()->due_ <= uptime) {
      Sleeper& sleeper = *queue_.begin();
      sleeper.cancel_wake();
      sleeper.wake();
    }
  }

 private:
  friend class Sleeper;
  boost::intrusive::multiset<Sleeper,
                             boost::intrusive::member_hook<Sleeper, Sleeper::Call, &Sleeper::call_>,
                             boost::intrusive::constant_time_size<false>>
      queue_;
};

inline void Sleeper::wake_by(Millis uptime) {
  if (call_.is_linked() && due_ <= uptime) return;
  cancel_wake();
  due_ = uptime;
  timers_.queue_.insert(*this);
}

}  // namespace hangar::rooms
