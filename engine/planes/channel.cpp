#include "engine/planes/channel.hpp"

#include "engine/common/crypto.hpp"

namespace hangar::engine::planes {
namespace {

using namespace std::string_view_literals;

/// A client that came back from an old save might seal other words under an index that it has used.
/// So the nonce also holds these bytes of a keyed hash of the words, and differs with them.
using Fingerprint = std::array<std::uint8_t, 6>;

crypto::Nonce nonce_of(std::uint32_t index, const Fingerprint& fingerprint) {
  const Bytes bytes = concatenate(std::array<std::uint8_t, 2>{}, index, fingerprint);
  ByteView view = bytes;
  return take<12>(view);
}

}  // namespace

std::optional<Channel> Channel::establish(const Pairing& pairing, const BySide<Commit>& commits,
                                          Side own_side, const Bytes32& secret_key,
                                          const std::optional<LinkSecret>& link) {
  const auto shared = crypto::x25519(secret_key, commits[other(own_side)].public_key);
  const bool by_link = commits[Side::guest].by_link;
  if (!shared || (by_link && !link)) return std::nullopt;

  Bytes transcript = concatenate("hangar/planes/1/keys"sv, pairing.round);
  for (const Side side : sides) {
    const Commit& commit = commits[side];
    append(transcript, concatenate(pairing.seats[side], commit.commitment, commit.public_key,
                                   static_cast<std::uint8_t>(commit.by_link)));
  }
  Bytes material = concatenate(*shared);
  if (by_link && link) append(material, *link);

  // HKDF-SHA-256, with the hash of the transcript as its salt.
  const Bytes32 root = crypto::hmac_sha256(crypto::sha256(transcript), material);
  const auto expand = [&](std::string_view purpose, Side side) {
    return crypto::hmac_sha256(root, concatenate(purpose, pairing.seats[side], std::uint8_t{1}));
  };
  Channel channel;
  for (const Side side : sides)
    channel.keys_[side] = {expand("cipher", side), expand("nonce", side)};
  return channel;
}

Sealed Channel::seal(Side from, std::uint32_t index, const Secret& secret) const {
  const Bytes plain = to_bytes(secret);
  const Bytes32 hash = crypto::hmac_sha256(keys_[from].nonce, concatenate(index, plain));
  ByteView rest = hash;
  const Fingerprint fingerprint = take<6>(rest);
  return {concatenate(fingerprint,
                      crypto::encrypt(keys_[from].cipher, nonce_of(index, fingerprint), plain))};
}

std::optional<Secret> Channel::open(Side from, std::uint32_t index, const Sealed& sealed) const {
  ByteView rest = sealed.bytes;
  if (rest.size() < sizeof(Fingerprint)) return std::nullopt;
  const Fingerprint fingerprint = take<6>(rest);
  const auto plain = crypto::decrypt(keys_[from].cipher, nonce_of(index, fingerprint), rest);
  return plain ? decode_secret(*plain) : std::nullopt;
}

}  // namespace hangar::engine::planes
