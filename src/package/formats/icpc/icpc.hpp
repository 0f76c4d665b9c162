#pragma once

#include <string>
#include <vector>

#include "package/load.hpp"
#include "package/tree.hpp"

/// The ICPC problem package format, in all its versions, with DOMjudge's additions.
namespace judge::package::icpc {

/// Fills in what the package states, and leaves the rest of `problem` as it is.
void load(PackageTree& tree, SecretTests secret_tests, Problem& problem);

/// The file beside a test's input that has this ending in place of .in, or an empty path.
fs::path side_file(const Problem& problem, const Test& test, const std::string& ending);

/// An Error for each solution or validator that loading skips because the standard forbids its
/// name.
std::vector<Error> passed_over_programs(const Problem& problem);

/// Turns a pattern of submissions.yaml such as "a/{b,c}" into "a/b" and "a/c".
std::vector<std::string> expand_braces(const Yaml& glob);

}  // namespace judge::package::icpc
