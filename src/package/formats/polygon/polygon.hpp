#pragma once

#include "package/problem.hpp"
#include "package/tree.hpp"

/// Packages from Codeforces' Polygon, described by problem.xml.
namespace judge::package::polygon {

/// A standard package lacks generated inputs and all answers. Their paths are left empty.
void load(PackageTree& tree, Problem& problem);

}  // namespace judge::package::polygon
