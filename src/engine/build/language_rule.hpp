#pragma once

#include <string>

#include "engine/engine.hpp"
#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Why the package does not allow the language of these sources, or nothing. Throws where it may
/// allow them in a language, or with a library, that this course or this machine lacks.
std::string objection_to_language(Engine& engine, const Problem& problem, const Sources& sources);

}  // namespace judge::engine
