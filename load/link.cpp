#include "load/link.hpp"

#include <stdexcept>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <openssl/ssl.h>

#include "server/net/wire_stream.hpp"

namespace hangar::load {
namespace {

using net::ErrorCode;
using Stream = boost::beast::websocket::stream<net::WireStream, false>;

/// Beast masks a frame in pieces of this size.
constexpr std::size_t mask_buffer_bytes = 512;

std::shared_ptr<net::Certificate> client_context(const std::string& host, bool insecure) {
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  SSL_CTX_set_verify(context.get(), insecure ? SSL_VERIFY_NONE : SSL_VERIFY_PEER, nullptr);
  SSL_CTX_set_default_verify_paths(context.get());
  X509_VERIFY_PARAM* expected = SSL_CTX_get0_param(context.get());
  if (X509_VERIFY_PARAM_set1_ip_asc(expected, host.c_str()) != 1)
    X509_VERIFY_PARAM_set1_host(expected, host.c_str(), 0);
  return context;
}

class BeastLink final : public Link, public std::enable_shared_from_this<BeastLink> {
 public:
  BeastLink(net::Hub& hub, const Server& server, std::string target, Owner& owner)
      : hub_(hub), server_(server), target_(std::move(target)), owner_(owner), socket_(hub.io) {}

  void connect() { socket_.async_connect(server_.endpoint, then(&BeastLink::on_connected)); }

  void send(std::string_view frame, bool binary) override {
    ErrorCode ignored;  // A dead socket shows in the read.
    stream_->binary(binary);
    stream_->write(net::asio::buffer(frame), ignored);
    wire().flush_soon();
  }

  void drop() override { wire().close(); }

 private:
  struct Step {
    void operator()(ErrorCode error, std::size_t /*bytes*/ = 0) const {
      if (error) return link->fail(error);
      ((*link).*next)();
    }

    std::shared_ptr<BeastLink> link;
    void (BeastLink::*next)();
  };

  Step then(void (BeastLink::*next)()) { return {shared_from_this(), next}; }
  net::Wire& wire() { return stream_->next_layer().wire(); }

  void on_connected() {
    // Sockets that linger would use up the local ports.
    socket_.set_option(net::Socket::linger(true, 0));
    stream_ = std::make_unique<Stream>(
        std::make_shared<net::Wire>(hub_, std::move(socket_), config::IpBytes{}));
    if (!server_.tls) return upgrade();
    wire().start_tls(*server_.tls, then(&BeastLink::upgrade), net::Wire::Role::client);
  }

  void upgrade() {
    stream_->auto_fragment(false);
    stream_->secure_prng(false);
    stream_->write_buffer_bytes(mask_buffer_bytes);
    stream_->async_handshake(server_.authority, target_, then(&BeastLink::on_open));
  }

  void on_open() {
    owner_.on_open();
    read();
  }

  void read() { stream_->async_read(frame_, then(&BeastLink::on_frame)); }

  void on_frame() {
    owner_.on_frame({static_cast<const char*>(frame_.data().data()), frame_.size()});
    frame_.clear();
    read();
  }

  void fail(ErrorCode error) {
    const bool closed = error == boost::beast::websocket::error::closed;
    if (stream_) wire().close();
    owner_.on_lost(closed ? "close code " + std::to_string(stream_->reason().code)
                          : error.message());
  }

  net::Hub& hub_;
  const Server& server_;
  std::string target_;
  Owner& owner_;
  /// Until it is connected.
  net::Socket socket_;
  std::unique_ptr<Stream> stream_;
  boost::beast::flat_buffer frame_;
};

}  // namespace

Server::Server(net::Hub& hub, const std::string& url, bool insecure) {
  const bool secure = url.starts_with("wss://");
  if (secure || url.starts_with("ws://")) authority = url.substr(url.find("//") + 2);
  authority = authority.substr(0, authority.find('/'));
  const std::size_t colon = authority.rfind(':');
  if (colon == std::string::npos)
    throw std::runtime_error("--server must be ws://HOST:PORT or wss://HOST:PORT");
  std::string host = authority.substr(0, colon);
  std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });

  ErrorCode error;
  const auto found =
      net::asio::ip::tcp::resolver(hub.io).resolve(host, authority.substr(colon + 1), error);
  if (error) throw std::runtime_error("cannot find " + authority + ": " + error.message());
  endpoint = *found.begin();
  if (secure) tls = client_context(host, insecure);
}

std::shared_ptr<Link> open_link(net::Hub& hub, const Server& server, std::string target,
                                Link::Owner& owner) {
  auto link = std::make_shared<BeastLink>(hub, server, std::move(target), owner);
  link->connect();
  return link;
}

}  // namespace hangar::load
