#include "clients/terminal/engine_pipe.hpp"

#include <iostream>
#include <limits>
#include <string>

#include "clients/sdk/calls.hpp"

namespace hangar::terminal {

int serve_engine_calls() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  // One byte over the limit is enough to be refused, and the rest of such a line is never kept.
  std::string line(sdk::max_request_bytes + 2, '\0');
  while (std::cout && std::cin.peek() != std::char_traits<char>::eof()) {
    std::cin.getline(line.data(), static_cast<std::streamsize>(line.size()));
    const auto length = static_cast<std::size_t>(std::cin.gcount()) - (std::cin.good() ? 1 : 0);
    if (std::cin.fail()) {
      std::cin.clear();
      std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    }
    std::cout << sdk::call({line.data(), length}) << '\n' << std::flush;
  }
  return std::cout ? 0 : 1;
}

}  // namespace hangar::terminal
