// Settings' values to and from text. A parser throws BadValue with what it wanted.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "config/settings.hpp"

namespace hangar::config {

/// `what()` completes the sentence "The key must be …".
struct BadValue : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most);
Duration parse_duration(std::string_view text);
Endpoint parse_endpoint(std::string_view text);
Network parse_network(std::string_view text);
/// As a browser sends it: lower case, with no default port and no slash at the end.
std::string parse_origin(std::string_view text);

/// As nats://HOST:PORT or tls://HOST:PORT.
std::string parse_nats_server(std::string_view text);

std::string to_text(Duration duration);
std::string to_text(const Endpoint& endpoint);
std::string to_text(const Network& network);

/// Nothing unless all of `text` is an IPv4 or IPv6 address.
std::optional<IpBytes> parse_ip(std::string_view text);
bool is_ipv4(const IpBytes& address);

}  // namespace hangar::config
