#pragma once

namespace hangar::terminal {

/// `hangar engine`: answers each line of standard input as an engine call, until the input ends.
int serve_engine_calls();

}  // namespace hangar::terminal
