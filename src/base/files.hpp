#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace judge::inline base {

namespace fs = std::filesystem;

/// A file held in memory. The name is a relative path with forward slashes.
struct File {
  std::string name;
  std::string content;

  bool operator==(const File&) const = default;
  static void fields(auto& self, auto& each) { each(self.name, self.content); }
};

/// Reads from the descriptor's offset to its end. `what` names it in an error.
std::string read_all(int fd, std::string_view what);
void write_all(int fd, std::string_view bytes, std::string_view what);

/// Reads a regular file. Devices and pipes, which may never end, are errors.
std::string read_file(const fs::path& path);

/// Replaces the file in one step, making its folders first. An interrupted write leaves the old
/// content.
void write_file(const fs::path& path, std::string_view content);

/// Removes the partial files and temporary folders that a killed judge left in this folder. Those
/// of a living one are locked, and stay.
void remove_abandoned(const fs::path& folder);

/// The folder's entries, sorted by the bytes of their names.
std::vector<fs::directory_entry> list_folder(const fs::path& folder);

/// Whether `path` is `folder` or lies below it. Compares names only: resolve links first.
bool is_within(const fs::path& path, const fs::path& folder);

/// The path as a user would type it: relative to the current folder if it lies below it.
std::string display_path(const fs::path& path);

/// A dangling link counts too.
bool name_exists(const fs::path& path);

/// Enough of a file to tell what wrote it. Empty if it is no plain file, or cannot be read.
std::string start_of_file(const fs::path& path);

}  // namespace judge::inline base
