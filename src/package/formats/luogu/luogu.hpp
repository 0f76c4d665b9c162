#pragma once

#include "package/problem.hpp"
#include "package/tree.hpp"

namespace judge::package {

/// Loads Luogu's test data: pairs, with config.yml, checker.cpp or both.
void load_luogu(PackageTree& tree, Problem& problem);

}  // namespace judge::package
