#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/archive/archive.hpp"
#include "base/archive/name_encoding.hpp"
#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "package/loaders.hpp"

namespace judge::package {
namespace {

// Honest test data can compress a thousandfold, so the ratio cannot tell it from a zip bomb. Only
// the unpacked size can.
constexpr ArchiveLimits package_archive_limits{.entries = 200'000, .size = gib(4)};
constexpr Bytes largest_zipped_file = gib(1);
constexpr size_t deepest_zipped_folder = 64;

bool holds_litter(const std::string& path) {
  return std::ranges::any_of(split(path, '/'), is_system_litter);
}

class PackageUnpacker {
 public:
  PackageUnpacker(fs::path archive, fs::path folder)
      : archive_(std::move(archive)), root_(std::move(folder)) {}

  void unpack() {
    survey();
    fs::create_directories(root_);
    ArchiveReader reader(archive_);
    while (const std::optional<ArchiveEntry> entry = reader.next()) take(*entry, reader);
    // Links come last, when every folder is made, so that nothing is written through one.
    for (const auto& [name, target] : links_) {
      std::error_code failure;
      fs::create_symlink(target, root_ / name, failure);
      if (failure) refuse(name, "is a link that cannot be made: " + failure.message());
    }
    for (const auto& [name, target] : links_) {
      std::error_code failure;
      const fs::path end = fs::weakly_canonical(root_ / name, failure);
      if (!failure && !is_within(end, root_)) refuse_link(name);
    }
  }

 private:
  [[noreturn]] void refuse(const std::string& name, const std::string& fault,
                           const std::string& remedy = "Pack the problem's folder again.") const {
    throw Error({shown_path(archive_)}, fmt::format("'{}' {}", printable_line(name, 200), fault),
                remedy);
  }

  [[noreturn]] void refuse_link(const std::string& name) const {
    refuse(name, "is a link that leaves the package",
           "Replace it with a copy of what it points to.");
  }

  /// Checks the archive's list of entries. It reads no content, so a zip bomb is refused before a
  /// byte of it is written.
  void survey() {
    std::vector<ArchiveEntry> entries;
    try {
      entries = list_archive(ArchiveReader(archive_), package_archive_limits);
    } catch (const Error& error) {
      if (!error.where().file.empty() || !error.remedy().empty()) throw;
      throw Error({shown_path(archive_)}, error.message(),
                  "If you trust it, unpack it yourself and give the folder.");
    }
    std::vector<std::string> names;
    for (const ArchiveEntry& entry : entries) {
      if (entry.is_encrypted) {
        refuse(entry.name, "is locked with a password", "Unpack it yourself and give the folder.");
      }
      if (entry.size > largest_zipped_file) {
        refuse(entry.name, "unpacks to more than " + to_string(largest_zipped_file),
               "If you trust the archive, unpack it yourself and give the folder.");
      }
      names.push_back(entry.name);
    }
    encoding_ = find_name_encoding(names, {}).name;
  }

  void take(const ArchiveEntry& entry, ArchiveReader& reader) {
    using Kind = ArchiveEntry::Kind;
    const std::string stored = decode_name(entry.name, encoding_);
    const auto [name, leaves] = path_in_archive(stored);
    if (leaves) refuse(stored, "would be unpacked outside the package");
    if (name.empty() || holds_litter(name)) return;
    if (split(name, '/').size() > deepest_zipped_folder) refuse(name, "is nested too deeply");

    const fs::path path = root_ / name;
    const bool is_folder = entry.kind == Kind::folder || stored.ends_with('\\');
    std::error_code failure;
    fs::create_directories(is_folder ? path : path.parent_path(), failure);
    if (failure) refuse(name, "cannot be unpacked: " + failure.message());
    if (is_folder) return;
    if (entry.kind == Kind::other) refuse(name, "is neither a regular file nor a folder");
    if (entry.kind == Kind::link) {
      fs::path target = decode_name(entry.link_target, encoding_);
      if (entry.is_hard_link) {
        target = (root_ / target).lexically_normal().lexically_relative(path.parent_path());
      }
      if (target.is_absolute() ||
          !is_within((path.parent_path() / target).lexically_normal(), root_)) {
        refuse_link(name);
      }
      links_.emplace_back(name, target);
      return;
    }
    if (fs::exists(path, failure)) refuse(name, "is in the archive twice");
    const std::string what = printable_line(path.native());
    const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700));
    if (!file) throw_errno("write " + what);
    reader.read_in_pieces([&](std::string_view piece) { write_all(file.get(), piece, what); });
  }

  fs::path archive_;
  fs::path root_;
  std::string encoding_;
  std::vector<std::pair<std::string, fs::path>> links_;
};

}  // namespace

void unpack_package(const fs::path& archive, const fs::path& folder) {
  PackageUnpacker(archive, folder).unpack();
}

}  // namespace judge::package
