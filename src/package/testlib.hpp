#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "package/problem.hpp"
#include "package/tree.hpp"

namespace judge::package {

/// The flags with which our own comparison does the job of a stock checker such as "rcmp6".
std::optional<std::vector<std::string>> flags_of_stock_checker(std::string_view name);

/// Offers testlib.h to the package's programs. It is the package's own, or else the first in
/// `other_folders` or among the system's headers.
void provide_testlib(PackageTree& tree, std::vector<fs::path> other_folders, Problem& problem);

}  // namespace judge::package
