#pragma once

#include "engine/engine.hpp"
#include "engine/on_progress.hpp"

namespace judge::authoring {

/// Whether the package leaves inputs or answers to be made, as Polygon's standard ones do.
bool has_missing_tests(const Problem& problem);

/// Runs the generators and the reference, or takes what they gave before from the store. The files
/// go to `folder`, and the tests get their paths.
void make_missing_tests(Engine& engine, Problem& problem, const fs::path& folder,
                        const OnProgress& progress);

}  // namespace judge::authoring
