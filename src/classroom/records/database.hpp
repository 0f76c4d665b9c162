#pragma once

// The SQLite connection behind Records. Only the sources of that class include this header.

#include <SQLiteCpp/SQLiteCpp.h>

#include <mutex>

#include "classroom/records/records.hpp"

namespace judge::classroom {

/// Bytes that need not be text.
struct Blob {
  std::string_view bytes;
};

class Records::Database {
 public:
  Database(const fs::path& file, Access access);

  /// Gives `take` each row that the statement finds.
  void select(const std::string& sql, const auto& take, const auto&... values) {
    guarded([&] {
      SQLite::Statement statement(connection(), sql);
      int place = 0;
      (bind(statement, ++place, values), ...);
      while (statement.executeStep()) take(statement);
    });
  }

  /// What `read` makes of each row.
  template <typename Row>
  std::vector<Row> rows(const std::string& sql, Row (*read)(SQLite::Statement&),
                        const auto&... values) {
    std::vector<Row> found;
    select(
        sql, [&](SQLite::Statement& row) { found.push_back(read(row)); }, values...);
    return found;
  }

  template <typename Row>
  std::optional<Row> row(const std::string& sql, Row (*read)(SQLite::Statement&),
                         const auto&... values) {
    std::vector<Row> found = rows(sql, read, values...);
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
  }

  void change(const std::string& sql, const auto&... values) {
    select(
        sql, [](SQLite::Statement&) {}, values...);
  }

  /// Makes all the changes of `action`, or none.
  void in_transaction(const std::function<void()>& action);

 private:
  /// Holds the lock, and turns SQLite's failures into an Error.
  void guarded(const std::function<void()>& action);
  SQLite::Database& connection() { return *connection_; }
  void settle_format(Access access);

  static void bind(SQLite::Statement& to, int place, const std::string& text) {
    to.bind(place, text);
  }
  static void bind(SQLite::Statement& to, int place, std::int64_t number) {
    to.bind(place, number);
  }
  static void bind(SQLite::Statement& to, int place, std::optional<double> number);
  static void bind(SQLite::Statement& to, int place, course::Instant time);
  static void bind(SQLite::Statement& to, int place, Blob blob);

  fs::path file_;
  std::recursive_mutex mutex_;
  std::unique_ptr<SQLite::Database> connection_;
};

}  // namespace judge::classroom
