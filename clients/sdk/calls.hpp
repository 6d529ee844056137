// The engine as calls: one JSON request in, one JSON answer out, and no state between them. This
// one dispatcher serves `hangar engine` and the C ABI. docs/engine.md is the reference.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hangar::sdk {

inline constexpr std::size_t max_request_bytes = std::size_t{64} * 1024;

/// Any request whatever gets an answer, on one line. Any number of threads may call at once.
std::string call(std::string_view request);

}  // namespace hangar::sdk
