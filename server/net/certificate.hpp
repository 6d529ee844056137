#pragma once

#include <memory>

#include "config/settings.hpp"

struct ssl_ctx_st;

namespace hangar::net {

/// OpenSSL's context, with a certificate and its key. A connection keeps its own hold on it.
using Certificate = ssl_ctx_st;

/// Null when TLS is off. Throws config::ConfigError, naming the key whose file is no good.
std::shared_ptr<Certificate> load_certificate(const config::Settings::Tls& files);

}  // namespace hangar::net
