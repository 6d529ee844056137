// The store's folder and file: who may open them, and in which format.
#pragma once

#include <filesystem>
#include <stdexcept>

#include "server/store/sqlite.hpp"

namespace hangar::store {

/// Why a store cannot be used, in words for the operator. Nothing in it has been changed.
struct StoreRefused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Keeps other relays out of a folder, which it makes if need be, for as long as it lives.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

/// Opens the store in a locked folder, or makes an empty one. Throws StoreRefused or SqliteError.
Sqlite open_store(const std::filesystem::path& folder);

/// The refusal for a store whose content is wrong in the way that `fault` says.
StoreRefused damaged(const std::filesystem::path& folder, std::string_view fault);

}  // namespace hangar::store
