#include "server/net/listener.hpp"

#include <boost/asio/ip/v6_only.hpp>
#include <spdlog/spdlog.h>

#include "config/values.hpp"
#include "server/net/sessions.hpp"

namespace hangar::net {
namespace {

/// Out of descriptors, `accept` fails at once for as long as a connection waits.
constexpr auto pause_after_error = std::chrono::milliseconds(100);
/// The kernel lowers it to its own limit. After a restart, everybody comes back at once.
constexpr int backlog = 65'535;

config::IpBytes bytes_of(const asio::ip::address& address) {
  return (address.is_v4() ? asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4())
                          : address.to_v6())
      .to_bytes();
}

}  // namespace

Listener::Listener(Hub& hub, const config::Endpoint& endpoint, std::string_view key)
    : hub_(hub), acceptor_(hub.io), pause_(hub.io) {
  try {
    const asio::ip::tcp::endpoint local(asio::ip::make_address(endpoint.host), endpoint.port);
    acceptor_.open(local.protocol());
    acceptor_.set_option(asio::socket_base::reuse_address(true));
    if (local.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
    acceptor_.bind(local);
    acceptor_.listen(backlog);
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error("cannot listen on " + config::to_text(endpoint) + " (" +
                             std::string(key) + "): " + error.code().message());
  }
  accept();
}

config::Endpoint Listener::endpoint() const {
  const auto local = acceptor_.local_endpoint();
  return {.host = local.address().to_string(), .port = local.port()};
}

void Listener::close() {
  acceptor_.close();
  pause_.cancel();
}

void Listener::accept() {
  acceptor_.async_accept(hub_.io.get_executor(), remote_, [this](ErrorCode error, Socket socket) {
    if (acceptor_.is_open()) on_accept(error, std::move(socket));
  });
}

void Listener::on_accept(ErrorCode error, Socket socket) {
  if (error) {
    if (complaints_.admits()) spdlog::warn("cannot accept connections: {}", error.message());
    pause_.expires_after(pause_after_error);
    return pause_.async_wait([this](ErrorCode /*cancelled*/) {
      if (acceptor_.is_open()) accept();
    });
  }
  auto wire = std::make_shared<Wire>(hub_, std::move(socket), bytes_of(remote_.address()));
  wire->close_within(hub_.settings.limits.request_timeout);
  start_http_session(std::move(wire));
  accept();
}

}  // namespace hangar::net
