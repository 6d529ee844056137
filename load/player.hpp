// One seat of one room. Every move carries its number in the room, so a player can tell at once
// when one is lost, doubled or out of order.
#pragma once

#include <optional>

#include "load/dialect.hpp"
#include "load/link.hpp"

namespace hangar::load {

/// A move's data: its mark, and filling up to `bytes`.
std::string data_of_move(std::uint64_t number, std::size_t bytes);

class Player final : private Line, private Link::Owner {
 public:
  class Watcher {
   public:
    virtual void on_heard(Player& player) = 0;
    virtual void on_seated(Player& player) = 0;
    virtual void on_lost(Player& player, const std::string& why) = 0;

   protected:
    ~Watcher() = default;
  };

  Player(Watcher& watcher, const Place& place, const MakeDialect& make_dialect)
      : watcher_(watcher), place_(place), dialect_(make_dialect(place)) {}

  [[nodiscard]] const Place& place() const { return place_; }
  /// The number of the last move that it heard.
  [[nodiscard]] std::uint64_t heard() const { return heard_.value_or(0); }

  void connect(net::Hub& hub, const Server& server);
  void drop() { link_->drop(); }
  void move(std::string_view data) { dialect_->move(*this, ++moves_, data); }
  /// For a server that sends no echo.
  void skip_to(std::uint64_t number) { heard_ = number; }

 private:
  void send_text(std::string_view frame) override { link_->send(frame, false); }
  void send_binary(std::string_view frame) override { link_->send(frame, true); }
  void seated() override { watcher_.on_seated(*this); }

  void on_open() override { dialect_->on_open(*this); }
  void on_frame(std::string_view frame) override;
  void on_lost(const std::string& why) override;
  void hear(std::uint64_t number);

  Watcher& watcher_;
  Place place_;
  std::unique_ptr<Dialect> dialect_;
  std::shared_ptr<Link> link_;
  std::uint64_t moves_ = 0;
  /// Nothing before a replay, which begins wherever the log does.
  std::optional<std::uint64_t> heard_ = 0;
};

}  // namespace hangar::load
