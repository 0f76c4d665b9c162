#include "base/path_alias.hpp"

#include <map>
#include <mutex>
#include <utility>

#include "base/files.hpp"

namespace judge::inline base {
namespace {

struct LivingAliases {
  std::mutex mutex;
  std::map<fs::path, fs::path> by_folder;
};

LivingAliases& living_aliases() {
  static LivingAliases aliases;
  return aliases;
}

}  // namespace

PathAlias::PathAlias(fs::path folder, const fs::path& shown_as) : folder_(std::move(folder)) {
  const std::lock_guard lock(living_aliases().mutex);
  living_aliases().by_folder[folder_] = shown_as;
}

PathAlias::~PathAlias() {
  const std::lock_guard lock(living_aliases().mutex);
  living_aliases().by_folder.erase(folder_);
}

fs::path PathAlias::apply(const fs::path& path) {
  const std::lock_guard lock(living_aliases().mutex);
  for (const auto& [folder, shown] : living_aliases().by_folder) {
    if (path == folder) return shown;
    if (is_within(path, folder)) return shown / path.lexically_relative(folder);
  }
  return path;
}

}  // namespace judge::inline base
