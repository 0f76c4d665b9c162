#include "engine/diagnose/penalty.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "engine/diagnose/memory_check.hpp"
#include "engine/score/settled.hpp"

namespace judge::engine {
namespace {

/// A binary counts too, although it cannot be checked. It then gets a doubt, so that handing one in
/// does not escape the penalty unseen.
bool may_have_memory_errors(const Language& language) {
  return language.instruments == language::Instruments::native ||
         language.id == language::binary_language || contains(language.extensions, ".c") ||
         contains(language.extensions, ".cpp");
}

/// Leaves out the tests that `grade` would have skipped, so that `run` and `grade` find the same
/// errors.
std::vector<PassedTest> passed_tests(const Problem& problem, const course::Credit& credit,
                                     const std::vector<TestResult>& results) {
  std::vector<PassedTest> passed;
  SettledTests settled(problem, credit);
  for (size_t index = 0; index < results.size(); ++index) {
    const TestResult& result = results[index];
    if (!result.verdict || settled.contains(index)) continue;
    if (result.verdict == Verdict::ac) {
      passed.push_back({&problem.tests[index], result.time});
    } else {
      settled.add_failure(index, result.award);
    }
  }
  return passed;
}

void doubt_memory(const std::string& trouble, SubmissionResult& result) {
  result.doubts.push_back(
      {.kind = Doubt::Kind::memory_unchecked,
       .cause = "A program could not be checked for memory errors",
       .reason = "may have a memory error that was not counted: " + trouble,
       .remedy = "'judge doctor' says whether the instruments work, and 'judge verify' whether the "
                 "problem's own code is to blame.",
       .override_keys = manual_score});
  result.notes.push_back(fmt::format("The program {}.", result.doubts.back().reason));
  result.student_notes.emplace_back(
      "The check for memory errors could not be completed, so the mark may still change.");
}

}  // namespace

void apply_memory_penalty(Engine& engine, const Problem& problem, const course::Credit& credit,
                          const Sources& sources, SubmissionResult& result) {
  const double score = result.score.value_or(0);
  if (!problem.penalties.counts_memory_errors() || !may_have_memory_errors(*sources.language) ||
      problem.lower_score_is_better || (score <= 0 && result.verdict != Verdict::ac)) {
    return;
  }
  MemoryCheck found =
      check_memory(engine, problem, sources, passed_tests(problem, credit, result.tests));
  if (!found.trouble.empty()) doubt_memory(found.trouble, result);
  if (!found.error) return;
  const double worth = std::isinf(result.max_score) ? score : result.max_score;
  const double points = std::min(worth * problem.penalties.memory_errors.value_or(0), score);
  result.penalty = {tidy_points(points), score, std::move(found.error)};
  result.score = tidy_points(score - points);
}

}  // namespace judge::engine
