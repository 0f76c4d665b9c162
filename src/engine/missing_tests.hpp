#pragma once

#include <cstddef>
#include <functional>

#include "engine/engine.hpp"

namespace judge {

/// Whether the package leaves inputs or answers to be made, as Polygon's standard ones do.
bool has_missing_tests(const Problem& problem);

/// Runs the generators and the reference, or takes what they gave before from the store. The files
/// go to `folder`, and the tests get their paths.
void make_missing_tests(Engine& engine, Problem& problem, const fs::path& folder,
                        const std::function<void(std::size_t done, std::size_t total)>& progress);

}  // namespace judge
