#include "server/net/headers.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>

#include "config/values.hpp"
#include "protocol/text.hpp"

namespace hangar::net {
namespace {

/// Some proxies add the client's port: "192.0.2.1:4711" or "[2001:db8::1]:4711".
std::optional<config::IpBytes> parse_hop(std::string_view hop) {
  if (hop.starts_with('[')) return config::parse_ip(hop.substr(1, hop.find(']') - 1));
  return config::parse_ip(std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop);
}

}  // namespace

bool is_trusted(const config::IpBytes& address, const std::vector<config::Network>& proxies) {
  return std::ranges::any_of(proxies, [&](const auto& proxy) { return proxy.contains(address); });
}

config::IpBytes client_address(const config::IpBytes& peer, std::string_view forwarded_for,
                               const std::vector<config::Network>& proxies) {
  config::IpBytes address = peer;
  while (!forwarded_for.empty() && is_trusted(address, proxies)) {
    const std::size_t comma = forwarded_for.rfind(',');
    const auto hop = parse_hop(protocol::trimmed(forwarded_for.substr(comma + 1)));
    if (!hop) break;
    address = *hop;
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  return address;
}

bool is_origin_allowed(std::string_view origin, std::string_view host,
                       const std::vector<std::string>& allowed) {
  const auto is_own = [&](const std::string& scheme, std::string_view default_port) {
    const std::size_t length =
        host.size() - (host.ends_with(default_port) ? default_port.size() : 0);
    return boost::iequals(origin, scheme + std::string(host.substr(0, length)));
  };
  return is_own("http://", ":80") || is_own("https://", ":443") ||
         std::ranges::any_of(allowed, [&](const std::string& listed) {
           return listed == "*" || boost::iequals(listed, origin);
         });
}

}  // namespace hangar::net
