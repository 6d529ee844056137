#include "server/rooms/room.hpp"

#include <algorithm>

namespace hangar::rooms {
namespace {

auto* find_member(auto& members, Seat seat) {
  const auto member = std::ranges::lower_bound(members, seat, {}, &Member::seat);
  return member != members.end() && member->seat == seat ? &*member : nullptr;
}

void apply(RoomState& state, const Snapshot& snapshot) { state = snapshot.room->state; }

void apply(RoomState& state, const Joined& joined) {
  state.members.push_back(joined.member);
  state.next_seat = joined.member.seat.next();
  state.active_at = joined.at;
}

void apply(RoomState& state, const Logged& logged) {
  if (const auto* message = std::get_if<protocol::Message>(logged.entry.get())) {
    if (Member* sender = find_member(state.members, message->from)) sender->last_id = message->id;
  } else {
    const auto& started = std::get<protocol::Started>(*logged.entry);
    state.round = started.round;
    state.seed = started.seed;
  }
  state.last = seq_of(*logged.entry);
  state.active_at = logged.at;
}

void apply(RoomState& state, LockSet lock) { state.locked = lock.locked; }

void apply(RoomState& state, Departed departed) {
  std::erase_if(state.members, [&](const Member& member) { return member.seat == departed.seat; });
  if (departed.seat == protocol::host_seat) state.locked = true;
}

void apply(RoomState& state, Ended /*ended*/) { state.members.clear(); }

void apply(RoomState& state, Attended attended) {
  if (Member* member = find_member(state.members, attended.seat))
    member->attendance = attended.attendance;
}

void apply(RoomState& /*state*/, Checked /*checked*/) {}

void apply(RoomState& state, CodeLost /*lost*/) { state.code.reset(); }

}  // namespace

const Member* RoomState::find(Seat seat) const { return find_member(members, seat); }

Seq seq_of(const Entry& entry) {
  return std::visit([](const auto& kind) { return kind.seq; }, entry);
}

std::string encode(const Entry& entry) {
  return std::visit([](const auto& kind) { return protocol::encode(kind); }, entry);
}

void fold(RoomState& state, const Event& event) {
  std::visit([&](const auto& kind) { rooms::apply(state, kind); }, event);
}

void fold(Room& room, const Event& event, std::size_t log_size) {
  fold(room.state, event);
  if (const auto* snapshot = std::get_if<Snapshot>(&event)) room.log = snapshot->room->log;
  if (const auto* logged = std::get_if<Logged>(&event)) room.log.emplace_back(logged->entry);
  while (room.log.size() > log_size) room.log.take_front();
}

Room fold_all(const std::vector<Event>& events, std::size_t log_size) {
  Room room;
  for (const Event& event : events) fold(room, event, log_size);
  return room;
}

}  // namespace hangar::rooms
