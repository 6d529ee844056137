#include "load/player.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include <fmt/format.h>

namespace hangar::load {
namespace {

constexpr char mark = '@';
constexpr std::size_t mark_digits = 9;

}  // namespace

std::string data_of_move(std::uint64_t number, std::size_t bytes) {
  std::string data = fmt::format("{}{:0{}}", mark, number, mark_digits);
  data.resize(std::max(bytes, data.size()), 'x');
  return data;
}

void Player::connect(net::Hub& hub, const Server& server) {
  link_ = open_link(hub, server, dialect_->target(), *this);
}

void Player::on_frame(std::string_view frame) {
  bool has_move = false;
  for (auto at = frame.find(mark); at != std::string_view::npos; at = frame.find(mark, at + 1)) {
    const std::string_view digits = frame.substr(at + 1, mark_digits);
    std::uint64_t number = 0;
    const char* end = std::from_chars(digits.begin(), digits.end(), number).ptr;
    if (end - digits.begin() != mark_digits) continue;
    has_move = true;
    hear(number);
  }
  if (!has_move) dialect_->on_frame(*this, frame);
}

void Player::hear(std::uint64_t number) {
  if (heard_ && number != *heard_ + 1) {
    throw std::runtime_error(fmt::format("seat {} of room {} heard move {} after move {}",
                                         place_.seat, place_.room, number, *heard_));
  }
  heard_ = number;
  watcher_.on_heard(*this);
}

void Player::on_lost(const std::string& why) {
  if (heard() > 0) heard_.reset();
  watcher_.on_lost(*this, why);
}

}  // namespace hangar::load
