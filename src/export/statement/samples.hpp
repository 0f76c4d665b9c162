#pragma once

#include <string>
#include <utility>
#include <vector>

#include "package/problem.hpp"

namespace judge::exporting {

/// The file beside a test's input that has this ending in place of .in, or an empty path.
fs::path side_file(const Problem& problem, const Test& test, const std::string& ending);

/// What a statement shows of a sample, each under its title.
std::vector<std::pair<std::string, fs::path>> shown_of_sample(const Problem& problem,
                                                              const Test& test);

}  // namespace judge::exporting
