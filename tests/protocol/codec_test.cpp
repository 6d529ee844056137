#include "protocol/commands.hpp"
#include "protocol/text.hpp"
#include "tests/support/property.hpp"
#include "tests/support/testing.hpp"

namespace hangar::testing {
namespace {

using namespace protocol;

/// Any ASCII, with some longer characters among it.
std::string any_text() {
  const auto pieces = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 131));
  std::string text;
  for (const int piece : pieces) {
    text += piece < 128 ? std::string(1, static_cast<char>(piece))
                        : std::array{"ș", "€", "👋"}[static_cast<std::size_t>(piece - 128)];
  }
  return text;
}

}  // namespace

TEST_CASE("any data comes through a send and a msg unchanged") {
  check_property([] {
    const Send send{{*rc::gen::inRange<std::uint64_t>(1, max_whole_number)}, any_text(), true};
    const auto decoded = std::get<Send>(std::get<Command>(decode_command(encode(send))));
    RC_ASSERT(decoded.data == send.data && decoded.id == send.id && decoded.lazy);
    const auto frame = decode_frame(encode(Message{{1}, {2}, send.id, send.data}));
    RC_ASSERT(frame && std::get<Message>(*frame).data == send.data);
  });
}

TEST_CASE("a damaged frame decodes to a command or to an error that can be sent") {
  check_property([] {
    std::string frame = encode(Join{RoomCode{48'271}, "Ana", "0123456789abcdef"});
    for (int edits = *rc::gen::inRange(1, 4); edits > 0; --edits) {
      frame[*rc::gen::inRange<std::size_t>(0, frame.size())] = *rc::gen::arbitrary<char>();
    }
    const auto decoded = decode_command(frame);
    if (const auto* error = std::get_if<Error>(&decoded)) {
      RC_ASSERT(is_plain(error->message) && decode_frame(encode(*error)).has_value());
    } else {
      RC_ASSERT(
          std::holds_alternative<Command>(decode_command(encode(std::get<Command>(decoded)))));
    }
  });
}

TEST_CASE("a code is read through any spaces and dashes") {
  for (const char* typed :
       {"48271", " 48 271\r\n", "48-271", "48\u00A0271", "48\u2013271", "\uFEFF48271"}) {
    CHECK(parse_code(typed) == RoomCode{48'271});
  }
  for (const char* typed : {"", "4827", "482710", "04827", "4827l", "48.271"})
    CHECK_FALSE(parse_code(typed));
}

TEST_CASE("a relay cannot steer a terminal through a name or a chat line") {
  const auto frame =
      must(decode_frame(R"({"op":"chat","from":1,"text":"a\u001b[2J\u009b\u202eb"})"));
  CHECK(std::get<ChatLine>(frame).text == "a\uFFFD[2J\uFFFD\uFFFDb");
  CHECK(made_plain("ok \xff 👩‍✈️") == "ok \uFFFD 👩‍✈️");
}

}  // namespace hangar::testing
