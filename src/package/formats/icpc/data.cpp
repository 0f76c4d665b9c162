#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "package/formats/icpc/parts.hpp"

namespace judge::package::icpc {
namespace {

/// One folder of data/. `pattern` holds what its tests inherit, under the folder's own name.
struct DataFolder {
  fs::path path;
  PackageTree::Listing listing;
  Test pattern;
  std::optional<Yaml> settings;
  std::optional<Yaml> legacy_settings;

  DataNode node() const { return {pattern.name, path, settings, legacy_settings}; }
  std::string name_of(const std::string& child) const {
    return pattern.name.empty() ? child : pattern.name + "/" + child;
  }
};

class DataReader {
 public:
  DataReader(PackageTree& tree, const Dialect& dialect, Constants constants)
      : tree_(tree), dialect_(dialect), constants_(std::move(constants)) {}

  /// Opens data/. If there is no such folder, it counts as empty.
  DataFolder open_data() {
    return open(tree_.root() / "data", tree_.find_folder("data").has_value(),
                {.checker_args = dialect_.validator_flags,
                 .checker_args_where = dialect_.yaml["validator_flags"].where()});
  }

  DataFolder open_child(const DataFolder& parent, const std::string& name) {
    Test pattern = parent.pattern;
    pattern.name = parent.name_of(name);
    if (parent.pattern.name.empty()) pattern.group = name;
    if (pattern.name == "sample") pattern.full_feedback = true;
    const PackageTree::Entry* entry = parent.listing.find(name);
    DataFolder folder =
        open(parent.path / name, entry != nullptr && entry->is_folder, std::move(pattern));
    const bool is_group = dialect_.is_legacy() || folder.legacy_settings ||
                          (parent.pattern.name == "secret" && folder.settings);
    if (is_group && !folder.pattern.is_sample()) folder.pattern.group = folder.pattern.name;
    return folder;
  }

  Test make_test(const DataFolder& folder, const std::string& base) {
    Test test = folder.pattern;
    test.name = folder.name_of(base);
    test.input = folder.path / (base + ".in");
    test.answer = folder.path / (base + ".ans");
    if (const auto* hint = folder.listing.find(base + ".hint"); hint && !hint->is_folder) {
      test.hint = read_typed_file(hint->path);
    }
    if (const auto* settings = folder.listing.find(base + ".yaml")) {
      apply_settings(read_settings(settings->path), false, dialect_, test);
    }
    if (const auto* files = folder.listing.find(base + ".files")) {
      if (!files->is_folder) {
        throw Error({display_path(files->path)}, "this must be a folder",
                    "Make it a folder that holds the files for the submission.");
      }
      tree_.check_contents(*files);
      test.files = files->path;
    }
    return test;
  }

 private:
  DataFolder open(const fs::path& path, bool exists, Test pattern) {
    DataFolder folder{.path = path, .pattern = std::move(pattern)};
    if (exists) folder.listing = tree_.list(path);
    check_data_names(path, folder.listing, dialect_.is_legacy() ? "testdata" : "test_group");
    const auto* legacy = folder.listing.find("testdata.yaml");
    if (legacy != nullptr && folder.listing.find("testdata.in") == nullptr) {
      const Yaml yaml = read_settings(legacy->path);
      if (yaml && dialect_.format == Format::icpc_2025) {
        throw Error({display_path(legacy->path)}, "this file belongs to the legacy format",
                    "In a 2025-09 package it is test_group.yaml, and flags are lists under "
                    "output_validator_args.");
      }
      if (dialect_.format != Format::icpc_2025) folder.legacy_settings = yaml;
      apply_legacy_settings(yaml, dialect_, folder.pattern);
    }
    if (const auto* settings = folder.listing.find("test_group.yaml")) {
      if (dialect_.is_legacy()) {
        throw Error({display_path(settings->path)}, "a legacy package has no such file",
                    "Write 'problem_format_version: 2025-09' in problem.yaml.");
      }
      folder.settings = read_settings(settings->path);
      apply_settings(*folder.settings, true, dialect_, folder.pattern);
    }
    return folder;
  }

  Yaml read_settings(const fs::path& file) const {
    return Yaml::parse(with_constants(read_typed_file(file), constants_), display_path(file));
  }

  PackageTree& tree_;
  const Dialect& dialect_;
  Constants constants_;
};

/// Gives one warning for the folder, however many of its files are affected.
void warn_of_files(const DataFolder& folder, const std::vector<std::string>& names,
                   std::string_view reason, Problem& problem) {
  if (names.empty()) return;
  problem.warnings.push_back(fmt::format(
      "{}{} not judged: {}", shown_path(folder.path / names.front()),
      names.size() == 1 ? " is" : fmt::format(" and {} more are", names.size() - 1), reason));
}

/// Whether a file of this name has a use in the standard or in `judge gen`, or is meant for people
/// to read.
bool is_known_data_file(const std::string& name) {
  const std::string extension = to_lower(fs::path(name).extension().native());
  const std::vector<std::string> known = split_words(
      ".in .ans .yaml .out .interaction .statement .download .hint .desc .png .jpg .jpeg .svg .md");
  return contains(known, extension) || extension.starts_with(".edited") ||
         to_lower(name).starts_with("readme");
}

void warn_of_lost_tests(const DataFolder& folder, Problem& problem) {
  std::vector<std::string> misnamed;
  for (const std::string& name : folder.listing.ignored) {
    if (name.starts_with('.')) continue;
    if (test_file_name_for(name).ends_with(".in") || folder_exists(folder.path / name)) {
      misnamed.push_back(name);
    }
  }
  warn_of_files(folder, misnamed, "names may hold only a-z, A-Z, digits, _, . and -", problem);

  std::vector<std::string> lone;
  std::vector<std::string> unknown;
  for (const PackageTree::Entry& entry : folder.listing.entries) {
    const std::string& name = entry.name;
    if (entry.is_folder || name == "test_group.yaml" || name == "testdata.yaml") continue;
    if (name.ends_with(".ans") || name.ends_with(".yaml")) {
      if (folder.listing.find(entry.path.stem().string() + ".in") == nullptr) lone.push_back(name);
    } else if (!is_known_data_file(name)) {
      unknown.push_back(name);
    }
  }
  warn_of_files(folder, lone, "there is no .in file of the same name", problem);
  warn_of_files(folder, unknown, "a test is a pair such as 1.in and 1.ans", problem);
}

void warn_of_misplaced_tests(const DataFolder& data, Problem& problem) {
  const std::vector<std::string> known =
      split_words("sample secret invalid_input invalid_output valid_output invalid_answer");
  std::vector<std::string> misplaced;
  for (const PackageTree::Entry& entry : data.listing.entries) {
    if (entry.is_folder ? !contains(known, entry.name) : entry.name.ends_with(".in")) {
      misplaced.push_back(entry.name);
    }
  }
  warn_of_files(data, misplaced, "tests belong in data/sample/ or data/secret/", problem);
}

DataNode collect_tests(DataReader& reader, const DataFolder& folder, Problem& problem) {
  // Sorted without ".in", so that "a" comes before "a-b".
  std::vector<std::pair<std::string, bool>> children;
  for (const PackageTree::Entry& entry : folder.listing.entries) {
    if (entry.is_folder && !entry.name.ends_with(".files")) children.emplace_back(entry.name, true);
    if (!entry.is_folder && entry.name.ends_with(".in")) {
      children.emplace_back(entry.name.substr(0, entry.name.size() - 3), false);
    }
  }
  std::ranges::sort(children);
  DataNode node = folder.node();
  for (const auto& [name, is_folder] : children) {
    if (is_folder) {
      node.folders.push_back(collect_tests(reader, reader.open_child(folder, name), problem));
      continue;
    }
    const PackageTree::Entry* answer = folder.listing.find(name + ".ans");
    if (answer == nullptr || answer->is_folder) {
      fail_without_answer(problem, folder.path / (name + ".in"));
    }
    node.tests.push_back(problem.tests.size());
    problem.tests.push_back(reader.make_test(folder, name));
  }
  warn_of_lost_tests(folder, problem);
  return node;
}

}  // namespace

DataNode load_tests(PackageTree& tree, const Dialect& dialect, SecretTests secret_tests,
                    Problem& problem) {
  DataReader reader(tree, dialect, problem.constants);
  const DataFolder data = reader.open_data();
  warn_of_misplaced_tests(data, problem);
  DataNode node = data.node();
  node.folders.push_back(collect_tests(reader, reader.open_child(data, "sample"), problem));
  if (secret_tests == SecretTests::load) {
    node.folders.push_back(collect_tests(reader, reader.open_child(data, "secret"), problem));
  }
  return node;
}

}  // namespace judge::package::icpc

namespace judge::package {

std::vector<Test> plan_tests(const Problem& problem, const std::vector<std::string>& names) {
  using icpc::DataFolder;
  PackageTree tree(problem.folder);
  const icpc::Dialect dialect = icpc::read_dialect(tree);
  icpc::DataReader reader(tree, dialect, problem.constants);
  const DataFolder data = reader.open_data();
  std::map<std::string, DataFolder> opened;
  std::vector<Test> tests;
  for (const std::string& name : names) {
    const std::vector<std::string> parts = split(name, '/');
    const DataFolder* folder = &data;
    for (size_t i = 0; i + 1 < parts.size(); ++i) {
      const std::string child = folder->name_of(parts[i]);
      if (!opened.contains(child)) opened.emplace(child, reader.open_child(*folder, parts[i]));
      folder = &opened.at(child);
    }
    tests.push_back(reader.make_test(*folder, parts.back()));
  }
  return tests;
}

}  // namespace judge::package
