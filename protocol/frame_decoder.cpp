#include "protocol/frames.hpp"
#include "protocol/json_view.hpp"
#include "protocol/text.hpp"

namespace hangar::protocol {
namespace {

template <class Enum>
Enum read_enum(const JsonView& in) {
  const auto value = named<Enum>(in.string());
  in.require(value.has_value(), "a known word");
  return value.value_or(Enum{});
}

/// A relay is not trusted with a player's screen.
std::string read_text(const JsonView& in) { return made_plain(in.string()); }

Presence read_presence(const JsonView& in) {
  return {{in["seat"].small_number()}, read_text(in["name"]), read_enum<MemberState>(in["state"])};
}

Welcome read_welcome(const JsonView& in) {
  Welcome welcome{.room = read_text(in["room"]),
                  .code = in["code"].is_present() ? parse_code(in["code"].string()) : std::nullopt,
                  .game = read_text(in["game"]),
                  .seats = in["seats"].number(),
                  .seat = {in["seat"].small_number()},
                  .token = in["token"].string(),
                  .locked = in["locked"].flag(),
                  .round = {in["round"].small_number()},
                  .seed = in["seed"].is_present() ? in["seed"].string() : "",
                  .first = {in["first"].number(1)},
                  .last = {in["last"].number()},
                  .gap = in["gap"].flag(),
                  .last_id = {in["last_id"].number()},
                  .retention = in["retention_ms"].millis(),
                  .expires_at = in["expires_at_ms"].millis(),
                  .limits = {.log_size = in["limits"]["log_size"].number(),
                             .max_data_bytes = in["limits"]["max_data_bytes"].number(),
                             .presence_timeout = in["limits"]["presence_timeout_ms"].millis()}};
  for (const JsonView& member : in["members"].items()) {
    welcome.members.push_back(read_presence(member));
  }
  return welcome;
}

Error read_error(const JsonView& in) {
  Error error{.code = read_enum<ErrorCode>(in["code"]), .message = read_text(in["message"])};
  if (in["id"].is_present()) error.id = {in["id"].number()};
  if (in["retry_after_ms"].is_present()) error.retry_after = in["retry_after_ms"].millis();
  return error;
}

Frame read_frame(const JsonView& in) {
  const std::string op = in["op"].string();
  if (op == "msg") {
    return Message{{in["seq"].number()},
                   {in["from"].small_number()},
                   {in["id"].number()},
                   in["data"].string()};
  }
  if (op == "started") {
    return Started{{in["seq"].number()}, {in["round"].small_number()}, in["seed"].string()};
  }
  if (op == "welcome") return read_welcome(in);
  if (op == "presence") return read_presence(in);
  if (op == "chat") return ChatLine{{in["from"].small_number()}, read_text(in["text"])};
  if (op == "locked") return Locked{in["locked"].flag()};
  if (op == "closed") return Closed{read_enum<CloseReason>(in["reason"])};
  if (op == "error") return read_error(in);
  in["op"].require(op == "pong", "a known op");
  return Pong{};
}

}  // namespace

std::optional<Frame> decode_frame(std::string_view text) {
  const Json json = parse_json(text);
  std::string fault;
  Frame frame = read_frame(JsonView(json, fault));
  return fault.empty() ? std::optional(std::move(frame)) : std::nullopt;
}

}  // namespace hangar::protocol
