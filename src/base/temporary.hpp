#pragma once

/// Everything that judge keeps on disk for a while. It lies in $TMPDIR, or else in /tmp or
/// /var/tmp. While it is in use it is locked or has no name, so that remove_abandoned can tell what
/// a killed judge left behind.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/units.hpp"

namespace judge::inline base {

/// /tmp is often held in memory, so large things try /var/tmp before it.
enum class Bulk { small, large };

/// The folders that may take temporary things, the best first.
std::vector<std::string> temporary_places(Bulk bulk = Bulk::small);
/// The first of them that can be written to.
fs::path temporary_place(Bulk bulk = Bulk::small);

/// Starts the names of temporary things and, after a dot, of partial files. It names the host,
/// since a lock on a shared disk may not reach other hosts.
std::string unfinished_prefix();
/// Marks the file as in use until it is closed. False if it was taken for abandoned just before.
bool claim_unfinished(const Fd& file, const fs::path& path);

/// A private folder, removed with its contents. If this process is killed, making the next one
/// removes it.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }

  /// Where to unpack the archive. The path ends with the archive's own, so that messages can name
  /// what is inside as the user knows it: "sum.zip/data/1.in".
  fs::path place_for(const fs::path& archive) const;

 private:
  fs::path path_;
  Fd lock_;
};

/// The path itself, unless it lies in an unpacked archive: then it leads through that archive.
fs::path as_in_archive(const fs::path& path);

/// Holds bytes in one file without a name, so that they take no memory and nothing is left behind,
/// however the process ends.
class Spool {
 public:
  /// Returns the offset. For one thread at a time.
  std::uint64_t append(std::string_view bytes);
  /// From any thread.
  std::string read(std::uint64_t offset, Bytes size) const;

 private:
  Fd file_;
  std::uint64_t end_ = 0;
};

}  // namespace judge::inline base
