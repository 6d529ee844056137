#include "server/rooms/code_book.hpp"

#include <set>

#include "tests/support/relay_parts.hpp"
#include "tests/support/testing.hpp"

namespace hangar::testing {
namespace {

using namespace std::chrono_literals;
using rooms::Millis;
using rooms::RoomCode;

/// A book in which only the last `free` codes were never issued.
struct Book {
  explicit Book(std::uint32_t free) : codes(claims(free)) {
    for (RoomCode code{10'000}; code.value < 100'000 - free; code = code.next())
      codes.set_occupied(code);
  }

  static std::vector<store::CodeClaim> claims(std::uint32_t free) {
    std::vector<store::CodeClaim> all;
    for (RoomCode code{10'000}; code.value < 100'000 - free; code = code.next()) {
      all.push_back({code, rooms::RoomId{}});
    }
    return all;
  }

  std::optional<RoomCode> issue(Millis time) {
    return codes.issue({1}, {time, time}, 90s, entropy);
  }

  rooms::CodeBook codes;
  rooms::Entropy entropy = seeded_entropy(1);
};

}  // namespace

TEST_CASE("each of the 90,000 codes is issued once, in no order, and then none is") {
  Book book(90'000);
  std::set<RoomCode> issued;
  int rises = 0;
  RoomCode previous;
  while (const auto code = book.issue(0s)) {
    rises += std::exchange(previous, *code) < *code ? 1 : 0;
    REQUIRE(issued.insert(*code).second);
  }
  CHECK(issued.size() == 90'000);
  CHECK(*issued.begin() == RoomCode{10'000});
  CHECK(*issued.rbegin() == RoomCode{99'999});
  CHECK(std::abs(rises - 45'000) < 500);
}

TEST_CASE("a freed code rests for an hour, unless no other is free") {
  Book book(50);
  book.codes.release({10'001}, 0s);
  book.codes.release({10'000}, 1s);
  CHECK_FALSE(book.codes.find({10'001}));
  for (int i = 0; i < 50; ++i) REQUIRE(must(book.issue(59min)) > RoomCode{10'001});
  CHECK(book.issue(59min) == RoomCode{10'001});
  CHECK(book.issue(59min) == RoomCode{10'000});
}

TEST_CASE("with none free, the code of the room that has been empty longest is taken") {
  Book book(0);
  book.codes.set_empty({20'000}, 1s);
  book.codes.set_empty({30'000}, 2s);
  book.codes.set_empty({40'000}, 3s);
  book.codes.set_occupied({20'000});
  CHECK_FALSE(book.issue(91s));
  CHECK(book.issue(100s) == RoomCode{30'000});
  CHECK(book.codes.find({30'000}) == rooms::RoomId{1});
  CHECK(book.issue(100s) == RoomCode{40'000});
  CHECK_FALSE(book.issue(100s));
}

}  // namespace hangar::testing
