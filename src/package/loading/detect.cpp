#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "package/loaders.hpp"

namespace judge::package {
namespace {

/// Both Hydro and Luogu read config.yml. Only in Luogu's are the keys names of files.
Format format_of_config(const PackageTree::Entry& file) {
  const Yaml config = Yaml::load(file.path);
  if (!config) return file.name.ends_with(".yml") ? Format::luogu : Format::hydro;
  const bool names_files = std::ranges::any_of(
      config.entries(), [](const Yaml::Entry& entry) { return contains(entry.key.text(), '.'); });
  return names_files ? Format::luogu : Format::hydro;
}

std::optional<Format> marked_format(PackageTree& tree) {
  const auto has = [&](const char* name) { return tree.find_in_any_case(name).has_value(); };
  const bool has_icpc_data = has("data/secret") || has("data/sample");
  if (has("problem.xml") && !has_icpc_data) return Format::polygon;
  // Hydro's exports have a problem.yaml of their own.
  if (has("testdata") && !has("data") &&
      (has("problem.yaml") || has("testdata/config.yaml") || has("testdata/config.yml"))) {
    return Format::hydro;
  }
  if (has_icpc_data || has("unit_tests") || has("unit-tests") || has("problem.yaml") ||
      has("problem.yml") || has("problem.yaml.txt") || has("domjudge-problem.ini")) {
    return Format::icpc_2025;
  }
  if (const auto config = find_config(tree)) return format_of_config(*config);
  if (has("checker.cpp")) return Format::luogu;
  return std::nullopt;
}

/// Finds the packages in the folder's subfolders, down to `depth` levels.
void find_inner_packages(PackageTree& tree, const fs::path& folder, int depth,
                         std::vector<DetectedPackage>& found) {
  for (const PackageTree::Entry& entry : tree.list_visible(folder)) {
    if (!entry.is_folder) continue;
    PackageTree inner(entry.path);
    if (const std::optional<Format> format = marked_format(inner)) {
      found.push_back({*format, inner.root()});
    } else if (depth > 1) {
      find_inner_packages(tree, entry.path, depth - 1, found);
    }
  }
}

}  // namespace

std::optional<PackageTree::Entry> find_config(const PackageTree& tree) {
  const auto file = tree.find_in_any_case("config.yaml");
  return file ? file : tree.find_in_any_case("config.yml");
}

DetectedPackage detect_package(const fs::path& folder) {
  PackageTree tree(folder);
  if (const std::optional<Format> format = marked_format(tree)) return {*format, tree.root()};
  const std::vector<PackageTree::Entry> entries = tree.list_visible(tree.root());
  if (entries.size() == 1 && entries.front().is_folder) return detect_package(entries.front().path);

  std::vector<DetectedPackage> inner;
  find_inner_packages(tree, tree.root(), 4, inner);
  if (inner.empty()) return {Format::bare, tree.root()};
  // This must not pass for a bare folder of tests. That would judge without the packages' checkers,
  // or on several problems at once.
  const std::string first =
      printable_line(inner.front().folder.lexically_relative(tree.root()).native());
  throw Error({shown_path(tree.root())},
              inner.size() == 1
                  ? fmt::format("this is not a problem, but there is one in its folder {}", first)
                  : fmt::format("this holds {}, starting with {}",
                                count_of(inner.size(), "problem"), first),
              "Give the folder of one problem. If it is in an archive, unpack that first.");
}

}  // namespace judge::package
