// What a connection is owed that did not fit in its socket's buffer. An entry waits as a pointer,
// so a crowd of slow readers costs one copy of the log and not one each.
#pragma once

#include <deque>
#include <string>
#include <variant>

#include "config/settings.hpp"
#include "server/rooms/room.hpp"

namespace hangar::rooms {

class Backlog {
 public:
  /// An entry, or any other frame.
  using Item = std::variant<EntryPtr, std::string>;

  void add(Item item);
  std::string take_frame();

  [[nodiscard]] bool empty() const { return items_.empty(); }
  /// Whether it holds more than a whole log and 1 MiB.
  [[nodiscard]] bool is_too_long(const config::Settings& settings) const;

 private:
  std::deque<Item> items_;
  std::size_t bytes_ = 0;
  std::size_t largest_data_bytes_ = 0;
};

}  // namespace hangar::rooms
