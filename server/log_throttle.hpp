#pragma once

#include <chrono>

namespace hangar {

/// Guards a log line that a client or a failing disk could set off without end.
class LogThrottle {
 public:
  explicit LogThrottle(unsigned lines = 1) : lines_(lines) {}

  /// True at most `lines` times in ten seconds.
  bool admits() {
    if (const auto now = std::chrono::steady_clock::now(); now >= next_) {
      next_ = now + std::chrono::seconds(10);
      admitted_ = 0;
    }
    if (admitted_ == lines_) return false;
    ++admitted_;
    return true;
  }

 private:
  unsigned lines_;
  unsigned admitted_ = 0;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace hangar
