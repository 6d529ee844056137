// The few primitives that the engine takes from its platform. crypto_sodium.cpp supplies them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/common/bytes.hpp"

namespace hangar::engine::crypto {

using Nonce = std::array<std::uint8_t, 12>;
inline constexpr std::size_t tag_bytes = 16;

/// From the operating system.
Bytes32 entropy();

Bytes32 sha256(ByteView message);
Bytes32 hmac_sha256(const Bytes32& key, ByteView message);

Bytes32 x25519_public_key(const Bytes32& secret_key);
/// Nothing for a public key of low order, which would make the result known to everybody.
std::optional<Bytes32> x25519(const Bytes32& secret_key, const Bytes32& public_key);

/// ChaCha20-Poly1305 as in RFC 8439, with the tag at the end.
Bytes encrypt(const Bytes32& key, const Nonce& nonce, ByteView plain);
std::optional<Bytes> decrypt(const Bytes32& key, const Nonce& nonce, ByteView sealed);

/// Base64url without padding. Each byte string has exactly one spelling that is accepted.
std::string to_base64(ByteView bytes);
std::optional<Bytes> from_base64(std::string_view text);

std::string to_hex(ByteView bytes);
std::optional<Bytes> from_hex(std::string_view text);

}  // namespace hangar::engine::crypto
