// Both decoders of the wire protocol. What either accepts must survive being written and read
// again.
#include "protocol/commands.hpp"
#include "tests/fuzz/fuzzing.hpp"

using namespace hangar::protocol;

void fuzz(std::string_view input) {
  const auto decoded = decode_command(input);
  if (const auto* command = std::get_if<Command>(&decoded)) {
    const std::string written = encode(*command);
    insist(encode(std::get<Command>(decode_command(written))) == written);
  } else {
    insist(decode_frame(encode(std::get<Error>(decoded))).has_value());
  }
  const auto frame = decode_frame(input);
  if (const auto* message = frame ? std::get_if<Message>(&*frame) : nullptr) {
    insist(std::get<Message>(decode_frame(encode(*message)).value()).data == message->data);
  }
}
