// The one file that instantiates the client's WebSocket stream.
#include "clients/terminal/websocket.hpp"

#include <deque>
#include <type_traits>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "clients/terminal/failure.hpp"

namespace hangar::terminal {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using TlsStream = asio::ssl::stream<tcp::socket>;

/// A welcome to the largest room that a relay can be set to allow.
constexpr std::size_t max_frame_bytes = std::size_t{16} << 20U;

template <class Layer>
class Connection final : public WebSocket, public std::enable_shared_from_this<Connection<Layer>> {
 public:
  template <class... Tls>
  Connection(asio::io_context& io, sdk::RelayAddress relay, SocketHandlers handlers, Tls&... tls)
      : relay_(std::move(relay)),
        handlers_(std::move(handlers)),
        resolver_(io),
        stream_(io, tls...) {
    stream_.read_message_max(max_frame_bytes);
  }

  void open() {
    resolver_.async_resolve(
        relay_.host, std::to_string(relay_.port), then([this](const auto& found) {
          asio::async_connect(socket(), found, then([this](auto&&) { secure(); }));
        }));
  }

  void send(std::string frame) override {
    queue_.push_back(std::move(frame));
    if (queue_.size() == 1) write();
  }

  void abandon() override {
    abandoned_ = true;
    resolver_.cancel();
    ErrorCode ignored;
    socket().close(ignored);
  }

 private:
  static constexpr bool is_tls = std::is_same_v<Layer, TlsStream>;

  tcp::socket& socket() { return beast::get_lowest_layer(stream_); }

  /// A completion handler that goes on with `next`, or reports the socket lost.
  template <class Next>
  auto then(Next next) {
    return [self = this->shared_from_this(), next](ErrorCode error, const auto&... results) {
      if (self->abandoned_) return;
      if (error) return self->fail(error);
      next(results...);
    };
  }

  void secure() {
    ErrorCode ignored;
    socket().set_option(tcp::no_delay(true), ignored);
    if constexpr (is_tls) {
      SSL* tls = stream_.next_layer().native_handle();
      // An address is checked against the certificate's addresses, and is not sent as a name.
      if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), relay_.host.c_str()) != 1) {
        SSL_set1_host(tls, relay_.host.c_str());
        SSL_set_tlsext_host_name(tls, relay_.host.c_str());
      }
      stream_.next_layer().async_handshake(TlsStream::client, then([this] { upgrade(); }));
    } else {
      upgrade();
    }
  }

  void upgrade() {
    stream_.async_handshake(response_, relay_.authority(), relay_.socket_path(), then([this] {
                              read();
                              handlers_.opened();
                            }));
  }

  void read() {
    stream_.async_read(
        input_, then([this](std::size_t bytes) {
          handlers_.received({static_cast<const char*>(input_.data().data()), bytes});
          input_.clear();
          read();
        }));
  }

  void write() {
    stream_.async_write(asio::buffer(queue_.front()), then([this](std::size_t /*bytes*/) {
                          queue_.pop_front();
                          if (!queue_.empty()) write();
                        }));
  }

  void fail(ErrorCode error) {
    abandon();
    if constexpr (is_tls) {
      const auto verdict = SSL_get_verify_result(stream_.next_layer().native_handle());
      if (verdict != X509_V_OK) {
        return handlers_.lost(std::string("its certificate is not trusted: ") +
                                  X509_verify_cert_error_string(verdict),
                              true);
      }
    }
    const bool declined = error == beast::websocket::error::upgrade_declined;
    handlers_.lost(declined
                       ? "it answered with HTTP status " + std::to_string(response_.result_int())
                       : error.message(),
                   false);
  }

  sdk::RelayAddress relay_;
  SocketHandlers handlers_;
  tcp::resolver resolver_;
  beast::websocket::stream<Layer, false> stream_;
  beast::websocket::response_type response_;
  beast::flat_buffer input_;
  std::deque<std::string> queue_;
  bool abandoned_ = false;
};

asio::ssl::context trusting(const std::string& ca_file) {
  asio::ssl::context context(asio::ssl::context::tls_client);
  context.set_verify_mode(asio::ssl::verify_peer);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  ErrorCode error;
  if (ca_file.empty()) {
    context.set_default_verify_paths(error);
  } else {
    context.load_verify_file(ca_file, error);
  }
  if (error)
    throw Failure("Cannot read PEM certificates from " + ca_file + ": " + error.message() + ".");
  return context;
}

template <class Layer, class... Arguments>
std::shared_ptr<WebSocket> open(Arguments&&... arguments) {
  const auto connection =
      std::make_shared<Connection<Layer>>(std::forward<Arguments>(arguments)...);
  connection->open();
  return connection;
}

}  // namespace

std::shared_ptr<WebSocket> open_websocket(asio::io_context& io, const sdk::RelayAddress& relay,
                                          const std::string& ca_file, SocketHandlers handlers) {
  if (!relay.secure) return open<tcp::socket>(io, relay, std::move(handlers));
  // OpenSSL counts references, so the stream keeps what it needs of the context.
  asio::ssl::context context = trusting(ca_file);
  return open<TlsStream>(io, relay, std::move(handlers), context);
}

}  // namespace hangar::terminal
