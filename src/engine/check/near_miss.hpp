#pragma once

#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Tells the teacher of a program that prints right answers and fails only for their letter case,
/// or for its exit status. It runs such tests again, up to the first wrong answer, and changes no
/// verdict.
void remark_on_near_miss(Engine& engine, const Problem& problem, const Program& program,
                         SubmissionResult& result);

}  // namespace judge::engine
