#pragma once

#include <stdexcept>

namespace hangar::terminal {

/// Ends the program with status 1. `what()` tells the player the cause, and what to do about it.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The same with status 2, for a mistake on the command line.
struct BadUsage : Failure {
  using Failure::Failure;
};

}  // namespace hangar::terminal
