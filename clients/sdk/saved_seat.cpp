#include "clients/sdk/saved_seat.hpp"

#include <array>

#include "clients/sdk/game_json.hpp"
#include "clients/sdk/save_format.hpp"

namespace hangar::sdk {
namespace {

using engine::Fact;

/// Covers this file's layout, and the notes that each game keeps in its history.
constexpr SaveFormat seat_format{"hangar-seat", 1};

constexpr std::array<std::string_view, 4> unseating_names{"left", "kicked", "closed", "lost"};

Object describe(const engine::Seated& seated) {
  return {{"fact", "seated"}, {"room", seated.room}, {"seat", seated.seat}};
}

Object describe(const engine::RoundStarted& started) {
  return {{"fact", "started"}, {"round", started.round}, {"seed", started.seed}};
}

Object describe(const engine::Posted& posted) {
  return {{"fact", "posted"}, {"from", posted.from}, {"data", posted.data}};
}

Object describe(engine::Gap /*gap*/) { return {{"fact", "gap"}}; }

Object describe(engine::Unseated unseated) {
  return {{"fact", "unseated"}, {"why", unseating_names[static_cast<std::size_t>(unseated.why)]}};
}

Object describe(const engine::Note& note) {
  return {{"fact", "note"}, {"kind", note.kind}, {"value", note.value}};
}

Fact read_fact(const JsonView& in) {
  const std::string kind = in["fact"].string();
  Fact fact{.at = in["at"].millis()};
  if (kind == "seated") {
    fact.what = engine::Seated{in["room"].string(), engine::Seat{in["seat"].small_number()}};
  } else if (kind == "started") {
    fact.what = engine::RoundStarted{in["round"].small_number(), in["seed"].string()};
  } else if (kind == "posted") {
    fact.what = engine::Posted{engine::Seat{in["from"].small_number()}, in["data"].string()};
  } else if (kind == "note") {
    fact.what = engine::Note{in["kind"].string(), in["value"].string()};
  } else if (kind == "unseated") {
    fact.what = engine::Unseated{read_choice<engine::Unseated::Why>(in["why"], unseating_names)};
  } else {
    in["fact"].require(kind == "gap", "a kind of fact");
    fact.what = engine::Gap{};
  }
  return fact;
}

protocol::Command read_command(const JsonView& in) {
  auto decoded = protocol::decode_command(in.string());
  auto* command = std::get_if<protocol::Command>(&decoded);
  in.require(command != nullptr, "a command of the protocol");
  return command != nullptr ? std::move(*command) : protocol::Ping{};
}

SavedSeat read_seat(const JsonView& in) {
  SavedSeat seat{.game = in["game"].string(),
                 .server = in["server"].string(),
                 .memory = {.entrance = read_command(in["entrance"]),
                            .token = in["token"].string(),
                            .cursor = {in["cursor"].number()},
                            .last_id = {in["last_id"].number()}},
                 .expires_at = in["expires_at"].millis(),
                 .refused = in["refused"].flag()};
  if (in["closed"].is_present()) {
    seat.closed = protocol::named<protocol::CloseReason>(in["closed"].string());
    in["closed"].require(seat.closed.has_value(), "a reason");
  }
  for (const JsonView& item : in["outbox"].items())
    seat.memory.outbox.push_back(read_command(item));
  for (const JsonView& item : in["history"].items()) seat.history.push_back(read_fact(item));
  return seat;
}

}  // namespace

std::string to_json(const SavedSeat& seat) {
  Object outbox = Object::array();
  for (const protocol::Command& command : seat.memory.outbox) outbox.push_back(encode(command));
  Object history = Object::array();
  for (const Fact& fact : seat.history) {
    history.push_back(std::visit([](const auto& what) { return describe(what); }, fact.what));
    history.back()["at"] = fact.at.count();
  }
  return seat_format.write({{"game", seat.game},
                            {"server", seat.server},
                            {"entrance", encode(seat.memory.entrance)},
                            {"token", seat.memory.token},
                            {"cursor", seat.memory.cursor.value},
                            {"last_id", seat.memory.last_id.value},
                            {"expires_at", seat.expires_at.count()},
                            {"closed", seat.closed ? Object(name_of(*seat.closed)) : Object()},
                            {"refused", seat.refused},
                            {"outbox", std::move(outbox)},
                            {"history", std::move(history)}});
}

std::variant<SavedSeat, std::string> parse_saved_seat(std::string_view text) {
  return seat_format.parse(text, read_seat);
}

}  // namespace hangar::sdk
