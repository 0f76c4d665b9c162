#pragma once

#include "base/files.hpp"
#include "classroom/marks/grading.hpp"

namespace judge::report {

/// Lists whose marks differ from those in an earlier results.json, and why. Warns if that file has
/// problems that these grades lack, or cannot be read. Does nothing if there is no such file.
/// Throws if it is of a newer version, which must be neither misread nor replaced.
void note_changes(const fs::path& earlier_results, Grading& grading);

}  // namespace judge::report
