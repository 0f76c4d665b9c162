#pragma once

#include <string>
#include <vector>

#include "package/load.hpp"
#include "package/tree.hpp"

/// The ICPC problem package format, version 2025-09.
namespace judge::icpc {

/// Fills in what the package states, and leaves the rest of `problem` as it is.
void load(PackageTree& tree, SecretTests secret_tests, Problem& problem);

/// The names under `constants` in problem.yaml. Their values are not substituted yet, so a file
/// that uses one must not be run as it is.
class Constants {
 public:
  explicit Constants(std::vector<std::string> names = {}) : names_(std::move(names)) {}

  bool are_used_in(const std::vector<fs::path>& files) const;
  void refuse_use_in(const std::vector<fs::path>& files) const;

 private:
  std::optional<Location> first_use(const std::vector<fs::path>& files) const;

  std::vector<std::string> names_;
};

/// These throw if a file that would count has a wrong name or place: tests.yml, 2.IN, a checker in
/// the root.
void check_root_names(PackageTree& tree, Problem& problem);
void check_data_names(const fs::path& folder, const PackageTree::Listing& listing);
/// What a file of a test was meant to be called: "2.in" for "2.IN.txt". Empty for any other file.
std::string test_file_name_for(const std::string& name);

/// The checker, the input validators and the filed solutions.
void load_programs(PackageTree& tree, const Constants& constants, Problem& problem);
void load_tests(PackageTree& tree, const Constants& constants, SecretTests secret_tests,
                Problem& problem);
std::vector<TestCase> plan_tests(PackageTree& tree, const std::vector<std::string>& names);

}  // namespace judge::icpc
