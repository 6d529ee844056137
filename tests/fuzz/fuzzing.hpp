// Each target defines `fuzz`, and includes this once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

void fuzz(std::string_view input);

inline std::string_view take_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(line.size() + 1, input.size()));
  return line;
}

inline void insist(bool holds) {
  if (!holds) std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
