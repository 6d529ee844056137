// Which of a cluster's other relays are alive, by their beats. It decides nothing but presence: the
// members at a relay that falls silent are away from then on.
#pragma once

#include <map>
#include <utility>

#include "server/rooms/vocabulary.hpp"
#include "server/store/cluster.hpp"

namespace hangar::rooms {

class Roster {
 public:
  [[nodiscard]] bool is_alive(RelayId relay) const {
    const auto known = relays_.find(relay);
    return known != relays_.end() && known->second.is_alive;
  }

  /// In uptime. One that was never heard counts as heard at our own start.
  [[nodiscard]] Millis heard_at(RelayId relay) const {
    const auto known = relays_.find(relay);
    return known != relays_.end() ? known->second.heard_at : Millis{};
  }

  void hear(const store::Beat& beat, Millis uptime) {
    Sign& sign = relays_[beat.relay];
    changed_ |= sign.is_alive == beat.is_last;
    sign = {.heard_at = uptime, .is_alive = !beat.is_last};
  }

  /// While this relay does not hear even itself, the others' silence says nothing of them.
  void hear_self(RelayId self, Millis uptime) {
    for (auto& [relay, sign] : relays_) ++sign.missed_beats;
    // For the seats that it leaves behind under this id, should it have to take another.
    relays_[self] = {.heard_at = uptime};
  }

  /// Whether a relay has come or died since the last call. A dead one is remembered for `memory`.
  bool review(Millis uptime, Millis memory) {
    for (auto& [relay, sign] : relays_) {
      if (uptime - sign.heard_at >= longest_silence && sign.missed_beats >= min_missed_beats)
        changed_ |= std::exchange(sign.is_alive, false);
    }
    std::erase_if(relays_, [&](const auto& known) {
      return !known.second.is_alive && uptime - known.second.heard_at > longest_silence + memory;
    });
    return std::exchange(changed_, false);
  }

 private:
  /// A relay that moves to another NATS server misses some beats.
  static constexpr Millis longest_silence = 8 * store::Cluster::beat_interval;

  static constexpr unsigned min_missed_beats = 4;

  struct Sign {
    Millis heard_at{};
    bool is_alive = false;
    unsigned missed_beats = 0;
  };

  std::map<RelayId, Sign> relays_;
  bool changed_ = false;
};

}  // namespace hangar::rooms
