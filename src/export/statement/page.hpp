#pragma once

#include <string>
#include <vector>

#include "package/problem.hpp"

namespace judge::exporting {

/// The statement with its limits, samples, images and formulas, as a page that loads nothing.
std::string statement_page(const Problem& problem, std::vector<std::string>& notes);

}  // namespace judge::exporting
