#include "server/store/sqlite.hpp"

#include <system_error>

#include <sqlite3.h>

#include "server/store/bytes.hpp"

namespace hangar::store {
namespace {

std::string describe_failure(sqlite3* connection) {
  const int code = sqlite3_errcode(connection);
  const int system_code = sqlite3_system_errno(connection);
  std::string text = sqlite3_errmsg(connection);
  if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_code != 0) {
    text += " (" + std::generic_category().message(system_code) + ")";
  }
  return text;
}

}  // namespace

SqliteError::SqliteError(sqlite3* connection)
    : std::runtime_error(describe_failure(connection)), code_(sqlite3_errcode(connection)) {}

bool SqliteError::is_damage() const { return code_ == SQLITE_CORRUPT || code_ == SQLITE_NOTADB; }

void Rows::Reset::operator()(sqlite3_stmt* statement) const { sqlite3_reset(statement); }

bool Rows::next() {
  const int result = sqlite3_step(statement_.get());
  if (result != SQLITE_ROW && result != SQLITE_DONE) {
    throw SqliteError(sqlite3_db_handle(statement_.get()));
  }
  return result == SQLITE_ROW;
}

bool Rows::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::uint64_t Rows::count(int column) const { return static_cast<std::uint64_t>(integer(column)); }

std::string_view Rows::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

RoomId Rows::room(int column) const { return ByteReader(bytes(column)).next<RoomId>(); }

Statement::Statement(sqlite3* connection, const char* sql) {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection, sql, -1, &statement, nullptr) != SQLITE_OK) {
    throw SqliteError(connection);
  }
  statement_.reset(statement);
}

void Statement::Finalize::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

void Statement::check(int result) const {
  if (result != SQLITE_OK) throw SqliteError(sqlite3_db_handle(statement_.get()));
}

void Statement::bind(int index, std::uint64_t number) {
  check(sqlite3_bind_int64(statement_.get(), index, static_cast<sqlite3_int64>(number)));
}

void Statement::bind(int index, Millis time) {
  check(sqlite3_bind_int64(statement_.get(), index, time.count()));
}

void Statement::bind(int index, std::string_view blob) {
  check(sqlite3_bind_blob64(statement_.get(), index, blob.data(), blob.size(), SQLITE_STATIC));
}

void Statement::bind(int index, const RoomId& room) {
  check(sqlite3_bind_blob64(statement_.get(), index, room.data(), room.size(), SQLITE_STATIC));
}

void Statement::bind(int index, const std::optional<RoomId>& room) {
  if (room) {
    bind(index, *room);
  } else {
    check(sqlite3_bind_null(statement_.get(), index));
  }
}

Sqlite::Sqlite(const std::string& path, Access access, const char* vfs) {
  const int mode =
      access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* connection = nullptr;
  const int result = sqlite3_open_v2(path.c_str(), &connection, mode | SQLITE_OPEN_NOMUTEX, vfs);
  connection_.reset(connection);
  if (result != SQLITE_OK) throw SqliteError(connection);
}

void Sqlite::Close::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }

void Sqlite::execute(const char* sql) {
  if (sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw SqliteError(connection_.get());
  }
}

void Sqlite::roll_back() noexcept {
  // After some errors SQLite has rolled back already, and this then fails harmlessly.
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace hangar::store
