// How a game talks to whoever runs it: a screen for a person, or with --json an event a line.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "clients/terminal/screen.hpp"

namespace hangar::terminal {

using Event = nlohmann::ordered_json;

void print_event(const Event& event);

/// What a player typed: the first word in lower case, and the rest as it was.
struct Typed {
  std::string word;
  std::string rest;
  std::string line;
};

Typed split_command(std::string_view line);

/// Why a command was not carried out, if it was not.
using Refusal = std::optional<std::string>;
inline Refusal unless(bool done, std::string_view why) { return done ? Refusal() : Refusal(why); }

class Console {
 public:
  /// `picture_rows` is the most that a picture has on a small terminal.
  Console(bool json, std::size_t picture_rows, std::string_view prompt = "> ");

  /// With --json the event is printed, and otherwise the remark, unless it is empty.
  void report(const Event& event, const std::string& remark = {});
  /// The same for an answer to the player's line, which the next line takes off the screen.
  void notify(const Event& event, const std::string& notice);
  /// For an event that tells how things stand: it is skipped if it repeats the last of its name.
  void report_if_new(const Event& event);
  void decline(const Refusal& why);
  void clear_remarks();

  void note_input();
  /// `draw` is not called with --json.
  void show(const std::function<Lines()>& draw);
  /// Leaves the last picture standing. Later remarks are printed beneath it.
  void close() { screen_.reset(); }

 private:
  bool json_;
  std::optional<Screen> screen_;
  std::map<std::string, std::string> last_told_;
};

/// Runs a game that needs no relay, until "quit", the end of the input or a signal. Returns the
/// exit status.
int play_locally(Console& console, const std::function<Lines()>& draw,
                 const std::function<Refusal(const Typed&)>& obey);

}  // namespace hangar::terminal
