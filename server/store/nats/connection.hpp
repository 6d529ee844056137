// One connection of libnats, and the only file that includes it. Every call may block.
#pragma once

#include <memory>
#include <unordered_map>

#include "server/store/nats/bus.hpp"

struct __natsConnection;    // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
struct __natsSubscription;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)

namespace hangar::store::nats {

/// Called on a thread of libnats, until `close_library` returns.
using Receiver = std::function<void(Delivery)>;

/// Once no connection is left, on the thread that made them.
void close_library();

/// It does not connect again by itself. A call that fails throws std::runtime_error.
class Connection {
 public:
  Connection(const config::Settings::Storage::Nats& settings, const std::string& url,
             Receiver& receiver);

  void publish(const Letter& letter);
  void subscribe(const std::string& subject);
  void unsubscribe(const std::string& subject) { subscriptions_.erase(subject); }
  /// Sends all that is buffered, and waits until the server has read it.
  void flush();

 private:
  struct Destroy {
    void operator()(__natsConnection* connection) const;
    void operator()(__natsSubscription* subscription) const;
  };

  Receiver& receiver_;
  std::unordered_map<std::string, std::unique_ptr<__natsSubscription, Destroy>> subscriptions_;
  /// It goes first, so that ending the subscriptions waits for no dead socket.
  std::unique_ptr<__natsConnection, Destroy> connection_;
};

}  // namespace hangar::store::nats
