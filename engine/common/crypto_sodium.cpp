#include <cstdlib>

#include <sodium.h>

#include "engine/common/crypto.hpp"

namespace hangar::engine::crypto {
namespace {

constexpr int base64url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

void initialise() {
  static const int result = sodium_init();
  if (result < 0) std::abort();
}

}  // namespace

Bytes32 entropy() {
  initialise();
  Bytes32 bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  return bytes;
}

Bytes32 sha256(ByteView message) {
  Bytes32 digest{};
  crypto_hash_sha256(digest.data(), message.data(), message.size());
  return digest;
}

Bytes32 hmac_sha256(const Bytes32& key, ByteView message) {
  Bytes32 digest{};
  crypto_auth_hmacsha256(digest.data(), message.data(), message.size(), key.data());
  return digest;
}

Bytes32 x25519_public_key(const Bytes32& secret_key) {
  initialise();
  Bytes32 public_key{};
  crypto_scalarmult_base(public_key.data(), secret_key.data());
  return public_key;
}

std::optional<Bytes32> x25519(const Bytes32& secret_key, const Bytes32& public_key) {
  initialise();
  Bytes32 shared{};
  if (crypto_scalarmult(shared.data(), secret_key.data(), public_key.data()) != 0)
    return std::nullopt;
  return shared;
}

Bytes encrypt(const Bytes32& key, const Nonce& nonce, ByteView plain) {
  initialise();
  Bytes sealed(plain.size() + tag_bytes);
  crypto_aead_chacha20poly1305_ietf_encrypt(sealed.data(), nullptr, plain.data(), plain.size(),
                                            nullptr, 0, nullptr, nonce.data(), key.data());
  return sealed;
}

std::optional<Bytes> decrypt(const Bytes32& key, const Nonce& nonce, ByteView sealed) {
  initialise();
  if (sealed.size() < tag_bytes) return std::nullopt;
  Bytes plain(sealed.size() - tag_bytes);
  if (crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(),
                                                sealed.size(), nullptr, 0, nonce.data(),
                                                key.data()) != 0) {
    return std::nullopt;
  }
  return plain;
}

std::string to_base64(ByteView bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), base64url) - 1, '\0');
  sodium_bin2base64(text.data(), text.size() + 1, bytes.data(), bytes.size(), base64url);
  return text;
}

std::optional<Bytes> from_base64(std::string_view text) {
  Bytes bytes(text.size() + 1);
  std::size_t length = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, &length,
                        nullptr, base64url) != 0) {
    return std::nullopt;
  }
  bytes.resize(length);
  // Some versions of libsodium read a byte above 127 as a digit.
  if (to_base64(bytes) != text) return std::nullopt;
  return bytes;
}

std::string to_hex(ByteView bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
  return text;
}

std::optional<Bytes> from_hex(std::string_view text) {
  Bytes bytes(text.size() + 1);
  std::size_t length = 0;
  if (sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, &length,
                     nullptr) != 0) {
    return std::nullopt;
  }
  bytes.resize(length);
  return bytes;
}

}  // namespace hangar::engine::crypto
