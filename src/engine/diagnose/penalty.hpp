#pragma once

#include "course/course.hpp"
#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "engine/submission/sources.hpp"

namespace judge::engine {

/// Lowers the score of a program that has a memory error on a test which it passed, if the problem
/// has a penalty for that. If the check cannot be completed, the score stays and the result gets a
/// doubt.
void apply_memory_penalty(Engine& engine, const Problem& problem, const course::Credit& credit,
                          const Sources& sources, SubmissionResult& result);

}  // namespace judge::engine
