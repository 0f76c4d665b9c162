#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge::package {

/// A path that is safe to print in a message. The names in a package may hold any bytes.
std::string shown_path(const fs::path& path);

/// Reads the folders of a package, which is untrusted: its links must stay inside it.
class PackageTree {
 public:
  /// A regular file or a folder, or a link to one.
  struct Entry {
    std::string name;
    fs::path path;
    bool is_folder = false;
  };

  struct Listing {
    /// Sorted by name.
    std::vector<Entry> entries;
    /// Names that the ICPC standard says to treat as absent.
    std::vector<std::string> ignored;

    const Entry* find(std::string_view name) const;
    /// The ignored names, other than hidden ones and those that editors leave behind.
    std::vector<std::string> misnamed() const;
  };

  explicit PackageTree(const fs::path& root) : root_(fs::canonical(root)) {}

  const fs::path& root() const { return root_; }

  /// The entry at this path below the root, if there is one.
  std::optional<Entry> find(const fs::path& relative) const;
  /// The folder at this path below the root, if there is one.
  std::optional<Entry> find_folder(const fs::path& relative) const;
  /// Like find, but if no name matches exactly, one in another letter case will do.
  std::optional<Entry> find_in_any_case(const fs::path& relative) const;
  /// Finds a file that the package's own configuration names. As on Windows, backslashes and
  /// another letter case will do. Throws if the name leads outside the package.
  std::optional<Entry> find_named(const std::string& name, const Location& where) const;
  /// The folder's entries, whether or not the standard allows their names. Hidden ones and those
  /// that macOS or Windows add are left out.
  std::vector<Entry> list_visible(const fs::path& folder);
  /// The folder's entries, with those that the standard ignores set apart. An entry costs no system
  /// call unless it is a link.
  Listing list(const fs::path& folder);
  /// What list() gives for this path below the root. Nothing if it is no folder.
  std::vector<Entry> entries_of(const fs::path& relative);
  /// Checks every link in a file or folder that will be used whole, and returns its files.
  std::vector<fs::path> check_contents(const Entry& entry);
  std::vector<fs::path> files_in(const fs::path& folder) {
    return check_contents({.path = folder, .is_folder = true});
  }

 private:
  Entry inspect(const fs::directory_entry& entry) const;
  std::vector<fs::directory_entry> read_folder(const fs::path& folder);

  fs::path root_;
  std::size_t entries_read_ = 0;
};

}  // namespace judge::package
