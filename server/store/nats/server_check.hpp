#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace hangar::store::nats {

struct ServerFault {
  std::string why;
  /// Whether it answered, and will not do. Otherwise it may yet come up.
  bool is_unfit = false;
};

/// Reads the greeting of the NATS server at `url`, which libnats keeps to itself. It blocks for up
/// to a second, beside the look-up of the name.
std::optional<ServerFault> check_server(const std::string& url,
                                        std::uint64_t largest_message_bytes);

}  // namespace hangar::store::nats
