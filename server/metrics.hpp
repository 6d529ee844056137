// What /metrics shows. For the I/O thread only.
#pragma once

#include <chrono>
#include <string>

#include <prometheus/histogram.h>

#include "server/rooms/relay.hpp"

namespace hangar {

class Metrics {
 public:
  Metrics();

  void observe_commit(std::chrono::nanoseconds took, bool stored);

  /// In Prometheus's text format.
  [[nodiscard]] std::string render(const rooms::Census& census,
                                   const config::Settings& settings) const;

 private:
  prometheus::Histogram commit_seconds_;
  std::uint64_t failed_commits_ = 0;
};

}  // namespace hangar
