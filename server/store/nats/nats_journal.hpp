// The journal that many relays share: NATS JetStream orders and replicates each room's records.
#pragma once

#include <memory>

#include "config/settings.hpp"
#include "server/store/journal.hpp"

namespace hangar::store {

/// Throws if a server answers and is unfit. One that is down only leaves the relay unready. It
/// needs a `poll` at least every `Cluster::poll_interval`.
std::unique_ptr<Journal> open_nats_journal(const config::Settings& settings,
                                           std::uint64_t largest_record_bytes, Hooks hooks);

}  // namespace hangar::store
