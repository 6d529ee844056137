// The layout is that of "B-tree Pages" in SQLite's "Database File Format".
#include "server/store/page_scrubber.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include <sqlite3.h>

namespace hangar::store {
namespace {

using Page = std::span<const std::uint8_t>;

/// The first byte of a table's leaf page. Other kinds of page begin with another type, or with a
/// page number, which `max_page_count` keeps too low to begin with this byte.
constexpr std::uint8_t table_leaf = 0x0D;
constexpr const char* limit_page_numbers = "PRAGMA max_page_count = 200000000";
constexpr std::size_t header_bytes = 8;

/// The file system's own methods, which are the same for every store.
const sqlite3_io_methods* plain_methods = nullptr;

std::size_t number_at(Page page, std::size_t offset) {
  return (std::size_t{page[offset]} << 8U) | page[offset + 1];
}

/// SQLite writes a database file in whole pages.
int write_scrubbed(sqlite3_file* file, const void* data, int size, sqlite3_int64 offset) {
  const Page page(static_cast<const std::uint8_t*>(data), static_cast<std::size_t>(size));
  if (page.size() < header_bytes || page.front() != table_leaf) {
    return plain_methods->xWrite(file, data, size, offset);
  }
  const std::size_t pointers_end = header_bytes + (2 * number_at(page, 3));
  const std::size_t rows_begin = std::min(number_at(page, 5), page.size());
  std::vector<std::uint8_t> copy(page.begin(), page.end());
  if (pointers_end < rows_begin) std::fill_n(&copy[pointers_end], rows_begin - pointers_end, 0);
  return plain_methods->xWrite(file, copy.data(), size, offset);
}

}  // namespace

void scrub_written_pages(Sqlite& store) {
  store.execute(limit_page_numbers);
  sqlite3_file* file = nullptr;
  sqlite3_file_control(store.handle(), "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void*>(&file));
  static const sqlite3_io_methods scrubbing_methods = [&] {
    plain_methods = file->pMethods;
    sqlite3_io_methods methods = *plain_methods;
    methods.xWrite = write_scrubbed;
    return methods;
  }();
  file->pMethods = &scrubbing_methods;
}

}  // namespace hangar::store
