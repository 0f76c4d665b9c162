#pragma once

#include <string>
#include <vector>

#include "classroom/grade.hpp"
#include "engine/engine.hpp"
#include "engine/on_progress.hpp"

namespace judge::classroom {

/// Stress-tests every candidate that counts and compiled, and records the findings in it. A search
/// tries `runs` inputs, however long they take. Returns a warning for each problem that cannot be
/// stress-tested.
std::vector<std::string> stress_candidates(Engine& engine, const std::vector<Problem>& problems,
                                           std::size_t runs, std::vector<Candidate>& candidates,
                                           const engine::OnProgress& on_progress);

/// Lists the findings that the teacher should look at.
void add_stress_doubts(Grading& grading);

}  // namespace judge::classroom
