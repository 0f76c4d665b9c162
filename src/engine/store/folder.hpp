#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/units.hpp"

namespace judge::engine {

constexpr Bytes default_store_capacity = gib(4);
constexpr Bytes least_store_capacity = mib(1);

/// $XDG_CACHE_HOME/judge, or ~/.cache/judge. Empty if neither variable is set.
std::optional<fs::path> default_store_folder();

struct CacheState {
  fs::path folder;
  Bytes cap = default_store_capacity;
  /// Builds and results.
  std::uint64_t entries = 0;
  Bytes store_size;
  /// How many read-only packages have their generated tests kept here.
  std::size_t generated = 0;
  Bytes generated_size;
  /// What is wrong with it, if anything.
  std::string trouble;
  std::string remedy;

  Bytes size() const { return store_size + generated_size; }
};

/// The cache as a whole: the store's file, the generated tests, and the cap on both. The folder may
/// be one that holds other files, and these are never counted or removed.
class StoreFolder {
 public:
  explicit StoreFolder(fs::path path) : path_(std::move(path)) {}

  const fs::path& path() const { return path_; }

  /// The cache's size limit. Throws if the file that states it is wrong.
  Bytes cap() const;
  void set_cap(Bytes cap) const;

  /// Creates no files, and reports trouble in the result instead of throwing.
  CacheState inspect() const;
  /// Removes what was used longest ago, until the rest fits in `size`. With 0, only the setting of
  /// the cap is left. Tests that a running judge holds are never removed.
  void prune(Bytes size) const;

  /// Removes as many generated tests as is needed for the whole cache to fit in `size`. Returns how
  /// much of `size` is left for the store's file.
  Bytes make_room(Bytes size) const;

  struct Held {
    fs::path folder;
    Fd lock;
  };
  /// The private folder for a package's generated tests, which nothing removes while it is held.
  /// Empty if it cannot be written to.
  std::optional<Held> hold_generated(const fs::path& package) const;

 private:
  fs::path path_;
};

}  // namespace judge::engine
