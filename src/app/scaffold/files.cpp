#include "app/scaffold/files.hpp"

#include <unistd.h>

#include "base/error.hpp"

namespace judge::app {
namespace {

/// A dangling link counts as taken.
void require_free(const fs::path& path, const std::string& remedy) {
  std::error_code ignored;
  if (name_exists(path)) {
    throw Error({display_path(path)}, "this exists already, so nothing was written", remedy);
  }
  for (fs::path above = path.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (!name_exists(above) || fs::is_directory(above, ignored)) continue;
    throw Error({display_path(above)}, "this is not a folder, so nothing was written", remedy);
  }
}

}  // namespace

std::vector<std::string> create_files(const fs::path& folder, const std::vector<File>& files,
                                      const std::vector<Link>& links, const std::string& remedy) {
  std::vector<std::string> names;
  names.reserve(files.size() + links.size());
  for (const File& file : files) names.push_back(file.name);
  for (const Link& link : links) names.push_back(link.name);
  for (const std::string& name : names) require_free(folder / name, remedy);

  for (const File& file : files) write_file(folder / file.name, file.content);
  for (const Link& link : links) {
    const fs::path path = folder / link.name;
    fs::create_directories(path.parent_path());
    if (::symlink(link.target.c_str(), path.c_str()) != 0) {
      throw_errno("make the link " + display_path(path));
    }
  }
  return names;
}

}  // namespace judge::app
