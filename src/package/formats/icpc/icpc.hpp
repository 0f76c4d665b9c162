#pragma once

#include <string>
#include <vector>

#include "package/load.hpp"
#include "package/tree.hpp"

/// The ICPC problem package format, in all its versions, with DOMjudge's additions.
namespace judge::package::icpc {

/// Fills in what the package states, and leaves the rest of `problem` as it is.
void load(PackageTree& tree, SecretTests secret_tests, Problem& problem);

/// These throw if a file that would count has a wrong name or place: tests.yml, 2.IN, a checker in
/// the root.
void check_root_names(PackageTree& tree, Problem& problem);
/// `settings` is the stem of the file that holds a folder's settings in this version.
void check_data_names(const fs::path& folder, const PackageTree::Listing& listing,
                      const std::string& settings);
/// What a file of a test was meant to be called: "2.in" for "2.IN.txt". Empty for any other file.
std::string test_file_name_for(const std::string& name);

std::vector<Test> plan_tests(PackageTree& tree, const Constants& constants,
                             const std::vector<std::string>& names);

/// Solutions and validators that loading passes over for their names.
std::vector<Error> passed_over_programs(const Problem& problem);

/// Turns a pattern of submissions.yaml such as "a/{b,c}" into "a/b" and "a/c".
std::vector<std::string> expand_braces(const Yaml& glob);

}  // namespace judge::package::icpc
