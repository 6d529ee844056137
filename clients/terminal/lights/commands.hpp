// `hangar lights`. Each returns the exit status, or throws Failure.
#pragma once

#include <string>

#include "clients/terminal/local_save.hpp"
#include "clients/terminal/room_options.hpp"

namespace hangar::terminal::lights {

/// `level` is empty to go on with the saved board, or with its level.
int play(const std::string& level, const LocalOptions& options);

/// `board` has a 1 or # for each light that is on, and a 0 or . for the others, by rows.
int solve_board(const std::string& board, bool json);

/// Hosts a race, unless there is a code or link to join by. `level` is for the host's first round.
int race(const std::string& code_or_link, const std::string& level, const RoomOptions& options);
int resume_race(const RoomOptions& options);

}  // namespace hangar::terminal::lights
