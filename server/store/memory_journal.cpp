#include "server/store/memory_journal.hpp"

namespace hangar::store {
namespace {

/// About what the containers spend on a room beside its bytes.
constexpr std::uint64_t room_overhead_bytes = 200;

}  // namespace

std::vector<CodeClaim> MemoryJournal::claims() {
  std::vector<CodeClaim> all;
  for (auto [code, claim] : claims_) {
    const auto holder = claim.room ? rooms_.find(*claim.room) : rooms_.end();
    if (holder == rooms_.end()) {
      claim.room.reset();
    } else {
      claim.at = holder->second.history.active_at;
    }
    all.push_back(claim);
  }
  return all;
}

void MemoryJournal::append(const Record& record) {
  const auto [place, is_new] = rooms_.try_emplace(record.room, Kept{.listed_at = record.active_at});
  if (is_new) {
    by_age_.emplace(record.active_at, record.room);
    bytes_ += room_overhead_bytes;
  }
  History& history = place->second.history;
  bytes_ -= history.bytes.size();
  history.extend(record);
  bytes_ += history.bytes.size();

  if (record.kind == Record::Kind::end) forget(record.room);
  if (record.claim) claims_[record.claim->code] = *record.claim;
  reports_.emplace_back(Stored{record.room});
}

void MemoryJournal::forget(const RoomId& room) {
  const Kept kept = std::move(rooms_.extract(room).mapped());
  by_age_.erase({kept.listed_at, room});
  bytes_ -= room_overhead_bytes + kept.history.bytes.size();
}

void MemoryJournal::load(const RoomId& room) {
  Loaded loaded{.room = room};
  if (const auto kept = rooms_.find(room); kept != rooms_.end()) {
    loaded.history = kept->second.history;
  }
  reports_.emplace_back(std::move(loaded));
}

void MemoryJournal::find_idle(Millis latest, std::size_t most) {
  Idle idle;
  auto next = by_age_.begin();
  while (next != by_age_.end() && next->first <= latest && idle.rooms.size() < most) {
    const RoomId room = next->second;
    Kept& kept = rooms_.at(room);
    if (kept.history.active_at <= latest) {
      idle.rooms.push_back(room);
      ++next;
    } else {
      kept.listed_at = kept.history.active_at;
      by_age_.emplace(kept.listed_at, room);
      next = by_age_.erase(next);
    }
  }
  reports_.emplace_back(std::move(idle));
}

}  // namespace hangar::store
