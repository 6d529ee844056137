// Ownership and errors for SQLite's handles. Every failure throws SqliteError.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "server/store/journal.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace hangar::store {

class SqliteError : public std::runtime_error {
 public:
  explicit SqliteError(sqlite3* connection);

  /// Whether the file's content is at fault, rather than the disk or a lock.
  [[nodiscard]] bool is_damage() const;

 private:
  int code_;
};

/// One run of a statement. It is reset when this goes, so it never holds a transaction open.
class Rows {
 public:
  explicit Rows(sqlite3_stmt* statement) : statement_(statement) {}

  bool next();
  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] std::uint64_t count(int column) const;
  /// Valid until `next`.
  [[nodiscard]] std::string_view bytes(int column) const;
  [[nodiscard]] RoomId room(int column) const;

 private:
  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };
  std::unique_ptr<sqlite3_stmt, Reset> statement_;
};

class Statement {
 public:
  Statement(sqlite3* connection, const char* sql);

  /// Strings and ids are not copied, so they must outlive the rows.
  template <class... Values>
  Rows query(const Values&... values) {
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return Rows(statement_.get());
  }

  template <class... Values>
  void run(const Values&... values) {
    Rows rows = query(values...);
    while (rows.next()) {
    }
  }

  /// The first column of the first row, or 0.
  template <class... Values>
  std::uint64_t count(const Values&... values) {
    Rows rows = query(values...);
    return rows.next() ? rows.count(0) : 0;
  }

 private:
  void bind(int index, std::uint64_t number);
  void bind(int index, Millis time);
  void bind(int index, std::string_view blob);
  void bind(int index, const RoomId& room);
  void bind(int index, const std::optional<RoomId>& room);
  void check(int result) const;

  struct Finalize {
    void operator()(sqlite3_stmt* statement) const;
  };
  std::unique_ptr<sqlite3_stmt, Finalize> statement_;
};

/// For one thread at a time.
class Sqlite {
 public:
  enum class Access : std::uint8_t { read, write };

  Sqlite(const std::string& path, Access access, const char* vfs = nullptr);

  void execute(const char* sql);
  Statement prepare(const char* sql) { return {connection_.get(), sql}; }
  [[nodiscard]] sqlite3* handle() const { return connection_.get(); }

  /// All of `work` is committed, or none of it.
  template <class Work>
  void transact(Work work) {
    try {
      execute("BEGIN IMMEDIATE");
      work();
      execute("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  void roll_back() noexcept;

  struct Close {
    void operator()(sqlite3* connection) const;
  };
  std::unique_ptr<sqlite3, Close> connection_;
};

}  // namespace hangar::store
