// The journal that keeps rooms until the process ends.
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "server/store/journal.hpp"

namespace hangar::store {

class MemoryJournal final : public Journal {
 public:
  std::vector<CodeClaim> claims() override;
  void append(const Record& record) override;
  void load(const RoomId& room) override;
  void find_idle(Millis latest, std::size_t most) override;
  std::vector<Report> poll() override { return std::exchange(reports_, {}); }
  [[nodiscard]] Usage usage() const override { return {.rooms = rooms_.size(), .bytes = bytes_}; }

 private:
  struct Kept {
    History history;
    /// Its key in `by_age_`. It trails `history.active_at`, so that an append need not reorder.
    Millis listed_at{};
  };

  void forget(const RoomId& room);

  std::unordered_map<RoomId, Kept, RoomIdHash> rooms_;
  std::set<std::pair<Millis, RoomId>> by_age_;
  std::map<RoomCode, CodeClaim> claims_;
  std::uint64_t bytes_ = 0;
  std::vector<Report> reports_;
};

}  // namespace hangar::store
