#include "base/update.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace judge::inline base {
namespace {

bool file_holds(const fs::path& path, std::string_view content) try {
  std::error_code missing;
  return fs::is_regular_file(fs::symlink_status(path, missing)) &&
         read_file(path, {content.size()}) == content;
} catch (const Error&) {
  return false;
}

}  // namespace

void update_file(const fs::path& path, std::string_view content) {
  if (!file_holds(path, content)) write_file(path, content);
}

bool folder_holds(const fs::path& folder, const std::vector<File>& files) {
  std::error_code failure;
  if (!fs::is_directory(fs::symlink_status(folder, failure))) return false;
  size_t found = 0;
  for (fs::recursive_directory_iterator at(folder, failure), end; !failure && at != end;
       at.increment(failure)) {
    if (at->is_symlink(failure)) return false;
    if (!at->is_directory(failure)) ++found;
  }
  return !failure && found == files.size() && std::ranges::all_of(files, [&](const File& file) {
    return file_holds(folder / file.name, file.content);
  });
}

}  // namespace judge::inline base
