#pragma once

#include <vector>

#include "package/problem.hpp"

namespace judge::exporting {

/// An Error for each image that a statement shows and the package lacks.
std::vector<Error> missing_images(const Problem& problem);

}  // namespace judge::exporting
