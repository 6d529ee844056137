#include "server/net/health_check.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include <openssl/bio.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include "config/values.hpp"

namespace hangar::net {
namespace {

constexpr unsigned patience_seconds = 3;

std::string address_to_ask(config::Endpoint listen) {
  if (listen.host == "0.0.0.0") listen.host = "127.0.0.1";
  if (listen.host == "::") listen.host = "::1";
  return config::to_text(listen);
}

}  // namespace

void check_health(const config::Settings& settings) {
  std::signal(SIGALRM, [](int /*signal*/) { std::_Exit(1); });
  alarm(patience_seconds);

  // The certificate is for a public name and nothing secret is sent, so it is not verified.
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> tls(SSL_CTX_new(TLS_client_method()),
                                                              SSL_CTX_free);
  const std::unique_ptr<BIO, decltype(&BIO_free_all)> connection(
      settings.tls.certificate.empty() ? BIO_new(BIO_s_connect()) : BIO_new_ssl_connect(tls.get()),
      BIO_free_all);
  const std::string address = address_to_ask(settings.server.listen);
  BIO_set_conn_hostname(connection.get(), address.c_str());

  std::array<char, 64> answer{};
  BIO_puts(connection.get(), "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
  BIO_read(connection.get(), answer.data(), answer.size() - 1);
  if (!std::string_view(answer.data()).starts_with("HTTP/1.1 200 ")) {
    throw std::runtime_error("no healthy relay answers at " + address);
  }
}

}  // namespace hangar::net
