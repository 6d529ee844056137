#include "clients/terminal/console.hpp"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>

#include "clients/terminal/event_loop.hpp"
#include "protocol/json_view.hpp"
#include "protocol/text.hpp"

namespace hangar::terminal {

void print_event(const Event& event) { print_line(protocol::dump_json(event)); }

Typed split_command(std::string_view line) {
  line = protocol::trimmed(line);
  if (line.starts_with('/')) line.remove_prefix(1);
  const std::size_t space = std::min(line.find_first_of(" \t"), line.size());
  std::string word = boost::to_lower_copy(std::string(line.substr(0, space)));
  if (word == "exit" || word == "leave" || word == "q") word = "quit";
  if (word == "?") word = "help";
  return {.word = word,
          .rest = std::string(protocol::trimmed(line.substr(space))),
          .line = std::string(line)};
}

Console::Console(bool json, std::size_t picture_rows, std::string_view prompt) : json_(json) {
  if (!json) screen_.emplace(picture_rows, prompt);
}

void Console::report(const Event& event, const std::string& remark) {
  if (json_) return print_event(event);
  if (remark.empty()) return;
  if (screen_) return screen_->remark(remark);
  print_line(remark);
}

void Console::notify(const Event& event, const std::string& notice) {
  if (!screen_) return report(event, notice);
  screen_->notice(notice);
}

void Console::report_if_new(const Event& event) {
  if (!json_) return;
  const std::string line = protocol::dump_json(event);
  if (std::exchange(last_told_[event.at("event")], line) != line) print_line(line);
}

void Console::decline(const Refusal& why) {
  if (why) notify({{"event", "declined"}, {"message", *why}}, paint(Ink::yellow, *why));
}

void Console::clear_remarks() {
  if (screen_) screen_->clear_remarks();
}

void Console::note_input() {
  if (screen_) screen_->note_input();
}

void Console::show(const std::function<Lines()>& draw) {
  if (screen_) screen_->show(draw());
}

int play_locally(Console& console, const std::function<Lines()>& draw,
                 const std::function<Refusal(const Typed&)>& obey) {
  EventLoop loop;
  bool quit = false;
  loop.read_lines([&](const std::optional<std::string>& line) {
    const Typed typed = split_command(line.value_or("quit"));
    quit = typed.word == "quit";
    console.note_input();
    if (!quit && !typed.word.empty()) console.decline(obey(typed));
  });
  while (!quit && loop.signal() == 0) {
    console.show(draw);
    loop.run_once(std::chrono::seconds(1));
  }
  console.close();
  return loop.exit_status();
}

}  // namespace hangar::terminal
