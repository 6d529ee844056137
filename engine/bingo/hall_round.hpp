// One round in a hall, as any client follows and checks it.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "engine/bingo/hall_messages.hpp"

namespace hangar::engine::bingo {

/// The order of the balls, which neither the host nor the relay can choose alone.
std::vector<Ball> order_of(const RoundId& round, Balls balls, const HostSecret& secret);

class HallRound {
 public:
  enum class Status : std::uint8_t {
    playing,
    /// Every call was the one that the host had committed to.
    verified,
    /// This client missed too much to tell: the commitment before the start, the seed, or the end.
    unverified,
    /// The host never revealed, and may have disliked how it was going.
    abandoned,
    cheated,
  };

  struct Prize {
    Pattern pattern = Pattern::line;
    /// The call that completed the winners' cards.
    unsigned call = 0;
    /// Ascending. Several tie.
    std::vector<Seat> winners;

    bool operator==(const Prize&) const = default;
  };

  HallRound(RoundId id, Terms terms, bool committed_in_time);

  // Each returns whether it changed anything.
  bool hear(const Call& call);
  bool hear(const State& state);
  bool hear_claim(Seat from);
  /// Entries were missed, so nothing is judged until the host's next state.
  void fall_behind() { behind_ = missed_some_ = true; }
  /// The seed is the room's, and not only the host's word.
  void confirm_seed() { seed_confirmed_ = true; }
  /// The round will not go on. `seen` is false if this client is the one that went.
  void abandon(bool seen = true);
  void convict(std::optional<unsigned> call = {});

  [[nodiscard]] const RoundId& id() const { return id_; }
  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] Status status() const {
    return status_ == Status::verified && !seed_confirmed_ ? Status::unverified : status_;
  }
  [[nodiscard]] bool is_seed_confirmed() const { return seed_confirmed_; }
  /// Entries were missed, so the winners rest partly on the host's word, though each card is
  /// checked.
  [[nodiscard]] bool has_gap() const { return missed_some_; }
  /// Verified, and played until somebody won. Anything else could hide a second try.
  [[nodiscard]] bool was_played_out() const {
    return status() == Status::verified && !prizes_.front().winners.empty();
  }
  [[nodiscard]] bool is_behind() const { return behind_; }
  [[nodiscard]] const std::vector<Ball>& calls() const { return calls_; }
  [[nodiscard]] const std::vector<Prize>& prizes() const { return prizes_; }
  /// The seats that claimed with no card, or with nothing complete on it.
  [[nodiscard]] const std::set<Seat>& false_claims() const { return false_claims_; }
  /// The first call that is known to be false, counted from 1.
  [[nodiscard]] std::optional<unsigned> false_call() const { return false_call_; }

  [[nodiscard]] std::optional<Card> card_of(Seat seat) const;
  /// The prizes as they would be after a claim from this seat.
  [[nodiscard]] std::vector<Prize> prizes_with(Seat seat) const;

 private:
  void offer(Prize& prize, Seat seat) const;
  void check_against(std::span<const Ball> truth);
  void take_secret(const HostSecret& secret);

  RoundId id_;
  Terms terms_;
  bool committed_in_time_;
  Status status_ = Status::playing;
  std::vector<Ball> calls_;
  std::vector<Prize> prizes_;
  std::set<Seat> false_claims_;
  std::optional<unsigned> false_call_;
  bool behind_ = false;
  bool missed_some_ = false;
  bool seed_confirmed_ = false;
  /// Heard while behind, and judged at the next state.
  std::set<Seat> unjudged_claims_;
};

constexpr std::string_view name_of(HallRound::Status status) {
  return std::array{"playing", "verified", "unverified", "abandoned",
                    "cheated"}[static_cast<std::size_t>(status)];
}

}  // namespace hangar::engine::bingo
