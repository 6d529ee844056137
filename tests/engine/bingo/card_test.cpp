#include "engine/bingo/card.hpp"

#include <algorithm>
#include <map>

#include "engine/bingo/planner.hpp"
#include "tests/support/testing.hpp"
#include "tests/support/uniformity.hpp"

namespace hangar::bingo_tests {

using testing::check_uniform;

namespace {

using namespace engine::bingo;
using engine::Random;

std::vector<Ball> column_of(const Card& card, std::size_t column) {
  std::vector<Ball> numbers;
  for (std::size_t row = 0; row < card.rows(); ++row) {
    if (card.row(row)[column] != 0) numbers.push_back(card.row(row)[column]);
  }
  return numbers;
}

}  // namespace

TEST_CASE("each ball is as likely in each place of a shuffle from consecutive seeds" *
          doctest::test_suite("exhaustive")) {
  for (const Balls balls : {Balls::seventy_five, Balls::ninety, Balls::ninety_nine}) {
    const std::size_t count = count_of(balls);
    std::vector<std::vector<int>> by_place(count, std::vector<int>(count));
    for (std::uint64_t seed = 0; seed < 20'000; ++seed) {
      Random random(seed);
      const std::vector<Ball> order = shuffle(balls, random);
      REQUIRE((order.size() == count && are_distinct(order, balls)));
      for (std::size_t place = 0; place < count; ++place) ++by_place[place][order[place] - 1];
    }
    for (const std::vector<int>& counts : by_place) check_uniform(counts);
  }
}

TEST_CASE("every order of five things is as likely as another") {
  std::map<std::array<int, 5>, int> seen;
  for (std::uint64_t seed = 0; seed < 6000; ++seed) {
    std::array items{0, 1, 2, 3, 4};
    Random(seed).shuffle(std::span<int>(items), items.size());
    ++seen[items];
  }
  std::vector<int> counts;
  counts.reserve(seen.size());
  for (const auto& [order, count] : seen) counts.push_back(count);
  CHECK(counts.size() == 120);
  check_uniform(counts);
}

TEST_CASE("a caller walks all the balls once, in a new order each game") {
  Caller caller = Caller::fresh(Balls::ninety_nine);
  while (const auto ball = caller.call()) CHECK(caller.calls().back() == *ball);
  CHECK(caller.calls().size() == 99);
  CHECK(are_distinct(caller.calls(), Balls::ninety_nine));
  CHECK(Caller::fresh(Balls::ninety_nine).order != caller.order);
  CHECK(name_of(15, Balls::seventy_five) == "B 15");
  CHECK(name_of(61, Balls::seventy_five) == "O 61");
}

TEST_CASE("a 75-ball card has a free centre, and each number of a column as often in each row") {
  std::vector<std::vector<int>> by_cell(25, std::vector<int>(15));
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    Card card = random_card(Balls::seventy_five, random);
    REQUIRE((card.cells.size() == 25 && card.cells[12] == 0));
    for (std::size_t cell = 0; cell < 25; ++cell) {
      if (cell != 12) ++by_cell[cell].at(card.cells[cell] - 1 - (15 * (cell % 5)));
    }
    std::erase(card.cells, 0);
    REQUIRE(are_distinct(card.cells, Balls::seventy_five));
  }
  by_cell.erase(by_cell.begin() + 12);
  for (const std::vector<int>& counts : by_cell) check_uniform(counts);
}

TEST_CASE(
    "a 90-ball ticket has five numbers a row, in ascending columns, with no cell or number "
    "favoured") {
  std::vector<int> by_cell(27);
  std::vector<std::vector<int>> by_number(9, std::vector<int>(10));
  by_number.front().resize(9);
  by_number.back().resize(11);
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    const Card ticket = random_card(Balls::ninety, random);
    for (std::size_t row = 0; row < 3; ++row) REQUIRE(std::ranges::count(ticket.row(row), 0) == 4);
    for (std::size_t cell = 0; cell < 27; ++cell)
      by_cell[cell] += ticket.cells.at(cell) != 0 ? 1 : 0;
    for (std::size_t column = 0; column < 9; ++column) {
      const std::vector<Ball> numbers = column_of(ticket, column);
      REQUIRE((!numbers.empty() &&
               std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end()));
      for (const Ball number : numbers)
        ++by_number[column].at(number - std::max<std::size_t>(10 * column, 1));
    }
  }
  check_uniform(by_cell);
  for (const std::vector<int>& counts : by_number) check_uniform(counts);
}

TEST_CASE("patterns are complete at the call of their last number") {
  const Card card = numbered_card(Balls::seventy_five, 1, 1);
  CHECK(ways_to_win(card, Pattern::line).size() == 12);
  const std::vector<Ball> diagonal{card.cells[4],  card.cells[1],  card.cells[8],
                                   card.cells[16], card.cells[20], card.cells[2]};
  CHECK(completed_at(card, Pattern::line, diagonal) == 5);
  CHECK_FALSE(completed_at(card, Pattern::full, diagonal));

  const Card ticket = numbered_card(Balls::ninety, 1, 1);
  std::vector<Ball> by_rows(ticket.cells.rbegin(), ticket.cells.rend());
  std::erase(by_rows, 0);
  CHECK(completed_at(ticket, Pattern::line, by_rows) == 5);
  CHECK(completed_at(ticket, Pattern::two_lines, by_rows) == 10);
  CHECK(completed_at(ticket, Pattern::full, by_rows) == 15);
}

TEST_CASE("one ticket takes the known averages") {
  for (const auto& [balls, numbers] :
       {std::pair(90U, 5U), {90U, 15U}, {75U, 24U}, {99U, 1U}, {75U, 75U}}) {
    CHECK(expected_calls(balls, numbers, 1) ==
          doctest::Approx(numbers * (balls + 1.0) / (numbers + 1)).epsilon(1e-12));
  }
  CHECK(std::round(expected_calls(90, 5, 1)) == 76);
  CHECK(std::round(expected_calls(Balls::ninety, Pattern::line, 1)) == 65);
  CHECK(std::round(expected_calls(Balls::ninety, Pattern::full, 1)) == 85);
  CHECK(std::round(expected_calls(Balls::seventy_five, Pattern::full, 1)) == 73);
  CHECK(expected_calls(90, 15, std::uint64_t{1} << 52U) < 18);
}

TEST_CASE("the planner is within a call of games played with real cards" *
          doctest::test_suite("exhaustive")) {
  constexpr int games = 2000;
  Random random(1);
  for (const Balls balls : {Balls::seventy_five, Balls::ninety}) {
    for (const Pattern pattern : patterns_of(balls)) {
      for (const unsigned tickets : {1U, 20U}) {
        double total = 0;
        for (int game = 0; game < games; ++game) {
          const std::vector<Ball> order = shuffle(balls, random);
          unsigned first = 99;
          for (unsigned ticket = 0; ticket < tickets; ++ticket)
            first = std::min(first, *completed_at(random_card(balls, random), pattern, order));
          total += first;
        }
        INFO(count_of(balls), " balls, ", tickets, " tickets, ", std::string(name_of(pattern)));
        CHECK(std::abs((total / games) - expected_calls(balls, pattern, tickets)) < 1);
      }
    }
  }
}

}  // namespace hangar::bingo_tests
