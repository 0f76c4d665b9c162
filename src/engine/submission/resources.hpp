#pragma once

#include <string>
#include <vector>

#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Prepares a checker or another tool together with those of its resources that it mentions.
Sources prepare_tool(Submission tool, const package::ProgramSource& source,
                     const std::vector<Language>& languages, const std::string& problem_id,
                     const std::string& encoding = {});

/// Whether a source includes testlib.h, and that is not among the files.
bool lacks_testlib(const Sources& sources);

}  // namespace judge::engine
