// The end-to-end sealing of one round.
//
// The keys hang on everything that was said in the clear. So if the relay changes any of it, the
// players end up with different keys, and what follows is unreadable rather than seemingly false.
#pragma once

#include <optional>

#include "engine/planes/messages.hpp"
#include "engine/planes/sides.hpp"

namespace hangar::engine::planes {

/// The part of an invitation link that never reaches the relay.
using LinkSecret = Bytes16;

class Channel {
 public:
  /// Nothing if the other side's public key is unusable, or the guest insists on a link's secret
  /// that this player does not have.
  static std::optional<Channel> establish(const Pairing& pairing, const BySide<Commit>& commits,
                                          Side own_side, const Bytes32& secret_key,
                                          const std::optional<LinkSecret>& link);

  /// `index` counts the sender's sealed messages from 0. It is not sent, so a message that is
  /// dropped, repeated or moved does not open.
  [[nodiscard]] Sealed seal(Side from, std::uint32_t index, const Secret& secret) const;
  [[nodiscard]] std::optional<Secret> open(Side from, std::uint32_t index,
                                           const Sealed& sealed) const;

 private:
  struct Keys {
    Bytes32 cipher;
    Bytes32 nonce;
  };

  BySide<Keys> keys_;
};

}  // namespace hangar::engine::planes
