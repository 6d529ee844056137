// What is said in a bingo hall. docs/bingo.md gives the words.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/bingo/card.hpp"
#include "engine/common/commitment.hpp"

namespace hangar::engine::bingo {

/// What the host binds itself to before the round's seed is known.
struct Terms {
  std::uint32_t round = 0;
  Balls balls = Balls::ninety;
  /// The prizes, from the easiest.
  std::vector<Pattern> patterns;
  /// The seats that hold a card, ascending. Whoever joins later waits for the next round.
  std::vector<Seat> seats;
  Commitment commitment{};

  bool operator==(const Terms&) const = default;
};

struct HostSecret {
  Bytes16 secret{};
  Salt salt{};
};

struct Call {
  std::uint32_t round = 0;
  /// From 1.
  std::uint32_t number = 0;
  Ball ball = 0;
};

/// "Bingo!", for whatever the sender's card has completed.
struct Claim {
  std::uint32_t round = 0;
};

/// The whole round, for those who missed some of it. With a secret, it ends the round.
struct State {
  Terms terms;
  std::string seed;
  std::vector<Ball> calls;
  /// For each of the terms' patterns.
  std::vector<std::vector<Seat>> winners;
  std::optional<HostSecret> secret;
};

using HallMessage = std::variant<Terms, Call, Claim, State>;

std::string encode(const HallMessage& message);
std::optional<HallMessage> decode_hall_message(std::string_view data);

/// It covers all the other terms.
Commitment commitment_to(const Terms& terms, const HostSecret& secret, const std::string& room);

}  // namespace hangar::engine::bingo
