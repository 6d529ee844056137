#include "server/net/heap_trimmer.hpp"

#include <algorithm>
#include <utility>

#include <malloc.h>

#include "server/rooms/relay.hpp"

namespace hangar::net {
namespace {

constexpr Clock::duration time_between_looks = std::chrono::seconds(2);
/// A trim holds up every room, for a microsecond for each hole in the heap. So a relay that has
/// stored more since the last look is left alone: it will fill its holes again.
constexpr std::uint64_t max_entries_while_quiet = 200;
/// Keeps trimming to a hundredth of the time.
constexpr int pause_per_trimming_time = 100;

}  // namespace

HeapTrimmer::HeapTrimmer(Hub& hub) : hub_(hub) {
  // Left to itself, glibc raises both limits as large blocks come and go, and the store's thread
  // then keeps up to 64 MiB that `malloc_trim` does not reach.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 10);
  look_after(time_between_looks);
}

void HeapTrimmer::look_after(Clock::duration pause) {
  timer_.expires_after(pause);
  timer_.async_wait([this](ErrorCode error) {
    if (!error) look();
  });
}

void HeapTrimmer::look() {
  const auto began = Clock::now();
  const std::uint64_t entries = hub_.relay->census().counters.entries_stored;
  if (entries - std::exchange(entries_at_last_look_, entries) <= max_entries_while_quiet)
    malloc_trim(0);
  look_after(std::max(time_between_looks, pause_per_trimming_time * (Clock::now() - began)));
}

}  // namespace hangar::net
