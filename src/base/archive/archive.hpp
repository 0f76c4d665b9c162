#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/units.hpp"

namespace judge::inline base {

struct ArchiveEntry {
  enum class Kind { file, folder, link, other };

  /// UTF-8 if the archive states its encoding, and otherwise the stored bytes. It may lead
  /// anywhere: decode it, then pass it through path_in_archive.
  std::string name;
  Kind kind = Kind::file;
  /// Of a symbolic or a hard link.
  std::string link_target;
  /// As the archive claims.
  Bytes size;
  bool is_encrypted = false;
  bool is_name_cut = false;
};

/// Reads zip, tar (also compressed), 7z and rar from start to end. It writes nothing.
/// Damage is an Error that names the archive.
class ArchiveReader {
 public:
  explicit ArchiveReader(const fs::path& file);
  /// The bytes must outlive the reader.
  ArchiveReader(std::string_view bytes, const std::string& name);
  ArchiveReader(ArchiveReader&&) noexcept;
  ~ArchiveReader();

  std::optional<ArchiveEntry> next();
  /// The content of the entry that next() gave. More bytes than it claimed are damage, so a limit
  /// on the claimed size is a limit on memory.
  std::string read();
  void read_in_pieces(const PieceSink& sink);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct ArchiveLimits {
  std::size_t entries = 0;
  /// Of all entries together.
  Bytes size;
  /// An entry with too long a name is listed with `is_name_cut`, instead of being an Error.
  bool cuts_long_names = false;
};

/// Every entry, without its content. Going past a limit is an Error.
std::vector<ArchiveEntry> list_archive(ArchiveReader reader, const ArchiveLimits& limits);

/// The name without the extension of an archive: "a" for "a.tar.gz". Empty for other names.
std::optional<std::string> archive_stem(std::string_view name);

struct ArchivePath {
  /// With forward slashes, and without empty or "." parts.
  std::string path;
  /// It is absolute, or has a ".." part.
  bool leaves = false;
};

/// Decode the name first: in GBK, the second byte of a character may be that of a backslash.
ArchivePath path_in_archive(std::string_view decoded_name);

}  // namespace judge::inline base
