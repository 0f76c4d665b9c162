#pragma once

#include "engine/engine.hpp"
#include "engine/on_progress.hpp"

namespace judge::engine {

/// Gives a problem with unit tests its tests. The reference is built with the tests, the framework
/// lists their cases, and the reference is run on each, once for as long as the store remembers it.
/// A case that it skips is left out, and one that it fails stays. The problem's warnings name both.
void add_unit_cases(Engine& engine, Problem& problem, const OnProgress& progress);

}  // namespace judge::engine
