#include "server/rooms/code_book.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace hangar::rooms {
namespace {

/// The bias of 64 bits over at most 90,000 choices is below 2^-47.
std::size_t draw_below(std::size_t bound, const Entropy& entropy) {
  std::array<std::uint8_t, 8> bytes{};
  entropy(bytes);
  return std::bit_cast<std::uint64_t>(bytes) % bound;
}

}  // namespace

CodeBook::CodeBook(std::vector<store::CodeClaim> claims) {
  std::vector<bool> claimed(protocol::highest_code.value + 1);
  std::ranges::sort(claims, {}, [](const auto& claim) { return std::pair(claim.at, claim.code); });
  for (const auto& [code, room, at] : claims) {
    claimed.at(code.value) = true;
    if (room) {
      held_[code.value].room = *room;
      set_empty(code, Millis{});
    } else {
      freed_.push_back({code, at});
    }
  }
  for (RoomCode code = protocol::lowest_code; code <= protocol::highest_code; code = code.next()) {
    if (!claimed[code.value]) fresh_.push_back(code);
  }
}

std::optional<RoomId> CodeBook::find(RoomCode code) const {
  const auto holder = held_.find(code.value);
  return holder == held_.end() ? std::nullopt : std::optional(holder->second.room);
}

std::optional<RoomCode> CodeBook::issue(const RoomId& room, Now now, Millis min_empty,
                                        const Entropy& entropy) {
  const auto code = pick(now, min_empty, entropy);
  if (code) {
    held_[code->value].room = room;
    set_occupied(*code);
  }
  return code;
}

std::optional<RoomCode> CodeBook::pick(Now now, Millis min_empty, const Entropy& entropy) {
  while (!freed_.empty() &&
         (fresh_.empty() || freed_.front().since + store::rest_before_reuse <= now.wall)) {
    fresh_.push_back(freed_.front().code);
    freed_.pop_front();
  }
  if (!fresh_.empty()) {
    std::swap(fresh_[draw_below(fresh_.size(), entropy)], fresh_.back());
    const RoomCode code = fresh_.back();
    fresh_.pop_back();
    return code;
  }
  if (!empty_.empty() && empty_.front().since + min_empty <= now.uptime) return empty_.front().code;
  return std::nullopt;
}

void CodeBook::release(RoomCode code, Millis wall) {
  set_occupied(code);
  held_.erase(code.value);
  freed_.push_back({code, wall});
}

void CodeBook::set_occupied(RoomCode code) {
  if (const auto place = std::exchange(held_.at(code.value).empty, std::nullopt)) {
    empty_.erase(*place);
  }
}

void CodeBook::set_empty(RoomCode code, Millis uptime) {
  Holder& holder = held_.at(code.value);
  if (!holder.empty) holder.empty = empty_.insert(empty_.end(), {code, uptime});
}

}  // namespace hangar::rooms
