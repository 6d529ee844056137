#include <algorithm>
#include <string>
#include <vector>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <spdlog/spdlog.h>

#include "server/net/headers.hpp"
#include "server/net/sessions.hpp"
#include "server/net/wire_stream.hpp"

namespace hangar::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

/// Browsers send a site's cookies along, and those can be large.
constexpr std::uint32_t max_header_bytes = 32 * 1024;
constexpr std::size_t max_logged_bytes = 100;
constexpr const char* metrics_type = "text/plain; version=0.0.4; charset=utf-8";

constexpr std::size_t slowest_bytes_per_second = 5000;
/// The page loads nothing from elsewhere and talks to nobody else, and no other page may frame it.
constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "
    "'none'";

using Response = http::response<http::empty_body>;

class HttpSession final : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(std::shared_ptr<Wire> wire, Port port) : stream_(std::move(wire)), port_(port) {
    parser_.header_limit(max_header_bytes);
  }

  void start() {
    http::async_read_header(stream_, buffer_, parser_,
                            [self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) {
                              self->on_header(error);
                            });
  }

 private:
  [[nodiscard]] Hub& hub() const { return stream_.wire().hub(); }
  [[nodiscard]] const Request& request() const { return parser_.get(); }
  [[nodiscard]] std::string_view header(std::string_view name) const { return request()[name]; }

  void on_header(ErrorCode error) {
    if (error == http::error::header_limit) {
      return answer(http::status::request_header_fields_too_large,
                    "The headers are over 32 KiB.\n");
    }
    if (error == http::error::end_of_stream) return;
    if (error) return answer(http::status::bad_request, "This is not an HTTP/1.1 request.\n");
    if (request().method() != http::verb::get && request().method() != http::verb::head) {
      return answer(http::status::method_not_allowed, "Only GET and HEAD are served.\n");
    }
    const std::string_view target = request().target();
    route(target.substr(0, target.find('?')));
  }

  void route(std::string_view path) {
    if (path == "/healthz") return answer(http::status::ok, "ok\n");
    if (path == "/readyz") {
      if (!hub().stopping && hub().hooks.is_ready()) return answer(http::status::ok, "ready\n");
      return answer(http::status::service_unavailable, "not ready\n");
    }
    if (port_ == Port::admin) {
      if (path == "/metrics") return answer(http::status::ok, hub().hooks.metrics(), metrics_type);
      return answer(http::status::not_found, "The metrics are at /metrics.\n");
    }
    if (path == "/ws") return upgrade();
    if (const auto file = hub().web_files.find(path); file != hub().web_files.end())
      return serve(file->second);
    answer(http::status::not_found,
           path == "/" ? "This Hangar relay has no web client. Its WebSocket is at /ws.\n"
                         "If a friend sent you this link, play with: hangar planes join LINK\n"
                       : "There is no such page.\n");
  }

  void serve(const WebFile& file) {
    const bool is_cached = header("If-None-Match").find(std::string_view(file.etag).substr(2)) !=
                           std::string_view::npos;
    Response response(is_cached ? http::status::not_modified : http::status::ok, 11);
    response.set(http::field::etag, file.etag);
    response.set(http::field::cache_control,
                 file.is_immutable ? "public, max-age=31536000, immutable" : "no-cache");
    response.set(http::field::vary, "Accept-Encoding");
    response.set("Content-Security-Policy", content_security_policy);
    response.set("Referrer-Policy", "no-referrer");
    if (is_cached) return send(std::move(response), {});

    response.set(http::field::content_type, file.type);
    for (const auto& [coding, body] :
         {std::pair("br", &file.brotli), std::pair("gzip", &file.gzip)}) {
      if (body->empty() || !accepts(coding)) continue;
      response.set(http::field::content_encoding, coding);
      return send(std::move(response), *body);
    }
    send(std::move(response), file.plain);
  }

  [[nodiscard]] bool accepts(const char* coding) const {
    std::vector<std::string> offers;
    boost::split(offers, boost::erase_all_copy(std::string(header("Accept-Encoding")), " "),
                 boost::is_any_of(","));
    return std::ranges::any_of(offers, [&](std::string_view offer) {
      const std::size_t name_end = std::min(offer.find(';'), offer.size());
      // A weight of zero refuses it.
      return beast::iequals(offer.substr(0, name_end), coding) &&
             (name_end == offer.size() ||
              offer.find_first_of("123456789", name_end) != std::string_view::npos);
    });
  }

  void upgrade() {
    if (!beast::websocket::is_upgrade(request())) {
      return answer(http::status::upgrade_required,
                    "This is a WebSocket. A proxy must pass on Upgrade and Connection.\n");
    }
    if (buffer_.size() != 0) {
      return answer(http::status::bad_request, "Wait for the handshake before sending frames.\n");
    }
    const auto& server = hub().settings.server;
    const std::string_view origin = header("Origin");
    if (!origin.empty() && !is_origin_allowed(origin, host(), server.allowed_origins)) {
      if (hub().foreign_origins.admits()) {
        spdlog::warn("refused a page from {}, which is not in server.allowed_origins",
                     origin.substr(0, max_logged_bytes));
      }
      return answer(http::status::forbidden, "This page's origin is not allowed here.\n");
    }
    const rooms::Address address(
        client_address(stream_.wire().remote(), forwarded_for(), server.trusted_proxies));
    start_websocket_session(stream_.shared_wire(), request(), address);
  }

  /// The name by which the browser knows the relay.
  [[nodiscard]] std::string_view host() const {
    const bool proxied = is_trusted(stream_.wire().remote(), hub().settings.server.trusted_proxies);
    const std::string_view forwarded = proxied ? header("X-Forwarded-Host") : "";
    return forwarded.empty() ? header("Host") : forwarded.substr(0, forwarded.find(','));
  }

  /// A proxy may add a line of its own rather than extend the client's.
  [[nodiscard]] std::string forwarded_for() const {
    std::string hops;
    for (auto [line, end] = request().equal_range("X-Forwarded-For"); line != end; ++line) {
      hops.append(hops.empty() ? "" : ",").append(line->value());
    }
    return hops;
  }

  void answer(http::status status, std::string_view body,
              const char* type = "text/plain; charset=utf-8") {
    Response response(status, 11);
    response.set(http::field::content_type, type);
    response.set(http::field::cache_control, "no-store");
    if (status == http::status::method_not_allowed) response.set(http::field::allow, "GET, HEAD");
    send(std::move(response), body);
  }

  void send(Response response, std::string_view body) {
    response.set("X-Content-Type-Options", "nosniff");
    response.keep_alive(false);
    if (response.result() != http::status::not_modified) response.content_length(body.size());
    http::write(stream_, response);
    if (request().method() != http::verb::head) stream_.wire().gather(body);
    // The request's deadline has been met, and a large file on a slow line needs time of its own.
    stream_.wire().clear_deadline();
    stream_.wire().finish(std::chrono::seconds(body.size() / slowest_bytes_per_second));
  }

  WireStream stream_;
  Port port_;
  beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
};

}  // namespace

void start_http_session(std::shared_ptr<Wire> wire, Port port) {
  std::make_shared<HttpSession>(std::move(wire), port)->start();
}

}  // namespace hangar::net
