#include "classroom/git/git_folders.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::classroom {
namespace {

constexpr Bytes largest_pointer_file = {64 << 10};
constexpr size_t most_object_folders = 20;

/// `what` names the pointer for the message.
fs::path followed_within(const fs::path& target, const fs::path& folder, std::string_view what) {
  std::error_code failure;
  fs::path real = fs::weakly_canonical(target, failure);
  if (!failure && !is_within(real, folder))
    throw Error(fmt::format("has {} that leads out of the student's folder", what));
  if (failure || !path_exists(real)) throw Error(fmt::format("has {} that leads nowhere", what));
  return real;
}

void require_plain_files(const fs::path& top) {
  for (fs::recursive_directory_iterator at(top), end; at != end; ++at) {
    // Hooks are often links, and are never read.
    if (at.depth() == 0 && at->path().filename() == "hooks") {
      at.disable_recursion_pending();
      continue;
    }
    const fs::file_type type = at->symlink_status().type();
    // A running file system monitor of git's leaves a socket, which cannot be opened as a file.
    if (type == fs::file_type::regular || type == fs::file_type::directory ||
        type == fs::file_type::socket) {
      continue;
    }
    throw Error(fmt::format("has a link or a pipe among git's own files, '{}'",
                            printable_line(at->path().lexically_relative(top).native(), 100)));
  }
}

std::string read_pointer_file(const fs::path& file) {
  if (fs::file_size(file) > largest_pointer_file.count) {
    throw Error(fmt::format("has a file '{}' of more than {} among git's own",
                            printable_line(file.filename().native(), 100),
                            to_string(largest_pointer_file)));
  }
  return read_file(file, largest_pointer_file);
}

/// The paths in a file of git's that has one on each line, as seen from `base`.
std::vector<fs::path> paths_in(const fs::path& file, const fs::path& base) {
  std::vector<fs::path> paths;
  if (!file_exists(file)) return paths;
  for (const std::string& line : split_lines(read_pointer_file(file))) {
    if (!trim(line).empty() && !line.starts_with('#')) paths.push_back(base / trim(line));
  }
  return paths;
}

fs::path own_git_folder(const fs::path& git_path, const fs::path& folder) {
  fs::path git = followed_within(git_path, folder, "a link as .git");
  if (folder_exists(git)) return git;
  constexpr std::string_view mark = "gitdir:";
  const std::string text = file_exists(git) ? read_pointer_file(git) : "";
  if (!text.starts_with(mark)) throw Error("has a .git that is no repository");
  return followed_within(git_path.parent_path() / trim(text.substr(mark.size())), folder,
                         "a 'gitdir:' file");
}

}  // namespace

GitFolders find_git_folders(const fs::path& git_path, const fs::path& folder) try {
  GitFolders found{own_git_folder(git_path, folder)};
  require_plain_files(found.git);
  fs::path common = found.git;
  if (name_exists(found.git / "commondir")) {
    const std::vector<fs::path> paths = paths_in(found.git / "commondir", found.git);
    if (paths.size() != 1) throw Error("has a damaged 'commondir' file");
    common = followed_within(paths.front(), folder, "a 'commondir' file");
    require_plain_files(common);
  }
  found.objects = {common / "objects"};
  for (size_t next = 0; next < found.objects.size(); ++next) {
    const fs::path objects = found.objects[next];
    for (const fs::path& path : paths_in(objects / "info/alternates", objects)) {
      const fs::path alternate = followed_within(path, folder, "a file of alternates");
      if (contains(found.objects, alternate)) continue;
      if (found.objects.size() == most_object_folders) throw Error("has too many alternates");
      require_plain_files(alternate);
      found.objects.push_back(alternate);
    }
  }
  return found;
} catch (const fs::filesystem_error& failure) {
  throw Error("cannot be read: " + failure.code().message());
}

}  // namespace judge::classroom
