#include "engine/check/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

using WordingKind = Wording::Kind;

bool failed_for(const TestResult& test, WordingKind kind) {
  return test.verdict == Verdict::wa && test.wording.kind == kind;
}

/// A test that failed for this kind of wording, or null. An open test is preferred.
const TestResult* find_failure(const std::vector<TestResult>& tests, WordingKind kind) {
  const TestResult* found = nullptr;
  for (const TestResult& test : tests) {
    if (!failed_for(test, kind)) continue;
    if (test.full_feedback) return &test;
    if (found == nullptr) found = &test;
  }
  return found;
}

size_t count_passed(const std::vector<TestResult>& tests) {
  return static_cast<size_t>(std::ranges::count(tests, Verdict::ac, &TestResult::verdict));
}

/// Such as "would pass every test" or "would score 20 or better in place of 0". It says "or better"
/// because huge outputs are not read again for advice, but would be with `prompts: ignore`.
std::string describe_gain(const Supposed& supposed, const SubmissionResult& result) {
  if (count_passed(supposed.tests) == supposed.tests.size()) return "would pass every test";
  return fmt::format("would score {:.4g} or better in place of {:.4g}", supposed.score,
                     *result.score);
}

bool is_a_gain(const Problem& problem, const Supposed& supposed, const SubmissionResult& result) {
  return count_passed(supposed.tests) == supposed.tests.size() ||
         (problem.lower_score_is_better ? supposed.score < result.score
                                        : supposed.score > result.score);
}

void tell_student(const std::string& note, SubmissionResult& result) {
  result.notes.push_back(note);
  result.student_notes.push_back(note);
}

/// What a program prints on a secret test may spell out that test, so a student is shown only what
/// it printed on an open test or on no input.
std::string quote_for_student(const TestResult& test) {
  if (test.full_feedback) {
    return fmt::format(" On {} these were extra: {}.", printable_line(test.name),
                       test.wording.extra);
  }
  if (test.wording.without_input.empty()) return {};
  return fmt::format(" Even with no input it prints '{}'.", test.wording.without_input);
}

void remark_on_labels(const Problem& problem, const TestResult& test, const Supposed& supposed,
                      SubmissionResult& result) {
  const bool would_pass = count_passed(supposed.tests) == supposed.tests.size();
  tell_student(fmt::format("{}, but the program also prints prompts or labels.{} Print only what "
                           "the statement asks for.",
                           would_pass ? "The answers are right" : "Some answers are right",
                           quote_for_student(test)),
               result);
  if (!is_a_gain(problem, supposed, result)) return;
  result.doubts.push_back(
      {.cause = "A program gave right answers amid prompts or labels",
       .reason = fmt::format("{} without {}", describe_gain(supposed, result), test.wording.extra),
       .remedy = "To accept such programs, write 'prompts: ignore' in judge.yaml, at the top or on "
                 "the problem."});
}

/// The failed test of this kind that makes the best example, or null. Inputs with repeated values
/// are avoided, since on "3 3" a program that picks the wrong number still looks right.
const TestResult* most_telling(const Supposed& supposed, const SubmissionResult& result,
                               WordingKind kind) {
  const auto worth = [](const TestResult& test) {
    if (!test.evidence) return 0;
    const auto values = split_words(test.evidence->input);
    const bool has_twins = std::set(values.begin(), values.end()).size() < values.size();
    return 1 + (has_twins ? 0 : 2) + (test.full_feedback ? 1 : 0);
  };
  const TestResult* best = nullptr;
  for (const std::vector<TestResult>* tests : {&result.tests, &supposed.tests}) {
    for (const TestResult& test : *tests) {
      if (failed_for(test, kind) && (best == nullptr || worth(test) > worth(*best))) best = &test;
    }
  }
  return best;
}

/// "sample/1, where it prints 'Sum 3cm'".
std::string describe_output(const TestResult& test) {
  if (!test.evidence) return printable_line(test.name);
  return fmt::format("{}, where it prints '{}'", printable_line(test.name),
                     printable_line(trim(test.evidence->actual), 120));
}

/// The search for answers misses some and finds others by chance, so the doubt gives only a count
/// of tests and not a score.
void remark_on_unclear(const Problem& problem, const TestResult& test, const Supposed& supposed,
                       SubmissionResult& result) {
  const size_t seen = count_passed(supposed.tests);
  const size_t all = supposed.tests.size();
  if (!is_a_gain(problem, supposed, result)) return;
  tell_student(
      "Some answers may be right, but they are joined to a word or a sign, or mixed with other "
      "numbers or text. Print only what the statement asks for.",
      result);
  const TestResult* example = most_telling(supposed, result, WordingKind::unclear);
  std::string reason =
      fmt::format("seems to print the right answer on {}, but amid other text, as on {}",
                  seen == all ? "every test" : fmt::format("at least {} of {} tests", seen, all),
                  describe_output(example != nullptr ? *example : test));
  if (const TestResult* other = most_telling(supposed, result, WordingKind::plain)) {
    reason += "; the right answer was not found on " + describe_output(*other);
  }
  result.doubts.push_back(
      {.cause = "A program may have given right answers amid other text",
       .reason = std::move(reason),
       .remedy =
           "Read its output before you give a mark, since the count of tests is only a guess. "
           "Even 'prompts: ignore' does not choose among several numbers, or skip words that "
           "change from test to test.",
       .override_keys = manual_score});
}

void remark_on_case(SubmissionResult& result) {
  const auto passed_by_case = [](const TestResult& test) {
    return test.verdict == Verdict::ac && !test.wording.case_difference.empty();
  };
  const auto first = std::ranges::find_if(result.tests, passed_by_case);
  if (first == result.tests.end() || (result.verdict != Verdict::ac && result.score == 0)) return;
  const Doubt& doubt = result.doubts.emplace_back(Doubt{
      .cause = "A program passed only because letter case is ignored",
      .reason = fmt::format(
          "passed {} only because letter case is ignored, such as {} ({})",
          count_of(static_cast<size_t>(std::ranges::count_if(result.tests, passed_by_case)),
                   "test"),
          printable_line(first->name), first->wording.case_difference),
      .remedy = "If case should count, give the problem's tests the flag case_sensitive. In a "
                "2025-09 package, that is 'output_validator_args: [case_sensitive]' in "
                "data/test_group.yaml."});
  result.notes.push_back(fmt::format("The program {}.", doubt.reason));
}

}  // namespace

TestResult forgiving(TestResult test, Wording::Kind kind) {
  if (failed_for(test, WordingKind::amid_labels) || failed_for(test, kind)) {
    test.verdict = Verdict::ac;
    test.award = test.wording.award;
  }
  return test;
}

void remark_on_wording(const Problem& problem, const Suppose& suppose, SubmissionResult& result) {
  if (!result.score) return;
  remark_on_case(result);
  const TestResult* unclear = find_failure(result.tests, WordingKind::unclear);
  Supposed without_labels;
  if (const TestResult* test = find_failure(result.tests, WordingKind::amid_labels)) {
    without_labels = suppose(WordingKind::amid_labels);
    remark_on_labels(problem, *test, without_labels, result);
    // It may have been skipped the first time.
    if (unclear == nullptr) unclear = find_failure(without_labels.tests, WordingKind::unclear);
  }
  if (unclear != nullptr) {
    remark_on_unclear(problem, *unclear, suppose(WordingKind::unclear), result);
  }
}

}  // namespace judge::engine
