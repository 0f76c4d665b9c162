#include "engine/store/file.hpp"

#include <fcntl.h>
#include <sqlite3.h>

#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "base/fd.hpp"

namespace judge::engine {
namespace {

constexpr int wait_for_lock_ms = 60'000;

/// The time of last use is kept in whole hours, so that a regrade does not rewrite every row that
/// it reads.
std::int64_t hours_since_1970() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::hours>(now).count();
}

Digest checksum_of(const Digest& key, std::string_view value) {
  return Hasher().add(key).add(value).finish();
}

void bind_bytes(SQLite::Statement& statement, int index, std::string_view bytes) {
  statement.bindNoCopy(index, static_cast<const void*>(bytes.data()),
                       static_cast<int>(bytes.size()));
}

/// Holds the write lock from its start. A transaction that takes it later can fail without waiting.
void in_transaction(SQLite::Database& database, const auto& action) {
  database.exec("BEGIN IMMEDIATE");
  action();
  database.exec("COMMIT");
}

SQLite::Database open_database(const fs::path& folder) {
  fs::create_directories(folder);
  const fs::path path = StoreFile::path_in(folder);
  // The file is private, because it holds answers and students' programs. An existing file is not
  // opened here, since closing it would release this process's locks on it.
  if (const Fd made(::open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600));
      !made && errno != EEXIST) {
    throw_errno("create the file");
  }
  SQLite::Database database(path.string(), SQLite::OPEN_READWRITE, wait_for_lock_ms);
  // No WAL, which is unsafe on NFS. No syncing: the journal survives a killed process, and
  // checksums catch what a power cut does.
  database.exec(R"(
    PRAGMA synchronous = OFF;
    PRAGMA secure_delete = OFF;
    PRAGMA journal_mode = TRUNCATE;
  )");
  if (!database.tableExists("entries")) {
    database.exec(R"(
      PRAGMA auto_vacuum = INCREMENTAL;
      CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, used INTEGER, checksum BLOB, value BLOB);
    )");
  }
  return database;
}

}  // namespace

StoreFile::StoreFile(const fs::path& folder) : database_(open_database(folder)) {}

std::optional<std::string> StoreFile::read(const Digest& key) {
  bind_bytes(select_, 1, key.view());
  std::optional<std::string> value;
  if (select_.executeStep()) {
    value = select_.getColumn(2).getString();
    if (select_.getColumn(1).getString() != checksum_of(key, *value).view()) value.reset();
    if (value && select_.getColumn(0).getInt64() < hours_since_1970()) {
      read_since_write_.push_back(key);
    }
  }
  select_.reset();
  return value;
}

void StoreFile::write(const std::map<Digest, std::string>& values) {
  if (values.empty() && read_since_write_.empty()) return;
  const std::int64_t now = hours_since_1970();
  in_transaction(database_, [&] {
    for (const auto& [key, value] : values) {
      const Digest checksum = checksum_of(key, value);
      bind_bytes(insert_, 1, key.view());
      insert_.bind(2, now);
      bind_bytes(insert_, 3, checksum.view());
      bind_bytes(insert_, 4, value);
      insert_.exec();
      insert_.reset();
    }
    for (const Digest& key : read_since_write_) {
      touch_.bind(1, now);
      bind_bytes(touch_, 2, key.view());
      touch_.exec();
      touch_.reset();
    }
  });
  read_since_write_.clear();
}

void StoreFile::shrink_to(Bytes capacity) {
  for (bool has_dropped = true; has_dropped && size() > capacity;) {
    // A little more than is needed, so that the next write does not have to do this again.
    const std::uint64_t excess = size().count - capacity.count + capacity.count / 10;
    in_transaction(database_, [&] {
      SQLite::Statement drop(database_, R"(
        DELETE FROM entries WHERE rowid IN (
          SELECT id FROM (
            SELECT id, sum(size) OVER (ORDER BY used, id) - size AS older
            FROM (SELECT rowid AS id, used, length(value) + 120 AS size FROM entries))
          WHERE older < ?))");
      drop.bind(1, static_cast<std::int64_t>(excess));
      has_dropped = drop.exec() > 0;
      database_.exec("PRAGMA incremental_vacuum");
    });
  }
}

void StoreFile::lock() { database_.exec("BEGIN EXCLUSIVE"); }

bool StoreFile::was_removed() {
  int has_moved = 0;
  sqlite3_file_control(database_.getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  return has_moved != 0;
}

Bytes StoreFile::size() {
  const auto pragma = [&](const char* query) {
    return static_cast<std::uint64_t>(database_.execAndGet(query).getInt64());
  };
  return {pragma("PRAGMA page_count") * pragma("PRAGMA page_size")};
}

std::uint64_t StoreFile::count() {
  return static_cast<std::uint64_t>(
      database_.execAndGet("SELECT count(*) FROM entries").getInt64());
}

bool StoreFile::means_damage(const std::exception& failure) {
  const auto* from_sqlite = dynamic_cast<const SQLite::Exception*>(&failure);
  if (from_sqlite == nullptr) return false;
  const int code = from_sqlite->getErrorCode();
  // Our statements are fixed, so a plain error means that the table is not as we made it.
  return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
}

bool StoreFile::remove(const fs::path& folder) {
  ::unlink((path_in(folder) += "-journal").c_str());
  return ::unlink(path_in(folder).c_str()) == 0 || errno == ENOENT;
}

Bytes StoreFile::space_for(std::string_view value) {
  // A row that does not fit in the rest of a page may leave that much of the page unused.
  constexpr std::uint64_t page = 4096;
  const std::uint64_t row = value.size() + 160;
  return {row + row / 100 + std::min(row, page)};
}

}  // namespace judge::engine
