#pragma once

#include <string>

#include "classroom/class.hpp"
#include "engine/submission.hpp"

namespace judge {

/// Reads one of the student's candidates. A link out of the student's folder, a pipe and the like
/// give a refusal. Throws if we may not read it, which is no fault of the program.
Submission read_hand_in(const fs::path& folder, const std::string& name);

}  // namespace judge
