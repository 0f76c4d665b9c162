#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "base/units.hpp"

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
std::string read_file(const fs::path& path, Bytes largest = gib(2));

/// The limit for a file that people type, such as settings. It is low because such a file takes
/// many times its size in memory once it is parsed.
constexpr Bytes largest_typed_file = mib(4);
/// Reads a file of settings, whatever its encoding and line ends, as UTF-8 with line feeds.
std::string read_typed_file(const fs::path& path);

/// Replaces the file in one step, making its folders first. An interrupted write leaves the old
/// content.
void write_file(const fs::path& path, std::string_view content);

using PieceSink = std::function<void(std::string_view)>;
/// Like write_file, for content that is too large to hold in memory. `produce` may be called more
/// than once.
void write_file_in_pieces(const fs::path& path,
                          const std::function<void(const PieceSink&)>& produce);
void read_file_in_pieces(const fs::path& path, const PieceSink& sink);

/// Removes the partial files and temporary folders that a killed judge left in this folder. A judge
/// that is still running holds a lock on its own, so those stay.
void remove_abandoned(const fs::path& folder);

/// The folder's entries, sorted by the bytes of their names.
std::vector<fs::directory_entry> list_folder(const fs::path& folder);

/// The folder that holds a file or a folder: "a/" for "a/b" and for "a/b/". Empty at the top.
std::string folder_of(std::string_view name);

/// Whether macOS or Windows gives this name to a file or folder that it adds by itself.
bool is_system_litter(std::string_view name);
/// Whether this is the name of a folder that a build tool or a package manager fills.
bool is_build_folder(std::string_view name);

/// Whether `path` is `folder` or lies below it. Compares names only: resolve links first.
bool is_within(const fs::path& path, const fs::path& folder);

/// The path as a user would type it: relative to the current folder if it lies below it.
std::string display_path(const fs::path& path);

/// These three follow links. They return false if permissions keep them from looking.
bool path_exists(const fs::path& path);
bool file_exists(const fs::path& path);
bool folder_exists(const fs::path& path);
/// Whether anything has this name. Unlike in path_exists, a dangling link counts.
bool name_exists(const fs::path& path);

/// The first 64 KiB of a file, which is enough to tell what wrote it. Empty if it is not a regular
/// file, or cannot be read.
std::string start_of_file(const fs::path& path);

}  // namespace judge::inline base
