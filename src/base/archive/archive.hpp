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

  /// The name is UTF-8 if the archive states its encoding, and otherwise the stored bytes. It may
  /// point outside the archive, so decode it and pass it through path_in_archive before use.
  std::string name;
  Kind kind = Kind::file;
  /// Where a link points: from its own folder, or for a hard link from the top of the archive.
  std::string link_target;
  /// The unpacked size that the archive claims, which may be false.
  Bytes size;
  bool is_hard_link = false;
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
  /// The content of the entry that next() gave. An entry that holds more bytes than it claimed
  /// counts as damage, so a caller can limit memory by limiting the claimed size.
  std::string read();
  void read_in_pieces(const PieceSink& sink);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct ArchiveLimits {
  std::size_t entries = 0;
  /// The limit on the unpacked size of all entries together.
  Bytes size;
  /// Whether a name that is too long is cut short and marked `is_name_cut`. If not, it is an Error.
  bool cuts_long_names = false;
};

/// Every entry, without its content. Going past a limit is an Error.
std::vector<ArchiveEntry> list_archive(ArchiveReader reader, const ArchiveLimits& limits);

/// The name without the extension of an archive: "a" for "a.tar.gz". Empty for other names.
std::optional<std::string> archive_stem(std::string_view name);

struct ArchivePath {
  /// With forward slashes, and without empty or "." parts.
  std::string path;
  /// Whether the path may lead out of the archive: it is absolute, or has a ".." part.
  bool leaves = false;
};

/// Decode the name before calling this. Backslashes count as separators here, and in GBK the second
/// byte of a character can be the same byte as a backslash.
ArchivePath path_in_archive(std::string_view decoded_name);

}  // namespace judge::inline base
