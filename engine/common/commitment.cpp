#include "engine/common/commitment.hpp"

#include "engine/common/crypto.hpp"

namespace hangar::engine {

Commitment commit(std::string_view label, const RoundId& round, Seat seat, ByteView secret,
                  const Salt& salt) {
  return crypto::sha256(concatenate(label, round, seat, secret, salt));
}

}  // namespace hangar::engine
