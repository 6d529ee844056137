// X-Forwarded-For: nothing that a client writes may change whom the relay takes it for.
#include "config/values.hpp"
#include "server/net/headers.hpp"
#include "tests/fuzz/fuzzing.hpp"

using namespace hangar;

void fuzz(std::string_view input) {
  static const std::vector proxies{config::parse_network("10.0.0.0/8"),
                                   config::parse_network("fd00::/9")};
  static const config::IpBytes proxy = config::parse_ip("10.0.0.1").value();
  static const config::IpBytes client = config::parse_ip("192.0.2.1").value();

  insist(net::client_address(client, input, proxies) == client);
  insist(net::client_address(proxy, std::string(input) + ", 192.0.2.1", proxies) == client);
  net::client_address(proxy, input, proxies);
  net::is_origin_allowed(input, input.substr(input.size() / 2), {"https://example.org"});
}
