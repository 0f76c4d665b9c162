#pragma once

#include "engine/engine.hpp"
#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Throws if the files that the package added to these sources are known to be broken: one has a
/// syntax error in an interpreted language, or they have failed to compile and do so with every
/// accepted solution in the language.
void require_working_driver(Engine& engine, const Problem& problem, const Sources& sources,
                            const Build& built);

}  // namespace judge::engine
