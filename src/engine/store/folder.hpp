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
  /// Packages that cannot be written to, whose tests are kept here.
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

  /// Throws if the file that states it is wrong.
  Bytes cap() const;
  void set_cap(Bytes cap) const;

  /// Makes nothing, and tells of trouble instead of throwing.
  CacheState inspect() const;
  /// Removes what was used longest ago, until the rest fits. With 0 it removes all but the cap.
  /// Tests that a running judge holds stay.
  void prune(Bytes size) const;

  /// Removes generated tests as far as they must go for the whole to fit. Returns what is left of
  /// `size` for the store's file.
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
