#include "server/store/store_file.hpp"

#include <cerrno>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/page_scrubber.hpp"

namespace hangar::store {
namespace {

namespace fs = std::filesystem;

/// "HNGR".
constexpr std::uint64_t application_id = 0x484E4752;
/// Covers the tables below, the batches in database.cpp and the events in rooms/event_codec.cpp.
constexpr std::uint64_t format_version = 1;
/// Reading every page of a larger store would delay the start by seconds.
constexpr std::uintmax_t max_bytes_checked_at_start = std::uintmax_t{256} << 20U;

constexpr const char* schema = R"(
  CREATE TABLE batches (id INTEGER PRIMARY KEY, records BLOB NOT NULL);
  CREATE TABLE rooms (
    id BLOB NOT NULL UNIQUE,
    version INTEGER NOT NULL,
    active_at INTEGER NOT NULL,
    history BLOB NOT NULL);
  CREATE INDEX rooms_by_age ON rooms (active_at);
  CREATE TABLE codes (code INTEGER PRIMARY KEY, room BLOB, at INTEGER NOT NULL);
)";

fs::path file_in(const fs::path& folder) { return folder / "hangar.db"; }

void create_tables(Sqlite& store) {
  store.transact([&] {
    store.execute(schema);
    store.execute(("PRAGMA application_id = " + std::to_string(application_id)).c_str());
    store.execute(("PRAGMA user_version = " + std::to_string(format_version)).c_str());
  });
}

void check_format(Sqlite& store, const fs::path& folder) {
  if (store.prepare("PRAGMA application_id").count() != application_id) {
    throw StoreRefused(file_in(folder).string() + " is another program's database");
  }
  const std::uint64_t version = store.prepare("PRAGMA user_version").count();
  if (version > format_version) {
    throw StoreRefused(file_in(folder).string() + " was written by a newer Hangar (format " +
                       std::to_string(version) + "; this one reads format " +
                       std::to_string(format_version) + "). Upgrade the relay");
  }
}

void check_pages(Sqlite& store, const fs::path& folder) {
  Statement check = store.prepare("PRAGMA quick_check(1)");
  Rows rows = check.query();
  if (rows.next() && rows.bytes(0) != "ok") throw damaged(folder, "its pages do not add up");
}

/// Closing the last connection would otherwise move the write-ahead log into the file, even one
/// that was refused.
void set_checkpoint_on_close(Sqlite& store, bool enabled) {
  sqlite3_db_config(store.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, enabled ? 0 : 1, nullptr);
}

}  // namespace

FolderLock::FolderLock(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error)
    throw StoreRefused("cannot make the folder " + folder.string() + ": " + error.message());
  descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;

  error.assign(errno, std::generic_category());
  if (descriptor_ >= 0) ::close(descriptor_);
  throw StoreRefused(error == std::errc::operation_would_block
                         ? folder.string() + " is in use by another relay"
                         : "cannot lock " + folder.string() + ": " + error.message());
}

FolderLock::~FolderLock() { ::close(descriptor_); }

StoreRefused damaged(const fs::path& folder, std::string_view fault) {
  return StoreRefused{file_in(folder).string() + " is damaged: " + std::string(fault) +
                      ". Restore a backup, or move the folder away to start empty"};
}

Sqlite open_store(const fs::path& folder) {
  Sqlite store(fs::absolute(file_in(folder)), Sqlite::Access::write);
  set_checkpoint_on_close(store, false);
  const bool is_new = store.prepare("SELECT count(*) FROM sqlite_schema").count() == 0;
  if (!is_new) {
    check_format(store, folder);
    if (fs::file_size(file_in(folder)) <= max_bytes_checked_at_start) check_pages(store, folder);
  }
  // secure_delete overwrites what is deleted, which keeps retention a promise about the disk.
  store.execute(R"(
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
  )");
  scrub_written_pages(store);
  if (is_new) create_tables(store);
  set_checkpoint_on_close(store, true);
  return store;
}

}  // namespace hangar::store
