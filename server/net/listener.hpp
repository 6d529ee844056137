// Accepts connections on one address, whatever goes wrong with any of them.
#pragma once

#include <string_view>

#include "server/net/hub.hpp"

namespace hangar::net {

/// It must outlive the hub's event loop.
class Listener {
 public:
  /// Throws, naming the setting `key`, if it cannot listen.
  Listener(Hub& hub, const config::Endpoint& endpoint, std::string_view key);

  /// With the port that the system chose, if it was left to.
  [[nodiscard]] config::Endpoint endpoint() const;
  void close();

 private:
  void accept();
  void on_accept(ErrorCode error, Socket socket);

  Hub& hub_;
  asio::basic_socket_acceptor<asio::ip::tcp, Executor> acceptor_;
  asio::ip::tcp::endpoint remote_;
  Timer pause_;
  LogThrottle complaints_;
};

}  // namespace hangar::net
