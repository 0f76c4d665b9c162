#pragma once

// What the sources of the ICPC loader share.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/yaml/yaml.hpp"
#include "package/formats/icpc/icpc.hpp"
#include "package/loaders.hpp"

namespace judge::package::icpc {

/// What problem.yaml says of how the rest of the package is read.
struct Dialect {
  Format format = Format::icpc_2025;
  bool is_scoring = false;
  bool is_interactive = false;
  bool is_multi_pass = false;
  /// For the legacy format: whether the package has its own output validator, whether that gives
  /// scores, and whether there are several.
  bool has_custom_validation = false;
  bool validator_scores = false;
  bool has_several_validators = false;
  /// For the legacy format: the flags that the output validator gets before each test's own.
  std::vector<std::string> validator_flags;
  /// The whole of problem.yaml.
  Yaml yaml;

  bool is_legacy() const { return format == Format::icpc_legacy; }
};

/// Reads problem.yaml. A package for DOMjudge, or one with unit tests, may lack that file.
Dialect read_dialect(const PackageTree& tree);

/// A folder of data/, with what is needed to score it.
struct DataNode {
  /// "secret/small". Empty for data/ itself.
  std::string name;
  fs::path path;
  /// Its test_group.yaml and its testdata.yaml.
  std::optional<Yaml> settings;
  std::optional<Yaml> legacy_settings;
  /// Places in Problem::tests.
  std::vector<std::size_t> tests;
  std::vector<DataNode> folders;
};

/// This and check_data_names throw if a file that should count has a wrong name or place, such as
/// tests.yml, 2.IN, or a checker in the package's root.
void check_root_names(PackageTree& tree, Problem& problem);
/// `settings` is the stem of the file that holds a folder's settings in this version.
void check_data_names(const fs::path& folder, const PackageTree::Listing& listing,
                      const std::string& settings);
/// What a file of a test was meant to be called: "2.in" for "2.IN.txt". Empty for any other file.
std::string test_file_name_for(const std::string& name);

/// These apply a file of settings to a test, or to the pattern that a folder's tests inherit. The
/// first takes a test_group.yaml or a <case>.yaml, and the second a testdata.yaml.
void apply_settings(const Yaml& yaml, bool is_for_group, const Dialect& dialect, Test& test);
void apply_legacy_settings(const Yaml& yaml, const Dialect& dialect, Test& test);

void read_limits(const Dialect& dialect, Problem& problem);
/// Reads .timelimit and domjudge-problem.ini. The checker must have been loaded already.
void read_domjudge_files(const PackageTree& tree, Problem& problem);
/// The validators, the grader, the filed solutions and the included files.
void load_programs(PackageTree& tree, const Dialect& dialect, Problem& problem);
void load_solutions(PackageTree& tree, const Dialect& dialect, Problem& problem);
/// "python2" if the first line of a legacy package's program asks for it, else empty.
std::string language_by_shebang(const PackageTree::Entry& program, const Dialect& dialect);

/// Returns data/, with sample/ and secret/ in it.
DataNode load_tests(PackageTree& tree, const Dialect& dialect, SecretTests secret_tests,
                    Problem& problem);

/// Scoring as 2025-09 has it, and as the legacy format has it.
void load_scoring(const DataNode& data, Problem& problem);
void load_legacy_scoring(const DataNode& data, const Dialect& dialect, Problem& problem);

}  // namespace judge::package::icpc
