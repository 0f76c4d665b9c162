#pragma once

#include "authoring/draft/draft.hpp"

namespace judge::authoring {

/// Whether the problem's recipe cannot make its tests until there is a schema. Throws if another
/// fault in the recipe comes first.
bool waits_for_schema(const Problem& problem);

/// Where a draft would be saved. Throws if a file is there, or the package is an archive.
fs::path place_for_schema(const Problem& problem);

/// Saves the draft, unless a problem that can be judged now could not be judged with it. Sets the
/// draft's `file` or its `save_failure`.
void save_draft(Engine& engine, const Problem& problem, SchemaDraft& draft,
                const OnProgress& progress);

}  // namespace judge::authoring
