#pragma once

#include "engine/engine.hpp"
#include "engine/score/groups.hpp"

namespace judge::engine {

/// Runs problem.grader in the sandbox, and remembers its answers. It throws if the grader fails or
/// prints anything but a verdict and a score.
Grader grader_of(Engine& engine, const Problem& problem);

}  // namespace judge::engine
