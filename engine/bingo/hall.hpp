// One seat in a bingo hall: the host, who calls, or a player with a card.
//
// Anybody can push the round out of the log. So the host says the whole state again after every
// fifty entries, and after each good claim, and a client that missed something goes on from there.
#pragma once

#include <optional>
#include <vector>

#include "engine/bingo/hall_round.hpp"
#include "engine/common/room_game.hpp"

namespace hangar::engine::bingo {

class Hall final : public RoomGame {
 public:
  static constexpr std::uint64_t seats = 500;

  explicit Hall(Random random = Random::unpredictable()) : random_(random) {}

  [[nodiscard]] std::string_view name() const override { return "bingo"; }
  [[nodiscard]] std::optional<std::string> objection(const RoomInfo& room) const override;

  // What the host does. Each returns false, and does nothing, when it is not the time for it.
  /// Deals a card to everybody who is in the room. `patterns` are some of the balls', in their
  /// order.
  bool start(Balls balls, const std::vector<Pattern>& patterns);
  bool call();
  /// Reveals the order, which ends the claims.
  bool finish();

  /// What a player does.
  bool claim();

  [[nodiscard]] bool can_start() const;
  [[nodiscard]] bool can_call() const;
  [[nodiscard]] bool can_finish() const;
  /// Whether a claim now would win or share a prize.
  [[nodiscard]] bool can_claim() const;

  /// The rounds that this seat has seen. The last is the current one.
  [[nodiscard]] const std::vector<HallRound>& rounds() const { return rounds_; }

 private:
  bool apply(const Fact& fact) override;
  bool take(const RoundStarted& started);
  bool take(const Posted& posted);
  bool take(const Note& note);
  bool hear_host(const HallMessage& message);
  bool hear_claim(Seat from, Claim claim);
  void begin(HallRound round);
  void miss_entries();
  void act(const RoomInfo& room) override;

  [[nodiscard]] HallRound* current(std::uint32_t round);
  [[nodiscard]] const HallRound* hosted() const;
  void post_state();

  /// The host's side of the latest round that it opened.
  struct Hosting {
    Terms terms;
    HostSecret secret;
    std::uint32_t called = 0;
    bool revealed = false;
  };

  Random random_;
  std::vector<HallRound> rounds_;
  /// The last `started` that was seen.
  std::uint32_t round_started_ = 0;
  /// The terms for the round after it, and whether no entry was missed between that start and them.
  std::optional<Terms> offered_;
  bool offered_in_time_ = false;
  unsigned offers_ = 0;
  bool in_step_ = true;
  std::optional<Hosting> hosting_;
  /// The calls that this player had seen at its last claim.
  std::optional<std::size_t> claimed_at_;

  // These are about this run only, and need no place in the history.
  bool claim_in_flight_ = false;
  bool claim_overlooked_ = false;
  bool state_due_ = true;
  bool state_in_flight_ = false;
  unsigned entries_since_state_ = 0;
};

}  // namespace hangar::engine::bingo
