#pragma once

#include <vector>

#include "engine/submission/sources.hpp"

namespace judge::engine {

/// Those of the `files` that the code of the `users` names neither directly nor through others.
std::vector<File> files_not_named_by(std::vector<File> users, std::vector<File> files);

/// A student may leave the starter file as it was, and work in a copy such as stack_final.py. This
/// adds a doubt if a file that does not count defines something that the `callers` use. The callers
/// are the problem's tests or its driver.
void doubt_other_versions(Sources& sources, std::vector<File> callers);

}  // namespace judge::engine
