// The default journal: SQLite, on a thread of its own.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>

#include "server/store/journal.hpp"

namespace hangar::store {

struct DiskHooks {
  /// Called on the store's thread when `poll` has something to return.
  std::function<void()> wake;
  /// Called from `poll`, with the time that a commit took and whether it went through.
  std::function<void(std::chrono::nanoseconds, bool)> committed;
};

/// Throws StoreRefused. Destroying the journal waits for the commit under way and closes the store.
std::unique_ptr<Journal> open_disk_journal(const std::filesystem::path& folder, DiskHooks hooks);

}  // namespace hangar::store
