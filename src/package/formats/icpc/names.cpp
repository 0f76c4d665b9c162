// Finds files that the author meant to be read, but whose name or place is wrong. Skipping one
// would change marks in silence.

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/formats/icpc/parts.hpp"

namespace judge::package::icpc {
namespace {

/// In lower case, and without the extension that Notepad adds.
fs::path tidied(const std::string& name) {
  fs::path path = to_lower(trim(name));
  if (path.extension() == ".txt" && path.stem().has_extension()) path.replace_extension();
  return path;
}

/// What is left of a stem without its separators and its plural: "Test-Groups" is "testgroup".
std::string gist_of(const std::string& name) {
  std::string gist = tidied(name).stem();
  std::erase_if(gist, [](char c) { return c == '_' || c == '-' || c == ' '; });
  if (gist.ends_with('s')) gist.pop_back();
  return gist;
}

bool is_yaml_like(const std::string& name, const std::string& gists) {
  const fs::path extension = tidied(name).extension();
  return (extension == ".yaml" || extension == ".yml") &&
         contains(split_words(gists), gist_of(name));
}

/// The names in a folder, other than hidden ones. Unlike PackageTree::list, this includes those
/// that the standard says to treat as absent.
std::vector<std::string> all_names(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    std::string name = entry.path().filename();
    if (!name.starts_with('.')) names.push_back(std::move(name));
  }
  return names;
}

[[noreturn]] void fail_misnamed(const fs::path& path, const std::string& right_name) {
  throw Error({shown_path(path)}, "judge does not read a file of this name",
              fmt::format("Rename it to {}.", printable_line(right_name)));
}

[[noreturn]] void fail_misplaced(const fs::path& path, std::string_view right_path) {
  throw Error({shown_path(path)}, "judge does not look for this here",
              fmt::format("Move it to {} in the package, or remove it.", right_path));
}

/// `folder` is "generators", or a place where its files are put by mistake.
void check_recipe_names(PackageTree& tree, const fs::path& folder) {
  const std::pair<std::string, std::string> files[] = {{"tests.yaml", "test recipe"},
                                                       {"input.yaml", "input schema"}};
  for (const std::string& name : all_names(tree.root() / folder)) {
    for (const auto& [right_name, gists] : files) {
      if (!is_yaml_like(name, gists) || tree.find("generators/" + right_name)) continue;
      if (folder == "generators") fail_misnamed(tree.root() / folder / name, right_name);
      fail_misplaced(tree.root() / folder / name, "generators/" + right_name);
    }
  }
}

/// Beside settings that are in the right place, these are a leftover, which other tools pass over.
void check_stray_settings(PackageTree& tree, const fs::path& path, const std::string& right_path,
                          Problem& problem) {
  if (!tree.find(right_path)) fail_misplaced(path, right_path);
  problem.warnings.push_back(
      fmt::format("{} is not used: the settings are read from {}", shown_path(path), right_path));
}

void check_program_name(PackageTree& tree, const std::string& name, Problem& problem) {
  const fs::path path = tree.root() / name;
  const std::string gist = gist_of(name);
  if (contains(split_words(".md .txt .pdf .tex .log"), tidied(name).extension())) return;
  const std::string file = folder_exists(path) ? "" : printable_line(name);
  if (gist == "inputvalidator" && !tree.find("input_validators")) {
    fail_misplaced(path, "input_validators/" + file);
  }
  if (tree.find("output_validators") || tree.find("output_validator")) return;
  if (gist == "outputvalidator" || gist == "outputchecker" || gist == "checker") {
    fail_misplaced(path, "output_validator/" + file);
  }
  // These names only get a warning, since they could be the author's own tools.
  if (gist == "check" || gist == "validator") {
    problem.warnings.push_back(
        fmt::format("{} is not used: a checker belongs in output_validator/", shown_path(path)));
  }
}

}  // namespace

std::string test_file_name_for(const std::string& name) {
  const fs::path tidy = tidied(name);
  const std::string base(trim(name).substr(0, tidy.stem().native().size()));
  const fs::path extension = tidy.extension();
  if (extension == ".in" || extension == ".inp" || extension == ".input") return base + ".in";
  if (extension == ".ans" || extension == ".answer") return base + ".ans";
  if (extension == ".yaml" || extension == ".yml") return base + ".yaml";
  return extension == ".files" ? base + ".files" : "";
}

void check_root_names(PackageTree& tree, Problem& problem) {
  for (const std::string& name : all_names(tree.root())) {
    const fs::path path = tree.root() / name;
    if (is_yaml_like(name, "problem") && !tree.find("problem.yaml")) {
      fail_misnamed(path, "problem.yaml");
    }
    if (is_yaml_like(name, "testgroup"))
      check_stray_settings(tree, path, "data/test_group.yaml", problem);
    if (is_yaml_like(name, "testdata"))
      check_stray_settings(tree, path, "data/testdata.yaml", problem);
    if (gist_of(name) == "include" && !fs::path(name).has_extension() && !tree.find("include")) {
      fail_misnamed(path, "include");
    }
    if (gist_of(name) == "unittest" && folder_exists(path) && !tree.find("unit_tests")) {
      fail_misnamed(path, "unit_tests");
    }
    check_program_name(tree, name, problem);
    if (gist_of(name) == "generator" && tree.find_folder(name)) check_recipe_names(tree, name);
  }
  check_recipe_names(tree, "");
}

fs::path side_file(const Problem& problem, const Test& test, const std::string& ending) {
  // The file is safe to use without PackageTree, because loading an ICPC package has checked the
  // links in its data folders.
  if (!problem.is_icpc()) return {};
  const fs::path file = fs::path(test.input).replace_extension().native() + ending;
  return file_exists(file) ? file : fs::path();
}

std::vector<Error> passed_over_programs(const Problem& problem) {
  PackageTree tree(problem.folder);
  std::vector<Error> found;
  std::vector<fs::path> folders;
  for (const std::string& name :
       split_words("input_validators input_format_validators output_validators submissions")) {
    if (const auto folder = tree.find_folder(name)) folders.push_back(folder->path);
  }
  for (const PackageTree::Entry& entry : tree.entries_of("submissions")) {
    if (entry.is_folder) folders.push_back(entry.path);
  }
  for (const fs::path& folder : folders) {
    for (const std::string& name : tree.list(folder).misnamed()) {
      found.emplace_back(Location{shown_path(folder / name)},
                         "this is passed over, since the standard excludes its name",
                         "Use only a-z, A-Z, digits, _, . and -, and do not start with -.");
    }
  }
  return found;
}

void check_data_names(const fs::path& folder, const PackageTree::Listing& listing,
                      const std::string& settings) {
  // This goes backwards, so that an error names the input before its answer.
  for (auto entry = listing.entries.rbegin(); entry != listing.entries.rend(); ++entry) {
    const std::string& name = entry->name;
    const std::string right_name = test_file_name_for(name);
    if (right_name.empty() || name == "test_group.yaml" || name == "testdata.yaml") continue;
    const bool has_input = listing.find(fs::path(right_name).stem().string() + ".in") != nullptr;
    if (!has_input && is_yaml_like(name, "testgroup group testdata")) {
      fail_misnamed(folder / name, settings + ".yaml");
    }
    if (right_name == name || entry->is_folder != right_name.ends_with(".files")) continue;
    if (listing.find(right_name) == nullptr && (has_input || right_name.ends_with(".in"))) {
      fail_misnamed(folder / name, right_name);
    }
  }
  for (const std::string& name : listing.ignored) {
    if (!name.starts_with('.') && is_yaml_like(name, "testgroup testdata")) {
      fail_misnamed(folder / name, settings + ".yaml");
    }
  }
}

}  // namespace judge::package::icpc
