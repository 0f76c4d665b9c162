#pragma once

#include <functional>
#include <vector>

#include "engine/result.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// What a submission would come to if some of its failures were forgiven.
struct Supposed {
  std::vector<TestResult> tests;
  double score = 0;
};

/// Judges the submission again, with each failure changed by `forgiving`.
using Suppose = std::function<Supposed(Wording::Kind)>;

/// Turns a WA into AC if its wording is amid_labels, or is of the given kind.
TestResult forgiving(TestResult test, Wording::Kind kind);

/// Adds the notes and doubts on prompts, labels and letter case to a result that has its score.
/// It changes no verdict, and calls `suppose` only if a test failed for its wording.
void remark_on_wording(const Problem& problem, const Suppose& suppose, SubmissionResult& result);

}  // namespace judge::engine
