// The default journal: SQLite, on a thread of its own.
#pragma once

#include <filesystem>
#include <memory>

#include "server/store/journal.hpp"

namespace hangar::store {

/// Throws StoreRefused. Destroying the journal waits for the commit under way and closes the store.
std::unique_ptr<Journal> open_disk_journal(const std::filesystem::path& folder, Hooks hooks);

}  // namespace hangar::store
