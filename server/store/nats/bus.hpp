// The connection to NATS. Every call into libnats can block, so they are all made on a thread of
// the bus's own, which also connects again when it must. Like NATS itself, it may lose any letter.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "config/settings.hpp"

namespace hangar::store::nats {

/// A message's number in its stream, from 1.
using StreamSeq = std::uint64_t;

struct Letter {
  std::string subject;
  std::string body;
  std::string reply;
  /// The stream takes it only if this is the subject's last message, or with 0 if it has none.
  std::optional<StreamSeq> after;
};

struct Delivery {
  std::string subject;
  std::string body;
  /// Not 0 if a stream has stored it.
  StreamSeq seq = 0;
};

/// For the I/O thread. A process has one at most.
class Bus {
 public:
  Bus() = default;
  Bus(const Bus&) = delete;
  Bus& operator=(const Bus&) = delete;
  /// Sends what has been handed over, if there is a connection.
  virtual ~Bus() = default;

  // These wait for `hand_over`, and keep their order. Subscriptions outlast connections.
  virtual void publish(Letter letter) = 0;
  virtual void subscribe(std::string subject) = 0;
  virtual void unsubscribe(std::string subject) = 0;
  virtual void move_to_next_server() = 0;
  virtual void hand_over() = 0;

  virtual std::vector<Delivery> take() = 0;
  /// Counts connections from 1, and is 0 while there is none.
  [[nodiscard]] virtual std::uint64_t connection() const = 0;
};

/// `wake` is called on another thread when there is news. Throws if a server answers and  is unfit.
std::unique_ptr<Bus> open_bus(const config::Settings::Storage::Nats& settings,
                              std::uint64_t largest_message_bytes, std::function<void()> wake);

/// Throws config::ConfigError, naming the key whose file is no good.
void check_files(const config::Settings::Storage& storage);

}  // namespace hangar::store::nats
