// Gives free memory back to the system, which glibc by itself does only for the end of the heap.
#pragma once

#include <cstdint>

#include "server/net/hub.hpp"

namespace hangar::net {

class HeapTrimmer {
 public:
  /// `hub` must have its relay.
  explicit HeapTrimmer(Hub& hub);

 private:
  void look_after(Clock::duration pause);
  void look();

  Hub& hub_;
  Timer timer_{hub_.io};
  std::uint64_t entries_at_last_look_ = 0;
};

}  // namespace hangar::net
