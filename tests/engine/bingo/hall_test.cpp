#include "engine/bingo/hall.hpp"

#include <algorithm>
#include <memory>

#include "engine/common/local_room.hpp"
#include "tests/support/testing.hpp"

namespace hangar::bingo_tests {

using testing::must;

namespace {

using namespace engine;
using namespace engine::bingo;
using Status = HallRound::Status;

struct Evening {
  explicit Evening(std::size_t players = 4, std::uint64_t seed = 1)
      : room(seed, Hall::seats), dice(seed) {
    for (std::size_t seat = 0; seat <= players; ++seat) arrive();
    room.settle();
  }

  Hall& arrive() {
    room.sit(seats.emplace_back(std::make_unique<Hall>(Random(dice.bytes<32>()))).get());
    return *seats.back();
  }

  Hall& host() { return *seats.front(); }
  const HallRound& round_at(std::size_t seat) {
    return seats.at(seat)->rounds().at(seats[seat]->rounds().size() - 1);
  }

  void start() {
    REQUIRE(host().start(Balls::ninety, usual_patterns(Balls::ninety)));
    room.settle();
  }

  void call(int count) {
    for (; count > 0 && host().call(); --count) {
      room.settle();
      for (const auto& seat : seats) seat->claim();
      room.settle();
    }
  }

  void finish() {
    REQUIRE(host().finish());
    room.settle();
  }

  void flood(Seat from) {
    for (int entry = 0; entry < 350; ++entry) room.post(from, "noise");
  }

  void reload(std::size_t index) {
    const Seat seat{static_cast<std::uint32_t>(index)};
    room.listen_to(seat);
    auto reloaded = std::make_unique<Hall>(Random(dice.bytes<32>()));
    reloaded->replay(seats[index]->history());
    room.replace(seat, (seats[index] = std::move(reloaded)).get());
  }

  /// The prizes if every card were claimed at once, worked out without any claim.
  void check_prizes_at(std::size_t seat) {
    const HallRound& round = round_at(seat);
    for (const HallRound::Prize& prize : round.prizes()) {
      HallRound::Prize best{prize.pattern, 100};
      for (const Seat holder : round.terms().seats) {
        const unsigned call =
            must(completed_at(must(round.card_of(holder)), prize.pattern, round.calls()));
        if (call < best.call) best = {prize.pattern, call};
        if (call == best.call) best.winners.push_back(holder);
      }
      REQUIRE(prize == best);
    }
  }

  /// Changes the host's messages on their way to everybody but the host.
  void let_host_lie(const std::function<void(HallMessage&)>& lie) {
    room.tamper = [lie](Seat to, std::size_t, std::optional<Fact>& entry) {
      auto* posted = std::get_if<Posted>(&entry->what);
      if (posted == nullptr || to == host_seat || posted->from != host_seat) return;
      HallMessage message = must(decode_hall_message(posted->data));
      lie(message);
      posted->data = encode(message);
    };
  }

  LocalRoom room;
  Random dice;
  std::vector<std::unique_ptr<Hall>> seats;
};

void play_rough_evening(std::uint64_t seed) {
  Evening evening(5, seed);
  const Seat flooder = evening.room.sit(nullptr);
  evening.start();
  while (evening.host().can_call()) {
    const std::uint32_t index = evening.dice.below(6);
    const unsigned roll = evening.dice.below(8);
    if (roll == 0) evening.flood(flooder);
    if (roll == 1) evening.reload(index);
    if (roll <= 2 && index != 0) evening.room.set_presence(Seat{index}, Presence::away);
    if (roll >= 6) evening.room.set_presence(Seat{index}, Presence::online);
    evening.room.settle();
    evening.call(3);
  }
  for (std::uint32_t seat = 0; seat <= 5; ++seat)
    evening.room.set_presence(Seat{seat}, Presence::online);
  evening.room.settle();
  for (const auto& seat : evening.seats) seat->claim();
  evening.room.settle();
  evening.finish();
  for (std::size_t seat = 0; seat <= 5; ++seat) {
    REQUIRE(name_of(evening.round_at(seat).status()) == "verified");
    REQUIRE(evening.round_at(seat).prizes() == evening.round_at(0).prizes());
    REQUIRE(evening.round_at(seat).calls().size() == 90);
    REQUIRE(evening.round_at(seat).false_claims().empty());
    REQUIRE(evening.seats[seat]->history().size() < 300);
  }
}

}  // namespace

TEST_CASE("in a hall the cards completed first win, ties included, and all verify the calls") {
  Evening evening(25);
  evening.start();
  evening.call(90);
  evening.finish();
  for (std::size_t seat = 0; seat <= 25; ++seat) {
    CHECK(evening.round_at(seat).status() == Status::verified);
    evening.check_prizes_at(seat);
  }
}

TEST_CASE("a late claim beats a quick one if its card was complete sooner, until the reveal") {
  Evening evening(2);
  evening.start();
  while (evening.host().call()) evening.room.settle();
  const auto line_at = [&](std::uint32_t seat) {
    return evening.round_at(0).prizes_with(Seat{seat})[0].call;
  };
  const std::uint32_t sooner = line_at(1) < line_at(2) ? 1 : 2;
  const std::uint32_t later = 3 - sooner;
  REQUIRE(evening.seats[later]->claim());
  evening.room.settle();
  std::uint32_t winner = sooner;
  SUBCASE("before the reveal") {}
  SUBCASE("after it") {
    evening.finish();
    winner = later;
  }
  evening.room.post(Seat{sooner}, encode(Claim{1}));
  evening.room.settle();
  CHECK(evening.round_at(later).prizes()[0].winners == std::vector{Seat{winner}});
}

TEST_CASE("a caller who changes one ball is caught, and the call is named") {
  Evening evening;
  evening.start();
  evening.call(2);
  std::optional<Ball> other;
  for (Ball ball = 1; !other; ++ball) {
    if (std::ranges::count(evening.round_at(0).calls(), ball) == 0) other = ball;
  }
  bool keeps_up_the_lie = false;
  SUBCASE("and tells the truth at the reveal") {}
  SUBCASE("and keeps it up to the end") { keeps_up_the_lie = true; }
  evening.let_host_lie([&](HallMessage& message) {
    if (auto* call = std::get_if<Call>(&message)) call->ball = *other;
    if (auto* state = std::get_if<State>(&message); state != nullptr && keeps_up_the_lie)
      state->calls.at(2) = *other;
  });
  evening.call(1);
  CHECK(evening.round_at(1).status() == Status::playing);
  evening.finish();
  CHECK(evening.round_at(1).status() == Status::cheated);
  CHECK(evening.round_at(1).false_call() == 3);
}

TEST_CASE("a host cannot change the secret, or who holds a card") {
  Evening evening;
  evening.start();
  SUBCASE("the secret") {
    evening.let_host_lie(
        [](HallMessage& message) { std::get<State>(message).secret->secret[0] ^= 1U; });
  }
  SUBCASE("the seats") {
    evening.let_host_lie(
        [](HallMessage& message) { std::get<State>(message).terms.seats.pop_back(); });
  }
  evening.finish();
  CHECK(evening.round_at(1).status() == Status::cheated);
}

TEST_CASE("a false claim is caught, and does not come true when the card does") {
  Evening evening(2);
  evening.start();
  evening.call(4);
  CHECK_FALSE(evening.seats[1]->claim());
  evening.room.post(Seat{1}, encode(Claim{1}));
  while (evening.host().call()) evening.room.settle();
  evening.finish();
  CHECK(evening.round_at(2).false_claims() == std::set{Seat{1}});
  CHECK(evening.round_at(2).prizes()[0].winners.empty());
}

TEST_CASE("rejoining to fish for a card gets none") {
  Evening evening(2);
  evening.start();
  while (evening.host().call()) evening.room.settle();
  evening.room.set_presence(Seat{1}, Presence::left);
  Hall& again = evening.arrive();
  evening.room.settle();
  CHECK_FALSE(evening.round_at(3).card_of(again.seat()));
  evening.room.post(again.seat(), encode(Claim{1}));
  evening.finish();
  CHECK(evening.round_at(2).false_claims() == std::set{again.seat()});
  CHECK(evening.round_at(2).prizes()[0].winners.empty());
}

TEST_CASE("a round that was never revealed is shown as abandoned") {
  Evening evening;
  evening.start();
  evening.call(5);
  SUBCASE("the host starts another") { evening.room.start(); }
  SUBCASE("the host leaves") { evening.room.set_presence(host_seat, Presence::left); }
  evening.room.settle();
  CHECK(evening.round_at(1).status() == Status::abandoned);
}

TEST_CASE("a host is not blamed for a reveal that a player missed") {
  Evening evening;
  evening.start();
  evening.room.set_presence(Seat{1}, Presence::away);
  evening.finish();
  evening.start();
  evening.flood(Seat{2});
  evening.room.settle();
  evening.room.set_presence(Seat{1}, Presence::online);
  evening.room.settle();
  CHECK(evening.seats[1]->rounds().front().status() == Status::unverified);
  CHECK(evening.seats[2]->rounds().front().status() == Status::verified);
  CHECK_FALSE(evening.seats[2]->rounds().front().was_played_out());
}

TEST_CASE("a claim for a line claims nothing that is completed later") {
  Evening evening(1);
  evening.start();
  while (!evening.seats[1]->claim() && evening.host().call()) evening.room.settle();
  while (evening.host().call()) evening.room.settle();
  evening.flood(Seat{1});
  evening.room.settle();
  CHECK(evening.round_at(0).prizes()[0].winners.size() == 1);
  CHECK(evening.round_at(0).prizes()[2].winners.empty());
}

TEST_CASE("whoever comes after a flood catches up, but cannot verify") {
  Evening evening;
  evening.start();
  evening.call(80);
  evening.flood(Seat{1});
  evening.room.settle();
  evening.arrive();
  evening.room.settle();
  CHECK(evening.round_at(5).calls() == evening.round_at(0).calls());
  CHECK_FALSE(evening.round_at(0).prizes()[0].winners.empty());
  CHECK(evening.round_at(5).prizes() == evening.round_at(0).prizes());
  evening.finish();
  CHECK(evening.round_at(5).status() == Status::unverified);
  CHECK(evening.round_at(2).status() == Status::verified);
}

TEST_CASE("a commitment that comes after the start verifies nothing") {
  Evening evening;
  REQUIRE(evening.host().start(Balls::ninety, {Pattern::line}));
  evening.room.listen_to(host_seat);
  evening.room.tamper = [&](Seat to, std::size_t index, std::optional<Fact>& entry) {
    if (to != host_seat && index < 2) entry->what = evening.room.log[1 - index].what;
  };
  evening.room.settle();
  evening.finish();
  CHECK(evening.round_at(1).status() == Status::unverified);
}

TEST_CASE("a claim that was flooded away while the host was offline is made again") {
  Evening evening(1);
  evening.start();
  while (evening.host().call()) evening.room.settle();
  evening.room.set_presence(host_seat, Presence::away);
  REQUIRE(evening.seats[1]->claim());
  evening.room.settle();
  evening.flood(Seat{1});
  evening.room.set_presence(host_seat, Presence::online);
  evening.room.settle();
  CHECK(evening.round_at(0).prizes()[2].winners == std::vector{Seat{1}});
}

TEST_CASE("the host says the state again at least every 100 entries") {
  Evening evening(1);
  evening.start();
  for (int entry = 0; entry < 500; ++entry) {
    evening.room.post(Seat{1}, "noise");
    evening.room.settle();
  }
  int since_state = 0;
  for (const Fact& entry : evening.room.log) {
    const auto* posted = std::get_if<Posted>(&entry.what);
    since_state = posted != nullptr && posted->data.starts_with("state") ? 0 : since_state + 1;
    REQUIRE(since_state < 100);
  }
}

TEST_CASE("all agree after floods, absences and reloads") { play_rough_evening(0); }

TEST_CASE("all agree on 100 more such evenings" * doctest::test_suite("exhaustive")) {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    INFO("seed ", seed);
    play_rough_evening(seed);
  }
}

}  // namespace hangar::bingo_tests
