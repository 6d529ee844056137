#include "server/store/log_gatherer.hpp"

#include <new>
#include <string>

#include <sqlite3.h>

namespace hangar::store {
namespace {

/// SQLite's own `xWrite` takes less than 128 KiB.
constexpr std::size_t max_gathered_bytes = std::size_t{60} * 1024;

/// It lies behind the usual VFS's own part of a log's `sqlite3_file`.
struct Gathered {
  const sqlite3_io_methods* plain = nullptr;
  sqlite3_io_methods gathering{};
  std::string bytes;
  sqlite3_int64 offset = 0;
};

sqlite3_vfs& plain_vfs() {
  static sqlite3_vfs* const vfs = sqlite3_vfs_find(nullptr);
  return *vfs;
}

int gathered_at() {
  constexpr int alignment = alignof(Gathered);
  return (plain_vfs().szOsFile + alignment - 1) / alignment * alignment;
}

Gathered& gathered_of(sqlite3_file* file) {
  return *reinterpret_cast<Gathered*>(reinterpret_cast<char*>(file) + gathered_at());
}

int write_out(sqlite3_file* file) {
  auto& [plain, gathering, bytes, offset] = gathered_of(file);
  if (bytes.empty()) return SQLITE_OK;
  const int result = plain->xWrite(file, bytes.data(), static_cast<int>(bytes.size()), offset);
  bytes.clear();
  return result;
}

int gather(sqlite3_file* file, const void* data, int size, sqlite3_int64 at) {
  auto& [plain, gathering, bytes, offset] = gathered_of(file);
  const bool follows = at == offset + static_cast<sqlite3_int64>(bytes.size());
  if (!follows || bytes.size() >= max_gathered_bytes) {
    if (const int result = write_out(file); result != SQLITE_OK) return result;
  }
  if (bytes.empty()) offset = at;
  bytes.append(static_cast<const char*>(data), static_cast<std::size_t>(size));
  return SQLITE_OK;
}

template <auto Method, class... Values>
int after_writing(sqlite3_file* file, Values... values) {
  const int result = write_out(file);
  return result != SQLITE_OK ? result : (gathered_of(file).plain->*Method)(file, values...);
}

/// What is still gathered was never synced, so it belongs to no commit.
int close_log(sqlite3_file* file) {
  file->pMethods = gathered_of(file).plain;
  gathered_of(file).~Gathered();
  return file->pMethods->xClose(file);
}

int open_file(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* given) {
  const int result = plain_vfs().xOpen(&plain_vfs(), name, file, flags, given);
  if (result != SQLITE_OK || (flags & SQLITE_OPEN_WAL) == 0) return result;
  sqlite3_io_methods& methods =
      (new (&gathered_of(file)) Gathered{file->pMethods, *file->pMethods})->gathering;
  methods.xWrite = gather;
  methods.xRead = after_writing<&sqlite3_io_methods::xRead>;
  methods.xSync = after_writing<&sqlite3_io_methods::xSync>;
  methods.xTruncate = after_writing<&sqlite3_io_methods::xTruncate>;
  methods.xFileSize = after_writing<&sqlite3_io_methods::xFileSize>;
  methods.xClose = close_log;
  file->pMethods = &methods;
  return SQLITE_OK;
}

}  // namespace

const char* gathering_vfs() {
  static sqlite3_vfs vfs = [] {
    sqlite3_vfs copy = plain_vfs();
    copy.zName = "hangar";
    copy.szOsFile = gathered_at() + static_cast<int>(sizeof(Gathered));
    copy.xOpen = open_file;
    return copy;
  }();
  sqlite3_vfs_register(&vfs, 0);
  return vfs.zName;
}

}  // namespace hangar::store
