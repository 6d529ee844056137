// Rock, paper, scissors as a room game. Both players commit to a hand, and reveal it only when both
// commitments are in the log, so neither can wait to see the other's.
#pragma once

#include <map>

#include "engine/common/commitment.hpp"
#include "engine/common/random.hpp"
#include "engine/common/room_game.hpp"
#include "engine/common/words.hpp"

namespace example {

using namespace hangar::engine;

enum class Hand : std::uint8_t { rock, paper, scissors };
inline constexpr std::array<std::string_view, 3> hand_names{"rock", "paper", "scissors"};

class RockPaperScissors final : public RoomGame {
 public:
  [[nodiscard]] std::string_view name() const override { return "rock-paper-scissors"; }

  [[nodiscard]] std::optional<std::string> objection(const RoomInfo& room) const override {
    return room.seats == 2 ? std::nullopt : std::optional("This game is for two.");
  }

  // A player's action only makes a note. The note's effect is in `apply`, so it survives a reload.
  void start() { note("start"); }
  void choose(Hand hand) {
    if (round_.round == 0 || has_chosen_) return;
    note("hand",
         sentence(hand_names[static_cast<std::size_t>(hand)], Random::unpredictable().bytes<16>()));
  }

  /// Nothing until both have revealed.
  [[nodiscard]] std::optional<std::string_view> result() const {
    if (cheat_) return cheat_ == seat() ? "caught" : "won, because the other player cheated";
    if (hands_.size() < 2) return std::nullopt;
    int lead = 3;
    for (const auto& [player, hand] : hands_)
      lead += static_cast<int>(hand) * (player == seat() ? 1 : -1);
    return std::array{"drew", "won", "lost"}[static_cast<std::size_t>(lead % 3)];
  }

 private:
  bool apply(const Fact& fact) override {
    if (const auto* started = std::get_if<RoundStarted>(&fact.what);
        started != nullptr && round_.round == 0) {
      round_ = {room_id(), started->round, started->seed};
    }
    if (const auto* own = std::get_if<Note>(&fact.what)) take(*own);
    const auto* posted = std::get_if<Posted>(&fact.what);
    return posted == nullptr || take(*posted);
  }

  void take(const Note& own) {
    if (own.kind == "start") request(StartRound{1});
    if (own.kind == "hand") {
      has_chosen_ = true;
      secret_ = own.value;
      Words words(secret_);
      const auto hand = words.choice<Hand>(hand_names);
      request(Post{sentence("commit", commitment_to(hand, words.array<16>(), seat()))});
    }
    if (own.kind == "reveal") request(Post{sentence("reveal", std::exchange(secret_, {}))});
  }

  bool take(const Posted& posted) {
    Words words(posted.data);
    const std::string_view verb = words.text();
    if (verb == "commit")
      return commitments_.size() < 2 &&
             commitments_.try_emplace(posted.from, words.array<32>()).second;
    if (verb != "reveal" || !commitments_.contains(posted.from) || hands_.contains(posted.from))
      return false;
    const auto hand = words.choice<Hand>(hand_names);
    if (commitment_to(hand, words.array<16>(), posted.from) != commitments_[posted.from])
      cheat_ = posted.from;
    hands_[posted.from] = hand;
    return true;
  }

  void act(const RoomInfo& /*room*/) override {
    if (commitments_.size() == 2 && !secret_.empty()) note("reveal");
  }

  [[nodiscard]] Commitment commitment_to(Hand hand, const Salt& salt, Seat player) const {
    return commit("example/rock-paper-scissors/1", round_, player,
                  Bytes{static_cast<std::uint8_t>(hand)}, salt);
  }

  RoundId round_;
  bool has_chosen_ = false;
  /// This player's hand and salt, until they are revealed.
  std::string secret_;
  std::map<Seat, Commitment> commitments_;
  std::map<Seat, Hand> hands_;
  std::optional<Seat> cheat_;
};

}  // namespace example
