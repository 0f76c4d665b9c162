#pragma once

#include "engine/engine.hpp"
#include "engine/on_progress.hpp"

namespace judge::engine {

/// Fills in the tests of a problem that has unit tests. The reference is built with the tests, the
/// framework lists their cases, and the reference is run on each. The outcome is kept in the store.
/// A case that the reference skips is left out, and one that it fails stays. The problem's warnings
/// name both kinds.
void add_unit_cases(Engine& engine, Problem& problem, const OnProgress& progress);

}  // namespace judge::engine
