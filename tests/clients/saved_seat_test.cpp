#include "clients/sdk/saved_seat.hpp"

#include "tests/engine/planes/tables.hpp"

namespace hangar::testing {

TEST_CASE("a match saved in format 1 opens whole") {
  const std::string text = read_text(in_source("tests/fixtures/planes-format-1.json"));
  const auto seat = std::get<sdk::SavedSeat>(sdk::parse_saved_seat(text));
  Match match;
  match.replay(seat.history);
  REQUIRE(match.rounds().size() == 2);
  for (const Round& round : match.rounds()) {
    CHECK(must(round.referee().verdict()).verified);
    CHECK(round.is_protected_by_link());
  }
  CHECK(match.score().won == 2);
}

TEST_CASE("a saved seat reads back as it was written") {
  HonestTable table;
  table.play([&] { return table.guest.phase() == Phase::own_turn; });
  sdk::SavedSeat seat{
      .game = "planes",
      .server = "ws://host/ws",
      .memory = {protocol::Join{protocol::RoomCode{48'271}, "Dan", "0123456789abcdef"},
                 "token",
                 {4},
                 {2},
                 {protocol::Send{{2}, "data", true}, protocol::Leave{}}},
      .history = table.guest.history()};
  seat.history.push_back({Gap{}});
  seat.history.push_back({Unseated{Unseated::Why::kicked}});
  const std::string text = to_json(seat);
  const auto read = std::get<sdk::SavedSeat>(sdk::parse_saved_seat(text));
  CHECK(to_json(read) == text);
  CHECK(read.memory.outbox.size() == 2);
  CHECK(read.history.size() == seat.history.size());
  CHECK(
      std::holds_alternative<std::string>(sdk::parse_saved_seat(text.substr(0, text.size() / 2))));
}

}  // namespace hangar::testing
