// A WebSocket to the server under load, on the same gathering wire as the relay's own.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/net/hub.hpp"

namespace hangar::load {

struct Server {
  /// `url` is ws://HOST:PORT or wss://HOST:PORT. Throws if it is not, or the host is unknown.
  Server(net::Hub& hub, const std::string& url, bool insecure);

  std::string authority;
  net::asio::ip::tcp::endpoint endpoint;
  /// Null without TLS.
  std::shared_ptr<net::Certificate> tls;
};

class Link {
 public:
  class Owner {
   public:
    virtual void on_open() = 0;
    virtual void on_frame(std::string_view frame) = 0;
    /// Also when it never opened. It is the last call.
    virtual void on_lost(const std::string& why) = 0;

   protected:
    ~Owner() = default;
  };

  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  virtual void send(std::string_view frame, bool binary) = 0;
  /// Resets the connection. The owner then hears that it is lost.
  virtual void drop() = 0;
};

/// The hub's loop must not run once `owner` or `server` is gone.
std::shared_ptr<Link> open_link(net::Hub& hub, const Server& server, std::string target,
                                Link::Owner& owner);

}  // namespace hangar::load
