#include "engine/score/groups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "base/display.hpp"

namespace judge::engine {
namespace {

using package::ScoredTest;
using package::ScoreGroup;

/// Checkers and graders commonly print six decimals.
constexpr double printing_error = 1e-6;

size_t first_test_of(const ScoreGroup& group) {
  size_t first = std::numeric_limits<size_t>::max();
  for (const ScoredTest& test : group.tests) first = std::min(first, test.index);
  for (const ScoreGroup& part : group.groups) first = std::min(first, first_test_of(part));
  return first;
}

Verdict verdict_of_parts(const ScoreGroup& group, const std::vector<Graded>& parts) {
  const auto has = [&](Verdict verdict) {
    return std::ranges::find(parts, verdict, &Graded::verdict) != parts.end();
  };
  if (group.verdicts == ScoreGroup::Verdicts::always_accepted ||
      (group.is_accepted_if_any_is && has(Verdict::ac))) {
    return Verdict::ac;
  }
  if (group.verdicts == ScoreGroup::Verdicts::worst) {
    for (const Verdict verdict : {Verdict::rte, Verdict::mle, Verdict::tle, Verdict::ole}) {
      if (has(verdict)) return verdict;
    }
  }
  const auto failed =
      std::ranges::find_if(parts, [](const Graded& part) { return part.verdict != Verdict::ac; });
  return failed == parts.end() ? Verdict::ac : failed->verdict;
}

class GroupScorer {
 public:
  GroupScorer(const Problem& problem, const std::vector<TestResult>& tests, const Grader& grader)
      : problem_(problem), tests_(tests), grader_(grader) {}

  GroupScores run(const ScoreGroup& root) {
    index_groups(root, nullptr);
    const Graded whole = grade_group(root, 0);
    return {std::move(scores_), whole.verdict == Verdict::ac};
  }

 private:
  void index_groups(const ScoreGroup& group, const ScoreGroup* parent) {
    by_name_[group.name] = &group;
    parents_[&group] = parent;
    for (const ScoreGroup& part : group.groups) index_groups(part, &group);
  }

  void check_award(const ScoreGroup& group, const ScoredTest& test, const TestResult& result) {
    const Award award = result.award;
    const auto fail = [&](const std::string& what, const std::string& remedy) {
      fail_award(problem_, test.index, what, remedy);
    };
    if (group.awards == ScoreGroup::Awards::refused) {
      fail("a score, but that test only passes or fails",
           problem_.format == package::Format::icpc_legacy
               ? "Write 'validation: custom score' in problem.yaml."
               : "Give its group 'score_aggregation: sum' or 'min'.");
    }
    if (problem_.is_icpc()) {
      if (result.verdict != Verdict::ac) {
        fail("a score, but rejected the output", "Write a score only for an accepted output.");
      }
      if (kind_seen_ != Award::Kind::none && kind_seen_ != award.kind) {
        fail("another kind of score than an earlier test",
             "Keep to either score.txt or score_multiplier.txt.");
      }
      kind_seen_ = award.kind;
    }
    if (award.kind == Award::Kind::share && !test.worth) {
      fail("a share of its worth, but that test has no maximum", "Give its points in score.txt.");
    }
    double most = test.worth.value_or(HUGE_VAL);
    if (group.awards == ScoreGroup::Awards::unbounded) most = HUGE_VAL;
    if (group.awards == ScoreGroup::Awards::rounded_down) most = HUGE_VAL;
    if (award.kind == Award::Kind::share) most = 1;
    // Only the legacy format, where a group states its least, has negative scores.
    const bool is_too_low = award.value < 0 && !group.least;
    if (is_too_low || award.value > most + printing_error) {
      fail(fmt::format("a {} of {}, which is not {}",
                       award.kind == Award::Kind::share ? "share" : "score", award.value,
                       most < HUGE_VAL ? fmt::format("from 0 to {:.10g}", most) : "0 or more"),
           "Mend the checker, or what the test is worth.");
    }
  }

  Graded grade_test(const ScoreGroup& group, const ScoredTest& test) {
    if (test.index >= tests_.size()) return {Verdict::wa, test.worth_when_rejected};
    const TestResult& result = tests_[test.index];
    const Verdict verdict = result.verdict.value_or(Verdict::wa);
    const Award award = result.award;
    if (award.kind == Award::Kind::none || group.awards == ScoreGroup::Awards::ignored) {
      if (verdict != Verdict::ac) return {verdict, test.worth_when_rejected};
      if (!test.worth && group.combine != ScoreGroup::Combine::all_or_nothing) {
        fail_award(problem_, test.index, "no score, and that test has no worth of its own",
                   "Have it write the score of each accepted output to score.txt.");
      }
      return {verdict, test.worth.value_or(0)};
    }
    check_award(group, test, result);
    if (!test.worth) return {verdict, award.value};
    if (award.kind == Award::Kind::share) {
      const double points = std::min(award.value, 1.0) * *test.worth;
      const bool is_rounded = group.awards == ScoreGroup::Awards::rounded_down && award.value < 1;
      return {verdict, is_rounded ? std::floor(package::without_rounding_error(points)) : points};
    }
    const bool is_its_worth = std::abs(award.value - *test.worth) <= printing_error;
    return {verdict, is_its_worth ? *test.worth : award.value};
  }

  bool has_passed_whole(const ScoreGroup& group, const ScoredTest& test) const {
    if (test.index >= tests_.size() || tests_[test.index].verdict != Verdict::ac) return false;
    const Award award = tests_[test.index].award;
    if (award.kind == Award::Kind::none || group.awards == ScoreGroup::Awards::ignored) return true;
    if (award.kind == Award::Kind::share) return award.value >= 1;
    return group.awards == ScoreGroup::Awards::rounded_down ||
           award.value >= test.worth.value_or(0) - printing_error;
  }

  bool has_passed_whole(const ScoreGroup& group) {
    // Groups may need each other in a circle. A group counts as passed while it is being examined,
    // which ends the recursion.
    if (const auto [known, is_new] = passed_.emplace(&group, true); !is_new) return known->second;
    bool passed = true;
    for (const ScoreGroup* above = &group; above != nullptr; above = parents_.at(above)) {
      passed = passed && unmet_need_of(*above).empty();
    }
    for (const ScoredTest& test : group.tests) passed = passed && has_passed_whole(group, test);
    for (const ScoreGroup& part : group.groups) passed = passed && has_passed_whole(part);
    return passed_[&group] = passed;
  }

  std::string unmet_need_of(const ScoreGroup& group) {
    for (const std::string& name : group.needs) {
      const auto needed = by_name_.find(name);
      if (needed == by_name_.end()) {
        throw Error(group.where, fmt::format("there is no group '{}'", printable_line(name)),
                    "Name only groups that have tests.");
      }
      if (!has_passed_whole(*needed->second)) return name;
    }
    return {};
  }

  /// Records a score of 0 for a group that was not reached, and for all groups below it.
  void record_nothing(const ScoreGroup& group, size_t depth, const std::string& unmet_need) {
    scores_.push_back({group.name, depth, 0, package::most_of(group), unmet_need});
    for (const ScoreGroup& part : group.groups) record_nothing(part, depth + 1, unmet_need);
  }

  /// Grades the group's tests and subgroups in judging order, up to a failure that stops the group.
  std::vector<Graded> grade_parts(const ScoreGroup& group, size_t depth) {
    std::vector<Graded> parts;
    const auto goes_on = [&] {
      return !group.stops_at_failure || parts.empty() || parts.back().verdict == Verdict::ac;
    };
    auto test = group.tests.begin();
    const auto grade_tests_before = [&](size_t end) {
      for (; test != group.tests.end() && test->index < end && goes_on(); ++test) {
        parts.push_back(grade_test(group, *test));
      }
    };
    for (const ScoreGroup& part : group.groups) {
      grade_tests_before(first_test_of(part));
      if (goes_on()) {
        parts.push_back(grade_group(part, depth + 1));
      } else {
        record_nothing(part, depth + 1, {});
      }
    }
    grade_tests_before(std::numeric_limits<size_t>::max());
    return parts;
  }

  Graded combine_parts(const ScoreGroup& group, const std::vector<Graded>& parts) {
    if (group.grader_args) return grader_(group, parts);
    const Verdict verdict = verdict_of_parts(group, parts);
    if (group.combine == ScoreGroup::Combine::all_or_nothing) {
      return {verdict, has_passed_whole(group) ? group.worth.value_or(0) : 0};
    }
    std::vector<double> scores(parts.size());
    std::ranges::transform(parts, scores.begin(), &Graded::score);
    const double score = package::combined(group.combine, scores);
    if (group.awards != ScoreGroup::Awards::rounded_down) return {verdict, score};
    return {verdict, std::min(score, package::most_of(group).value_or(score))};
  }

  static void require_within_bounds(const ScoreGroup& group, Graded& graded) {
    const auto fail = [&](std::string_view side, double bound) {
      throw Error(group.where,
                  fmt::format("the group '{}' came to {}, but may come to {} {}",
                              printable_line(group.name), graded.score, side, bound),
                  "Make what its parts are worth agree with its bounds.");
    };
    if (group.worth && graded.score > *group.worth) {
      if (graded.score > *group.worth + printing_error) fail("at most", *group.worth);
      graded.score = *group.worth;
    }
    if (group.least && graded.verdict == Verdict::ac &&
        graded.score < *group.least - printing_error) {
      fail("no less than", *group.least);
    }
  }

  Graded grade_group(const ScoreGroup& group, size_t depth) {
    if (const std::string need = unmet_need_of(group); !need.empty()) {
      record_nothing(group, depth, need);
      return {Verdict::wa, 0};
    }
    const size_t place = scores_.size();
    scores_.push_back({group.name, depth, 0, package::most_of(group)});
    Graded graded = combine_parts(group, grade_parts(group, depth));
    if (graded.verdict != Verdict::ac && !group.scores_when_rejected) graded.score = 0;
    require_within_bounds(group, graded);
    scores_[place].score = graded.score;
    return graded;
  }

  const Problem& problem_;
  const std::vector<TestResult>& tests_;
  const Grader& grader_;
  std::map<std::string, const ScoreGroup*> by_name_;
  std::map<const ScoreGroup*, const ScoreGroup*> parents_;
  std::map<const ScoreGroup*, bool> passed_;
  Award::Kind kind_seen_ = Award::Kind::none;
  std::vector<GroupScore> scores_;
};

}  // namespace

GroupScores score_groups(const Problem& problem, const std::vector<TestResult>& tests,
                         const Grader& grader) {
  if (!problem.scoring) return {};
  GroupScores scores = GroupScorer(problem, tests, grader).run(*problem.scoring);
  if (problem.lower_score_is_better) {
    for (GroupScore& group : scores.groups) group.max_score.reset();
  }
  return scores;
}

void fail_award(const Problem& problem, std::size_t test, const std::string& what,
                const std::string& remedy) {
  const std::optional<package::ProgramSource>& program =
      problem.checker ? problem.checker : problem.interactor;
  throw Error({display_path(program ? program->path : problem.folder)},
              fmt::format("the checker gave {} {}", printable_line(problem.tests[test].name), what),
              remedy);
}

}  // namespace judge::engine
