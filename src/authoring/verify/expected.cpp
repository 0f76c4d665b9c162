#include "authoring/verify/expected.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::authoring {
namespace {

using engine::GroupScore;
using package::Expectation;

/// "AC, WA or TLE"
std::string any_of_verdicts(const std::vector<Verdict>& verdicts) {
  std::string text;
  for (size_t index = 0; index < verdicts.size(); ++index) {
    if (index > 0) text += index + 1 == verdicts.size() ? " or " : ", ";
    text += to_string(verdicts[index]);
  }
  return text;
}

void check_verdicts(const Expectation& rule, const std::vector<const TestResult*>& tests,
                    UnmetExpectations& unmet) {
  std::vector<std::string>& faults = unmet.faults;
  const std::string among = rule.tests.empty() ? "" : " of " + join(rule.tests, ", ");
  bool has_required = rule.required.empty();
  bool has_message = rule.message.empty();
  bool is_permitted = true;
  for (const TestResult* test : tests) {
    if (!test->verdict) continue;
    has_required = has_required || contains(rule.required, *test->verdict);
    has_message = has_message || contains(test->judge_message, rule.message);
    if (!is_permitted || rule.permitted.empty() || contains(rule.permitted, *test->verdict)) {
      continue;
    }
    is_permitted = false;
    if (!unmet.offence) unmet.offence = test->verdict;
    if (faults.empty()) unmet.test_message = test->message;
    faults.push_back(fmt::format("{} is {}, but {} permits only {}", test->name,
                                 to_string(*test->verdict), rule.origin,
                                 any_of_verdicts(rule.permitted)));
  }
  if (!has_required) {
    faults.push_back(fmt::format("no test{} is {}, which {} requires", among,
                                 any_of_verdicts(rule.required), rule.origin));
  }
  if (!has_message) {
    faults.push_back(fmt::format("on no test{} does the checker say '{}', which {} requires", among,
                                 rule.message, rule.origin));
  }
}

/// The score that the rule asks for, in words, or an empty text if the group's score meets the
/// rule.
std::string unmet_score(const Expectation& rule, const GroupScore& group) {
  constexpr double slack = 1e-6;
  const double most = group.max_score.value_or(HUGE_VAL);
  switch (rule.score) {
    case Expectation::Score::any:
      return {};
    case Expectation::Score::full:
      return group.score >= most || std::isinf(most) ? "" : "the full score";
    case Expectation::Score::partial:
      return group.score > 0 && group.score < most ? "" : "a part of the full score";
    case Expectation::Score::in_range:
      if (group.score >= rule.least_score - slack && group.score <= rule.most_score + slack) break;
      return rule.least_score == rule.most_score
                 ? fmt::format("{}", rule.least_score)
                 : fmt::format("{} to {}", rule.least_score, rule.most_score);
  }
  return {};
}

void check_scores(const Expectation& rule, const SubmissionResult& result,
                  std::vector<std::string>& faults) {
  if (rule.score == Expectation::Score::any) return;
  std::vector<GroupScore> groups;
  if (rule.tests.empty()) {
    groups.push_back(result.groups.empty() ? GroupScore{.score = result.score.value_or(0),
                                                        .max_score = result.max_score}
                                           : result.groups.front());
    groups.front().name = "it";
  }
  for (const GroupScore& group : result.groups) {
    const auto names_it = [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), group.name.c_str(), FNM_PATHNAME) == 0;
    };
    if (std::ranges::any_of(rule.tests, names_it)) groups.push_back(group);
  }
  if (groups.empty()) {
    faults.push_back(fmt::format("{} asks for a score of {}, which is no scored group", rule.origin,
                                 join(rule.tests, ", ")));
  }
  for (const GroupScore& group : groups) {
    if (const std::string wanted = unmet_score(rule, group); !wanted.empty()) {
      faults.push_back(fmt::format("{} scores {:.10g}, but {} requires {}", group.name, group.score,
                                   rule.origin, wanted));
    }
  }
}

}  // namespace

UnmetExpectations unmet_expectations(const std::vector<Expectation>& expectations,
                                     const SubmissionResult& result) {
  if (result.verdict == Verdict::ce || result.verdict == Verdict::je) {
    return {{fmt::format("it is {}: {}", to_string(result.verdict), result.message)}};
  }
  UnmetExpectations unmet;
  for (const Expectation& rule : expectations) {
    std::vector<const TestResult*> tests;
    for (const TestResult& test : result.tests) {
      if (rule.covers(test.name)) tests.push_back(&test);
    }
    if (tests.empty()) {
      unmet.faults.push_back(
          fmt::format("{} names {}, which matches no test", rule.origin, join(rule.tests, ", ")));
      continue;
    }
    check_verdicts(rule, tests, unmet);
    check_scores(rule, result, unmet.faults);
  }
  for (std::string& fault : unmet.faults) fault = printable_line(fault);
  return unmet;
}

}  // namespace judge::authoring
