#pragma once

#include <filesystem>

namespace judge::inline base {

/// While it lives, display_path shows what is in a temporary folder under the name that the user
/// knows: "sum.zip/data/1.in".
class PathAlias {
 public:
  PathAlias(std::filesystem::path folder, const std::filesystem::path& shown_as);
  PathAlias(const PathAlias&) = delete;
  PathAlias& operator=(const PathAlias&) = delete;
  ~PathAlias();

  /// The path itself where no alias covers it.
  static std::filesystem::path apply(const std::filesystem::path& path);

 private:
  std::filesystem::path folder_;
};

}  // namespace judge::inline base
