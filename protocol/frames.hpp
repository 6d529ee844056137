// What the relay says to a client. docs/protocol.md is the reference.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/types.hpp"

namespace hangar::protocol {

/// A frame of its own, and an item of a welcome's members.
struct Presence {
  Seat seat;
  std::string name;
  MemberState state = MemberState::online;
};

struct Limits {
  std::uint64_t log_size = 0;
  std::uint64_t max_data_bytes = 0;
  Millis presence_timeout{};
};

struct Welcome {
  std::string room;
  std::optional<RoomCode> code;
  std::string game;
  std::uint64_t seats = 0;
  Seat seat;
  std::string token;
  std::vector<Presence> members;
  bool locked = false;
  Round round;
  /// Empty before the first round.
  std::string seed;
  Seq first;
  Seq last;
  bool gap = false;
  MessageId last_id;
  Millis retention{};
  /// Since the Unix epoch, unless somebody uses the room before then.
  Millis expires_at{};
  Limits limits;
};

struct Message {
  Seq seq;
  Seat from;
  MessageId id;
  std::string data;
};

struct Started {
  Seq seq;
  Round round;
  /// 32 hex digits.
  std::string seed;
};

struct ChatLine {
  Seat from;
  std::string text;
};

struct Locked {
  bool locked = true;
};

struct Closed {
  CloseReason reason = CloseReason::host;
};

struct Error {
  ErrorCode code = ErrorCode::bad_request;
  std::string message;
  std::optional<MessageId> id;
  std::optional<Millis> retry_after;
};

struct Pong {};

using Frame =
    std::variant<Welcome, Message, Started, Presence, ChatLine, Locked, Closed, Error, Pong>;

std::string encode(const Welcome& welcome);
std::string encode(const Message& message);
std::string encode(const Started& started);
std::string encode(const Presence& presence);
std::string encode(const ChatLine& chat);
std::string encode(Locked locked);
std::string encode(Closed closed);
std::string encode(const Error& error);
std::string encode(Pong pong);

/// Nothing for a frame that is malformed, or whose `op` this version does not know.
std::optional<Frame> decode_frame(std::string_view text);

}  // namespace hangar::protocol
