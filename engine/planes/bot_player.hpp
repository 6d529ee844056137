// Makes a player's decisions in a match, with a bot's shots.
#pragma once

#include "engine/planes/bots.hpp"
#include "engine/planes/match.hpp"

namespace hangar::engine::planes {

class BotPlayer {
 public:
  /// It asks for rematches until the room has seen `rounds` rounds. `random` places its fleets.
  BotPlayer(Level level, std::size_t rounds, Random random)
      : level_(level), rounds_(rounds), random_(random) {}

  /// Does the next thing, if there is one to do.
  bool act(Match& match);
  /// Whether there will be nothing more to do.
  [[nodiscard]] bool is_done(const Match& match) const;

 private:
  Level level_;
  std::size_t rounds_;
  Random random_;
  Bytes32 aim_seed_ = random_.bytes<32>();
};

}  // namespace hangar::engine::planes
