#include "classroom/records/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/error.hpp"

namespace judge::classroom {
namespace {

/// The letters "judg", by which SQLite's tools tell whose file it is.
constexpr int records_application_id = 0x6a756467;
constexpr int records_format = 1;
/// The wait is long because a backup holds a lock for as long as it copies.
constexpr int wait_for_records_ms = 30'000;

constexpr const char* records_tables = R"(
  CREATE TABLE accounts (
    number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, name TEXT NOT NULL,
    email TEXT NOT NULL, other_id TEXT NOT NULL, is_staff INTEGER NOT NULL,
    is_active INTEGER NOT NULL, code_hash TEXT NOT NULL UNIQUE);
  CREATE TABLE sessions (hash TEXT PRIMARY KEY, code_hash TEXT NOT NULL, ends INTEGER NOT NULL);
  CREATE INDEX sessions_by_code ON sessions (code_hash);
  CREATE TABLE attempts (
    number INTEGER PRIMARY KEY AUTOINCREMENT, account INTEGER NOT NULL, assignment TEXT NOT NULL,
    problem TEXT NOT NULL, time INTEGER NOT NULL, name TEXT NOT NULL, hash TEXT NOT NULL,
    repairs TEXT NOT NULL, entry_point TEXT NOT NULL, size INTEGER NOT NULL);
  CREATE INDEX attempts_by_account ON attempts (account);
  CREATE TABLE files (
    attempt INTEGER NOT NULL, was_sent INTEGER NOT NULL, is_judged INTEGER NOT NULL,
    name TEXT NOT NULL, content BLOB NOT NULL);
  CREATE INDEX files_by_attempt ON files (attempt);
  CREATE TABLE outcomes (
    attempt INTEGER PRIMARY KEY, verdict TEXT NOT NULL, open_verdict TEXT NOT NULL, score REAL,
    basis TEXT NOT NULL, is_explained INTEGER NOT NULL);
  CREATE TABLE details (attempt INTEGER PRIMARY KEY, build TEXT NOT NULL, content BLOB NOT NULL);
  CREATE TABLE drafts (
    account INTEGER NOT NULL, problem TEXT NOT NULL, name TEXT NOT NULL, content BLOB NOT NULL);
  CREATE INDEX drafts_by_account ON drafts (account, problem);
)";

}  // namespace

Records::Records(const fs::path& file, Access access)
    : database_(std::make_unique<Database>(file, access)) {}

Records::~Records() = default;

Records::Database::Database(const fs::path& file, Access access) : file_(file) {
  if (access == Access::read && !file_exists(file)) {
    throw Error({display_path(file)}, "there is no such file",
                "Give the folder that judge serve had as --data.");
  }
  guarded([&] {
    // Even a reader opens the file for writing, since it may have to roll back the half-made change
    // of a server that was killed.
    const int mode = SQLite::OPEN_READWRITE | (access == Access::write ? SQLite::OPEN_CREATE : 0);
    connection_ = std::make_unique<SQLite::Database>(file.string(), mode, wait_for_records_ms);
    // No WAL, since the nodes of a cluster may read the file over NFS.
    connection().exec("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL");
    settle_format(access);
  });
}

void Records::Database::settle_format(Access access) {
  const auto number = [&](const char* sql) { return connection().execAndGet(sql).getInt(); };
  if (access == Access::write && number("SELECT count(*) FROM sqlite_master") == 0) {
    in_transaction([&] {
      connection().exec(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}",
                                    records_tables, records_application_id, records_format));
    });
  }
  if (number("PRAGMA application_id") != records_application_id) {
    throw Error({display_path(file_)}, "judge serve did not write this file",
                "Give the folder that it had as --data, or a new one.");
  }
  if (const int format = number("PRAGMA user_version"); format != records_format) {
    throw Error({display_path(file_)},
                fmt::format("these records have format {}, and this judge knows format {}", format,
                            records_format),
                "Use the version of judge that wrote them, or a later one.");
  }
}

void Records::Database::in_transaction(const std::function<void()>& action) {
  guarded([&] {
    SQLite::Transaction transaction(connection());
    action();
    transaction.commit();
  });
}

void Records::Database::guarded(const std::function<void()>& action) {
  const std::lock_guard lock(mutex_);
  try {
    action();
  } catch (const SQLite::Exception& failure) {
    const bool is_damaged =
        failure.getErrorCode() == SQLITE_CORRUPT || failure.getErrorCode() == SQLITE_NOTADB;
    throw Error({display_path(file_)}, fmt::format("cannot use the records: {}", failure.what()),
                is_damaged ? "Put a backup in its place."
                           : "See that the disk has room, and that you may write to the folder.");
  }
}

void Records::Database::bind(SQLite::Statement& to, int place, std::optional<double> number) {
  if (number) to.bind(place, *number);
}

void Records::Database::bind(SQLite::Statement& to, int place, course::Instant time) {
  to.bind(place, std::int64_t{time.time_since_epoch().count()});
}

void Records::Database::bind(SQLite::Statement& to, int place, Blob blob) {
  // SQLite would store a null pointer as NULL, and not as an empty blob.
  const void* start = blob.bytes.empty() ? "" : blob.bytes.data();
  to.bindNoCopy(place, start, static_cast<int>(blob.bytes.size()));
}

}  // namespace judge::classroom
