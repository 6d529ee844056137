// What a request's headers are allowed to prove.
#pragma once

#include <string_view>
#include <vector>

#include "config/settings.hpp"

namespace hangar::net {

bool is_trusted(const config::IpBytes& address, const std::vector<config::Network>& proxies);

/// Whom a connection from `peer` speaks for. Each trusted proxy vouches for the address that it
/// appended to X-Forwarded-For, so the list is read from the right, up to the first address that is
/// not a trusted proxy. Whatever stands left of that is the client's own invention.
config::IpBytes client_address(const config::IpBytes& peer, std::string_view forwarded_for,
                               const std::vector<config::Network>& proxies);

/// Whether a page from `origin` may connect to the relay that it knows as `host`.
bool is_origin_allowed(std::string_view origin, std::string_view host,
                       const std::vector<std::string>& allowed);

}  // namespace hangar::net
