// Reports what has happened in a match since it last looked, each thing once.
#pragma once

#include <optional>
#include <string>
#include <tuple>

#include "clients/terminal/planes/boards.hpp"
#include "clients/terminal/room_runner.hpp"
#include "engine/planes/match.hpp"

namespace hangar::terminal::planes {

class Narrator {
 public:
  /// After a resume it tells the current round from its start.
  Narrator(const Match& match, RoomRunner& room)
      : match_(match),
        room_(room),
        round_(match.rounds().empty() ? 0 : match.rounds().size() - 1) {}

  void catch_up();

 private:
  void tell_round(const Round& round);
  void tell_result(const Round& round);
  void tell_shots(const Round& round);

  const Match& match_;
  RoomRunner& room_;
  std::size_t round_;

  struct Told {
    bool start = false;
    bool fleet = false;
    std::size_t own_shots = 0;
    std::size_t their_shots = 0;
    /// As JSON.
    std::string result;
  };
  Told told_;
  std::optional<std::tuple<Phase, bool, std::size_t>> phase_;
};

}  // namespace hangar::terminal::planes
