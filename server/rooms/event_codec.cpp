#include "server/rooms/event_codec.hpp"

#include <concepts>
#include <utility>

#include "server/store/bytes.hpp"

namespace hangar::rooms {
namespace {

using store::ByteReader;
using store::ByteWriter;

/// `Type`, const for the writer and not for the reader.
template <class Value, class Type>
concept Either = std::same_as<std::remove_const_t<Value>, Type>;

// The parts that are read and written in different ways.
void lay_out(ByteWriter& bytes, const EntryPtr& entry);
void lay_out(ByteReader& bytes, EntryPtr& entry);
void lay_out(ByteWriter& bytes, const Snapshot& snapshot);
void lay_out(ByteReader& bytes, Snapshot& snapshot);

void lay_out(auto& bytes, Either<Member> auto& member) {
  bytes(member.seat, member.name, member.token_hash, member.retry_hash, member.last_id);
}

void lay_out(auto& bytes, Either<RoomState> auto& state) {
  bytes(state.game, state.seats, state.next_seat, state.locked, state.round, state.seed, state.last,
        state.active_at);
}

void lay_out(auto& bytes, Either<protocol::Message> auto& message) {
  bytes(message.seq, message.from, message.id, message.data);
}

void lay_out(auto& bytes, Either<protocol::Started> auto& started) {
  bytes(started.seq, started.round, started.seed);
}

void lay_out(auto& bytes, Either<Joined> auto& joined) {
  lay_out(bytes, joined.member);
  bytes(joined.at);
}

void lay_out(auto& bytes, Either<Logged> auto& logged) {
  lay_out(bytes, logged.entry);
  bytes(logged.at);
}

void lay_out(auto& bytes, Either<LockSet> auto& lock) { bytes(lock.locked); }
void lay_out(auto& bytes, Either<Departed> auto& departed) {
  bytes(departed.seat, departed.reason);
}
void lay_out(auto& bytes, Either<Ended> auto& ended) { bytes(ended.reason); }

void lay_out(auto& bytes, Either<Attended> auto& attended) {
  bytes(attended.seat, attended.attendance.relay, attended.attendance.heard_at);
}
void lay_out(auto& /*bytes*/, Either<Checked> auto& /*checked*/) {}
void lay_out(auto& /*bytes*/, Either<CodeLost> auto& /*lost*/) {}

template <class Variant>
void write_tagged(ByteWriter& bytes, const Variant& variant) {
  bytes(variant.index());
  std::visit([&](const auto& kind) { lay_out(bytes, kind); }, variant);
}

template <class Variant, std::size_t Index = 0>
Variant read_alternative(ByteReader& bytes, std::size_t tag) {
  if constexpr (Index == std::variant_size_v<Variant>) {
    throw store::DamagedBytes();
  } else {
    if (tag != Index) return read_alternative<Variant, Index + 1>(bytes, tag);
    std::variant_alternative_t<Index, Variant> kind;
    lay_out(bytes, kind);
    return kind;
  }
}

template <class Variant>
Variant read_tagged(ByteReader& bytes) {
  return read_alternative<Variant>(bytes, bytes.next<std::size_t>());
}

void write_list(ByteWriter& bytes, const auto& items) {
  bytes(items.size());
  for (const auto& item : items) lay_out(bytes, item);
}

void read_list(ByteReader& bytes, auto& items) {
  for (auto left = bytes.next<std::size_t>(); left > 0; --left)
    lay_out(bytes, items.emplace_back());
}

void lay_out(ByteWriter& bytes, const EntryPtr& entry) { write_tagged(bytes, *entry); }

void lay_out(ByteReader& bytes, EntryPtr& entry) {
  entry = std::make_shared<const Entry>(read_tagged<Entry>(bytes));
}

void lay_out(ByteWriter& bytes, const Snapshot& snapshot) {
  const auto& [state, log] = *snapshot.room;
  lay_out(bytes, state);
  bytes(state.code.value_or(RoomCode{}));
  write_list(bytes, state.members);
  write_list(bytes, log);
  for (const Member& member : state.members) {
    const auto [relay, heard_at] = member.attendance;
    if (relay != RelayId{} || heard_at != Millis{})
      write_tagged(bytes, Event(Attended{member.seat, member.attendance}));
  }
}

void lay_out(ByteReader& bytes, Snapshot& snapshot) {
  Room room;
  lay_out(bytes, room.state);
  if (const auto code = bytes.next<RoomCode>(); code != RoomCode{}) room.state.code = code;
  read_list(bytes, room.state.members);
  read_list(bytes, room.log);
  snapshot.room = std::make_shared<const Room>(std::move(room));
}

}  // namespace

void write_event(const Event& event, std::string& bytes) {
  ByteWriter writer(bytes);
  write_tagged(writer, event);
}

std::vector<Event> read_events(std::string_view bytes) {
  std::vector<Event> events;
  for (ByteReader reader(bytes); !reader.done();) events.push_back(read_tagged<Event>(reader));
  return events;
}

std::vector<Event> read_history(std::string_view bytes) {
  std::vector<Event> events = read_events(bytes);
  if (events.empty() || !std::holds_alternative<Snapshot>(events.front())) {
    throw store::DamagedBytes();
  }
  return events;
}

std::uint64_t largest_snapshot_bytes(const config::Settings& settings) {
  // The numbers of an entry, or a `started` whole; and a member with its name and attendance.
  constexpr std::uint64_t entry_bytes = 64;
  constexpr std::uint64_t member_bytes = 160;
  return (settings.rooms.log_size * (entry_bytes + settings.limits.max_data_bytes)) +
         (settings.rooms.max_seats * member_bytes);
}

}  // namespace hangar::rooms
