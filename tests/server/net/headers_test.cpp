#include "server/net/headers.hpp"

#include "config/values.hpp"
#include "server/rooms/address_book.hpp"
#include "tests/support/testing.hpp"

namespace hangar::testing {
namespace {

config::IpBytes ip(std::string_view text) { return must(config::parse_ip(text)); }

}  // namespace

TEST_CASE("X-Forwarded-For is read from the right, as far as trusted proxies vouch for it") {
  const std::vector proxies{config::parse_network("10.0.0.0/9"), config::parse_network("::1")};
  const auto client = [&](const char* peer, const char* header) {
    return net::client_address(ip(peer), header, proxies);
  };
  CHECK(client("192.0.2.9", "198.51.100.1") == ip("192.0.2.9"));
  CHECK(client("10.128.0.1", "198.51.100.1") == ip("10.128.0.1"));
  CHECK(client("10.0.0.1", "") == ip("10.0.0.1"));
  CHECK(client("10.0.0.1", "203.0.113.7, 198.51.100.1") == ip("198.51.100.1"));
  CHECK(client("::1", "203.0.113.7,198.51.100.1:4711 , 10.127.0.2") == ip("198.51.100.1"));
  CHECK(client("::1", "[2001:db8::1]:4711") == ip("2001:db8::1"));
  CHECK(client("::1", "198.51.100.1, unknown") == ip("::1"));
}

TEST_CASE("an address is an IPv4 address or an IPv6 /64") {
  const auto address = [](const char* text) { return rooms::Address(ip(text)); };
  CHECK(address("2001:db8::1") == address("2001:db8::ffff:2"));
  CHECK(address("2001:db8::1") != address("2001:db8:0:1::1"));
  CHECK(address("192.0.2.1") == address("::ffff:192.0.2.1"));
  CHECK(address("192.0.2.1") != address("192.0.2.2"));
}

}  // namespace hangar::testing
