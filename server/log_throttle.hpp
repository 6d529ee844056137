#pragma once

#include <chrono>

namespace hangar {

/// Guards a log line that a client or a failing disk could set off without end.
class LogThrottle {
 public:
  /// True at most once in ten seconds.
  bool admits() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return false;
    next_ = now + std::chrono::seconds(10);
    return true;
  }

 private:
  std::chrono::steady_clock::time_point next_;
};

}  // namespace hangar
