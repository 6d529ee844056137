#include "protocol/frames.hpp"

#include "protocol/object_writer.hpp"

namespace hangar::protocol {
namespace {

std::string describe_member(ObjectWriter object, const Presence& member) {
  return object.number("seat", member.seat)
      .text("name", member.name)
      .word("state", name_of(member.state))
      .finish();
}

std::string list_members(const std::vector<Presence>& members) {
  std::string list = "[";
  for (const Presence& member : members) {
    if (list.size() > 1) list += ',';
    list += describe_member(ObjectWriter(), member);
  }
  return list + ']';
}

std::string describe_limits(const Limits& limits) {
  return ObjectWriter()
      .number("log_size", limits.log_size)
      .number("max_data_bytes", limits.max_data_bytes)
      .number("presence_timeout_ms", limits.presence_timeout.count())
      .finish();
}

std::string word_or_null(const std::string& word) {
  return word.empty() ? "null" : '"' + word + '"';
}

}  // namespace

std::string encode(const Welcome& welcome) {
  return ObjectWriter("welcome")
      .word("room", welcome.room)
      .raw("code", word_or_null(welcome.code ? std::to_string(welcome.code->value) : ""))
      .word("game", welcome.game)
      .number("seats", welcome.seats)
      .number("seat", welcome.seat)
      .word("token", welcome.token)
      .raw("members", list_members(welcome.members))
      .flag("locked", welcome.locked)
      .number("round", welcome.round)
      .raw("seed", word_or_null(welcome.seed))
      .number("first", welcome.first)
      .number("last", welcome.last)
      .flag("gap", welcome.gap)
      .number("last_id", welcome.last_id)
      .number("retention_ms", welcome.retention.count())
      .number("expires_at_ms", welcome.expires_at.count())
      .raw("limits", describe_limits(welcome.limits))
      .finish();
}

std::string encode(const Message& message) {
  return ObjectWriter("msg")
      .number("seq", message.seq)
      .number("from", message.from)
      .number("id", message.id)
      .text("data", message.data)
      .finish();
}

std::string encode(const Started& started) {
  return ObjectWriter("started")
      .number("seq", started.seq)
      .number("round", started.round)
      .word("seed", started.seed)
      .finish();
}

std::string encode(const Presence& presence) {
  return describe_member(ObjectWriter("presence"), presence);
}

std::string encode(const ChatLine& chat) {
  return ObjectWriter("chat").number("from", chat.from).text("text", chat.text).finish();
}

std::string encode(Locked locked) {
  return ObjectWriter("locked").flag("locked", locked.locked).finish();
}

std::string encode(Closed closed) {
  return ObjectWriter("closed").word("reason", name_of(closed.reason)).finish();
}

std::string encode(const Error& error) {
  ObjectWriter object("error");
  object.word("code", name_of(error.code)).text("message", error.message);
  if (error.id) object.number("id", *error.id);
  if (error.retry_after) object.number("retry_after_ms", error.retry_after->count());
  return object.finish();
}

std::string encode(Pong /*pong*/) { return ObjectWriter("pong").finish(); }

}  // namespace hangar::protocol
