#pragma once

#include <string>

#include "report/gradescope.hpp"

namespace judge {

/// What `judge export --gradescope` says, as text and as JSON, once it has written `file`.
std::string render_autograder(const Autograder& autograder, const fs::path& file);
std::string autograder_json(const Autograder& autograder, const fs::path& file);

}  // namespace judge
