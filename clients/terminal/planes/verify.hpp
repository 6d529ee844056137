#pragma once

#include "clients/terminal/files.hpp"

namespace hangar::terminal::planes {

/// Judges a saved match afresh from its sealed messages, since the file holds no verdict. Returns 0
/// if every round in it is verified, and 3 otherwise.
int verify(const Path& file, bool json);

}  // namespace hangar::terminal::planes
