#include "server/store/database.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "server/store/memory_journal.hpp"
#include "tests/support/testing.hpp"

namespace hangar::testing {
namespace {

using namespace store;

/// Does the same to a database and to the memory journal, which is simple enough to believe.
class Twins {
 public:
  explicit Twins(std::uint32_t seed) : dice_(seed) {}

  void commit_something() {
    Batch batch;
    for (auto left = 1 + (dice_() % 120); left > 0; --left) {
      const auto number = static_cast<std::uint16_t>(dice_() % room_count);
      const RoomId room = id_of(number);
      const std::string bytes =
          mark_of(room) + std::string(dice_() % 50 == 0 ? 5000 : dice_() % 40, 'x');
      Record record{
          .room = room, .version = versions_[room].next(), .active_at = ++now_, .bytes = bytes};
      const RoomCode code{10'000U + number};
      if (record.version == Version{1}) record.claim = {code, room, now_};
      if (record.version == Version{1} || dice_() % 10 == 0) record.kind = Record::Kind::base;
      if (record.version != Version{1} && dice_() % 12 == 0) {
        record.kind = Record::Kind::end;
        record.claim = {code, std::nullopt, now_};
        ended_.push_back(room);
        ++generations_[number];
      }
      versions_[room] = record.version;
      batch.add(record);
      model_.append(record);
    }
    database_->commit(batch);
    model_.poll();
  }

  void step() {
    const auto roll = dice_() % 10;
    if (roll < 4) return commit_something();
    if (roll < 9) return database_->file_slice();
    database_.reset();
    database_.emplace(folder_.path());
  }

  void compare() {
    for (const auto& [room, version] : versions_) {
      model_.load(room);
      const auto expected = std::get<Loaded>(model_.poll().at(0)).history;
      const auto actual = database_->load(room);
      REQUIRE(actual.has_value() == expected.has_value());
      if (!actual || !expected) continue;
      REQUIRE(actual->bytes == expected->bytes);
      REQUIRE(actual->version == expected->version);
      REQUIRE(actual->active_at == expected->active_at);
    }
    REQUIRE(database_->usage().rooms == model_.usage().rooms);
    REQUIRE(std::ranges::equal(
        database_->claims(), model_.claims(), [](const auto& one, const auto& other) {
          return one.code == other.code && one.room == other.room && one.at == other.at;
        }));
  }

  void check_at_rest() {
    while (database_->filing_due()) database_->file_slice();
    model_.find_idle(now_ - Millis(200), SIZE_MAX);
    CHECK(std::ranges::is_permutation(database_->find_idle(now_ - Millis(200), SIZE_MAX),
                                      std::get<Idle>(model_.poll().at(0)).rooms));
    const std::string disk =
        read_text(folder_.path() / "hangar.db") + read_text(folder_.path() / "hangar.db-wal");
    const auto is_on_disk = [&](const RoomId& room) {
      return disk.find(mark_of(room)) != std::string::npos;
    };
    CHECK(std::ranges::count_if(ended_, is_on_disk) == 0);
    CHECK(std::ranges::any_of(versions_, [&](const auto& room) { return is_on_disk(room.first); }));
  }

 private:
  /// More than one slice of filing holds.
  static constexpr std::size_t room_count = 300;

  RoomId id_of(std::uint16_t number) {
    return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8U),
            generations_[number]};
  }

  static std::string mark_of(const RoomId& room) {
    return "<" + std::to_string(room[0] + (256 * room[1])) + "/" + std::to_string(room[2]) + ">";
  }

  std::mt19937 dice_;
  TempFolder folder_;
  std::optional<Database> database_{folder_.path()};
  MemoryJournal model_;
  std::map<RoomId, Version> versions_;
  std::array<std::uint8_t, room_count> generations_{};
  std::vector<RoomId> ended_;
  Millis now_{};
};

void run_twins(std::uint32_t seeds, int steps) {
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    INFO("seed ", seed);
    Twins twins(seed);
    for (int step = 1; step <= steps; ++step) {
      twins.step();
      if (step % 25 == 0) twins.compare();
    }
    twins.check_at_rest();
  }
}

}  // namespace

TEST_CASE("the database keeps what the memory journal keeps, through reopenings in mid-filing") {
  run_twins(2, 100);
}

TEST_CASE("no byte of an ended room is left on the disk after long use" *
          doctest::test_suite("exhaustive")) {
  run_twins(10, 600);
}

}  // namespace hangar::testing
