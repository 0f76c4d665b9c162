#pragma once

/// Temporary files and folders. They lie in $TMPDIR, or else in /tmp or /var/tmp. While one is in
/// use it is locked or has no name, so that remove_abandoned can tell what a killed judge left
/// behind.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/units.hpp"

namespace judge::inline base {

/// How much is to be stored. /tmp is often held in memory, so large things try /var/tmp first.
enum class Bulk { small, large };

/// The folders that may take temporary things, the best first.
std::vector<std::string> temporary_places(Bulk bulk = Bulk::small);
/// The first of temporary_places that can be written to.
fs::path temporary_place(Bulk bulk = Bulk::small);

/// The start of the name of every temporary file and folder. Partial files have it after a dot. It
/// is different on each host, because a lock on a shared disk may not be seen by other hosts.
std::string unfinished_prefix();
/// Locks the file, to mark it as in use until it is closed. Returns false if another judge took it
/// for abandoned and removed it just before.
bool claim_unfinished(const Fd& file, const fs::path& path);

/// A private folder that is removed with its contents when the object is destroyed. If this process
/// is killed first, the next TempFolder that any judge makes in the same place removes it.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }

  /// Where to unpack the archive. The result ends with the archive's own path, so that messages can
  /// name a file inside it as the user knows it: "sum.zip/data/1.in".
  fs::path place_for(const fs::path& archive) const;

 private:
  fs::path path_;
  Fd lock_;
};

/// Turns a path below TempFolder::place_for into the path that the user knows, which leads through
/// the archive. Any other path is returned as it is.
fs::path as_in_archive(const fs::path& path);

/// Holds bytes in one file without a name, so that they take no memory and nothing is left behind,
/// however the process ends.
class Spool {
 public:
  /// Returns the offset at which the bytes were stored. Only one thread may call it at a time.
  std::uint64_t append(std::string_view bytes);
  /// May be called from any thread.
  std::string read(std::uint64_t offset, Bytes size) const;

 private:
  Fd file_;
  std::uint64_t end_ = 0;
};

}  // namespace judge::inline base
