// Accepts connections on one address, whatever goes wrong with any of them.
#pragma once

#include "server/net/hub.hpp"

namespace hangar::net {

/// It must outlive the hub's event loop.
class Listener {
 public:
  /// Throws, naming the setting, if it cannot listen.
  Listener(Hub& hub, const config::Endpoint& endpoint, Port port);

  /// With the port that the system chose, if it was left to.
  [[nodiscard]] config::Endpoint endpoint() const;
  void close();

 private:
  void accept();
  void pause(std::string_view why);
  void serve(Socket socket);
  [[nodiscard]] bool is_hoarding(const config::IpBytes& remote) const;

  Hub& hub_;
  Port port_;
  asio::basic_socket_acceptor<asio::ip::tcp, Executor> acceptor_;
  asio::ip::tcp::endpoint remote_;
  Timer pause_;
  LogThrottle complaints_;
};

}  // namespace hangar::net
