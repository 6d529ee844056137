#include "engine/planes/bot_player.hpp"

namespace hangar::engine::planes {

bool BotPlayer::act(Match& match) {
  switch (match.phase()) {
    case Phase::lobby: return match.start();
    case Phase::placing: aim_seed_ = random_.bytes<32>(); return match.place(random_fleet(random_));
    case Phase::own_turn: {
      const auto& theirs = match.rounds().back().theirs();
      const auto cell = next_shot(level_, theirs.answered, Random(aim_seed_));
      return cell && match.shoot(*cell);
    }
    case Phase::over: return match.rounds().size() < rounds_ && match.ask_for_rematch();
    default: return match.claim();
  }
}

bool BotPlayer::is_done(const Match& match) const {
  return match.phase() == Phase::over && (match.rounds().size() >= rounds_ || match.is_finished() ||
                                          match.opponent_presence() >= Presence::gone);
}

}  // namespace hangar::engine::planes
