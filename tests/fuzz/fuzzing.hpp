// Each target defines `fuzz`, and includes this once.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

void fuzz(std::string_view input);

inline void insist(bool holds) {
  if (!holds) std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
