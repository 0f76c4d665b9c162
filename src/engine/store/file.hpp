#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <cstdint>
#include <exception>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"

namespace judge::engine {

/// The store's SQLite database, for one thread at a time. Throws when it cannot be used.
class StoreFile {
 public:
  explicit StoreFile(const fs::path& folder);

  /// A value that fails its checksum counts as missing.
  std::optional<std::string> read(const Digest& key);
  /// In one transaction, which also records what has been read.
  void write(const std::map<Digest, std::string>& values);
  /// Drops the least recently used values until the file fits in `capacity`.
  void shrink_to(Bytes capacity);

  /// Keeps every other judge out until this object ends.
  void lock();
  /// Whether another judge has removed or replaced the file. Our open file may then even seem
  /// damaged, because the new file's journal has the same name as its own.
  bool was_removed();

  Bytes size();
  std::uint64_t count();

  /// An upper bound on how much the file grows when this value is added.
  static Bytes space_for(std::string_view value);
  static fs::path path_in(const fs::path& folder) { return folder / "store-1.sqlite"; }
  static bool means_damage(const std::exception& failure);
  /// False, with errno set, if the file is still there.
  static bool remove(const fs::path& folder);

 private:
  SQLite::Database database_;
  SQLite::Statement select_{database_, "SELECT used, checksum, value FROM entries WHERE key = ?"};
  SQLite::Statement insert_{database_, "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)"};
  SQLite::Statement touch_{database_, "UPDATE entries SET used = ? WHERE key = ?"};
  std::vector<Digest> read_since_write_;
};

}  // namespace judge::engine
