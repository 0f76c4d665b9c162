#pragma once

#include <string>
#include <vector>

#include "authoring/generate/generate.hpp"
#include "report/style.hpp"

namespace judge::report {

/// What `judge gen` prints for one problem.
std::string render_generation(const authoring::Generation& result, bool is_check,
                              const Style& style);

/// What `judge gen --json` prints.
std::string generation_json(const std::vector<authoring::Generation>& results);

}  // namespace judge::report
