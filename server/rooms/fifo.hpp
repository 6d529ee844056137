// A queue in one piece of memory. Unlike std::deque it costs nothing until it is used, and unlike
// std::list it allocates nothing for each item.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace hangar::rooms {

template <class Item>
class Fifo {
 public:
  [[nodiscard]] std::size_t size() const { return items_.size() - taken_; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] const Item& front() const { return items_[taken_]; }
  [[nodiscard]] auto begin() const { return items_.begin() + static_cast<std::ptrdiff_t>(taken_); }
  [[nodiscard]] auto end() const { return items_.end(); }

  template <class... Values>
  Item& emplace_back(Values&&... values) {
    return items_.emplace_back(std::forward<Values>(values)...);
  }

  Item take_front() {
    Item item = std::move(items_[taken_++]);
    if (taken_ >= size()) {
      items_.erase(items_.begin(), begin());
      taken_ = 0;
    }
    return item;
  }

 private:
  std::vector<Item> items_;
  std::size_t taken_ = 0;
};

}  // namespace hangar::rooms
