#pragma once

#include <string>
#include <vector>

#include "classroom/grade.hpp"
#include "engine/engine.hpp"
#include "engine/on_progress.hpp"

namespace judge::classroom {

constexpr std::size_t usual_stress_runs = 200;

struct ClassStressOptions {
  /// How many inputs a search tries, however long they take.
  std::size_t runs = usual_stress_runs;
  /// Whether a rejected program is diagnosed on its counterexample too.
  bool diagnoses = false;
  /// The time allowed for shrinking an input. Zero turns shrinking off, and
  /// authoring::StressOptions gives the default.
  std::optional<Duration> shrink_time;
};

/// Stress-tests one program that compiled, and records the finding in it. Throws if the problem
/// cannot be stress-tested.
void stress_hand_in(Engine& engine, const Problem& problem, const CourseProblem& entry,
                    const ClassStressOptions& options, JudgedHandIn& work);

/// Stress-tests every candidate that counts and compiled, and records the findings in it. Returns
/// a warning for each problem that cannot be stress-tested.
std::vector<std::string> stress_candidates(Engine& engine, const std::vector<Problem>& problems,
                                           const std::vector<CourseProblem>& entries,
                                           const ClassStressOptions& options,
                                           std::vector<Candidate>& candidates,
                                           const engine::OnProgress& on_progress);

/// Lists the findings that the teacher should look at, and warns if students get to see secret
/// tests.
void add_stress_doubts(Grading& grading);

}  // namespace judge::classroom
