// One attempt at a WebSocket to a relay, plain or over TLS.
#pragma once

#include <memory>
#include <string>

#include "clients/terminal/event_loop.hpp"

namespace boost::asio {
class io_context;
}

namespace hangar::terminal {

class WebSocket {
 public:
  WebSocket() = default;
  WebSocket(const WebSocket&) = delete;
  WebSocket& operator=(const WebSocket&) = delete;
  virtual ~WebSocket() = default;

  /// Only once it has opened.
  virtual void send(std::string frame) = 0;
  /// Closes it without another word to the handlers.
  virtual void abandon() = 0;
};

/// Over TLS it checks the relay's certificate and name. Throws Failure if `ca_file` is unusable.
std::shared_ptr<WebSocket> open_websocket(boost::asio::io_context& io,
                                          const sdk::RelayAddress& relay,
                                          const std::string& ca_file, SocketHandlers handlers);

}  // namespace hangar::terminal
