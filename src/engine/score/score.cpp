#include "engine/score/score.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace judge::engine {
namespace {

using course::Credit;
using package::ScoreGroup;

/// What was earned, and what was lost, of a problem's weight.
struct Shares {
  double earned = 0;
  double lost = 0;

  void add(double share, double weight) {
    earned += share * weight;
    lost += (1 - share) * weight;
  }
};

void collect_worths(const ScoreGroup& group, std::vector<std::optional<double>>& worths) {
  for (const package::ScoredTest& test : group.tests) worths.at(test.index) = test.worth;
  for (const ScoreGroup& part : group.groups) collect_worths(part, worths);
}

/// How much of each test was earned, from 0 to 1.
std::vector<double> shares_of_tests(const Problem& problem, const std::vector<TestResult>& tests) {
  std::vector<std::optional<double>> worths(problem.tests.size());
  if (problem.scoring) collect_worths(*problem.scoring, worths);
  std::vector<double> shares(problem.tests.size());
  for (size_t index = 0; index < std::min(tests.size(), shares.size()); ++index) {
    const Award award = tests[index].award;
    const double worth = worths[index].value_or(0);
    double share = tests[index].verdict == Verdict::ac ? 1 : 0;
    if (award.kind != Award::Kind::none && problem.is_icpc()) {
      if (problem.tests[index].is_sample() || share == 0) {
        shares[index] = share;
        continue;
      }
      if (!problem.scoring) {
        fail_award(problem, index, "a score, but this problem is pass-fail",
                   "Make the problem's type 'scoring', or have the checker write no score.");
      }
    }
    if (award.kind == Award::Kind::share) share = award.value;
    if (award.kind == Award::Kind::points && worth > 0) share = award.value / worth;
    shares[index] = std::clamp(share, 0.0, 1.0);
  }
  return shares;
}

Shares count_shares(const Problem& problem, const Credit& credit,
                    const std::vector<TestResult>& tests) {
  const std::vector<double> of_tests = shares_of_tests(problem, tests);
  const auto all_passed = [&](const auto& is_wanted) {
    for (size_t index = 0; index < problem.tests.size(); ++index) {
      if (is_wanted(problem.tests[index]) && of_tests[index] < 1) return 0.0;
    }
    return 1.0;
  };
  Shares shares;
  switch (credit.kind) {
    case Credit::Kind::by_package:
    case Credit::Kind::all_or_nothing:
      shares.add(all_passed([](const Test&) { return true; }), 1);
      break;
    case Credit::Kind::per_test:
      for (size_t index = 0; index < problem.tests.size(); ++index) {
        if (has_own_share(problem, index)) shares.add(of_tests[index], 1);
      }
      break;
    case Credit::Kind::per_group:
      for (const auto& group : credit.weights) {
        shares.add(all_passed([&](const Test& test) { return test.is_in(group.first); }),
                   group.second);
      }
      break;
  }
  return shares;
}

/// Whether a checker's points show that the problem's maximum was guessed wrongly. A draft of the
/// ICPC format does not say whether its validator gives points. Without a range, the maximum rests
/// on the guess that it gives none, or no more than a stated accept_score.
bool has_outrun_maximum(const ScoreGroup& group, const std::vector<TestResult>& tests) {
  const auto outruns = [&](const package::ScoredTest& test) {
    const Award award = tests.at(test.index).award;
    return award.kind == Award::Kind::points &&
           (test.worth == 1.0 || award.value > test.worth.value_or(HUGE_VAL));
  };
  const bool is_guessed = group.awards == ScoreGroup::Awards::unbounded && !group.worth;
  return (is_guessed && std::ranges::any_of(group.tests, outruns)) ||
         std::ranges::any_of(
             group.groups, [&](const ScoreGroup& part) { return has_outrun_maximum(part, tests); });
}

double scaled_to_points(const Problem& problem, const CourseProblem& entry,
                        const GroupScores& scores) {
  const double own = scores.groups.front().score;
  const double full = entry.full_score.value_or(scores.groups.front().max_score.value_or(0));
  if (problem.lower_score_is_better) {
    if (!scores.is_accepted) return 0;
    return own <= full ? entry.points : entry.points * full / own;
  }
  if (own <= 0) return 0;
  if (own >= full) return entry.points;
  return full == entry.points ? own : entry.points * own / full;
}

}  // namespace

bool is_scored_by_package(const Problem& problem, const Credit& credit) {
  return problem.scoring && credit.kind == Credit::Kind::by_package;
}

bool has_own_share(const Problem& problem, size_t index) {
  return !problem.tests[index].is_sample() ||
         std::all_of(problem.tests.rbegin(), problem.tests.rend(),
                     [](const Test& test) { return test.is_sample(); });
}

Score score(const Problem& problem, const CourseProblem& entry,
            const std::vector<TestResult>& tests, const Grader& grader) {
  if (tests.empty()) return {};
  if (is_scored_by_package(problem, entry.credit)) {
    GroupScores scores = score_groups(problem, tests, grader);
    if (!entry.full_score && has_outrun_maximum(*problem.scoring, tests)) {
      if (entry.is_listed) {
        throw Error(
            entry.where,
            fmt::format("the checker of '{}' gives points that have no maximum", entry.id),
            "Give its entry in judge.yaml 'full_score:', the score that earns all its points.");
      }
      for (GroupScore& group : scores.groups) group.max_score.reset();
    }
    const double points =
        entry.is_listed ? scaled_to_points(problem, entry, scores) : scores.groups.front().score;
    return {points, std::move(scores.groups)};
  }
  const Shares shares = count_shares(problem, entry.credit, tests);
  if (shares.earned == 0) return {};
  if (shares.lost == 0) return {entry.points};
  return {entry.points * shares.earned / (shares.earned + shares.lost)};
}

std::vector<TitledGroup> titled_groups(const Problem& problem, const std::vector<TestResult>& tests,
                                       const std::vector<GroupScore>& scored) {
  if (problem.group_hints.empty()) return {};
  const std::vector<double> shares = shares_of_tests(problem, tests);
  // A program that fails everything, even an open test, has a general fault. A hint about what is
  // special in one group would mislead.
  const auto fails_openly = [](const TestResult& test) {
    return test.full_feedback && test.verdict;
  };
  const bool fails_everything =
      std::ranges::none_of(shares, [](double share) { return share > 0; }) &&
      std::ranges::any_of(tests, fails_openly);
  std::vector<TitledGroup> groups;
  for (const package::GroupHint& written : problem.group_hints) {
    TitledGroup group{.name = written.name, .title = written.title};
    for (const size_t index : tests_of(written, problem)) {
      ++group.tests;
      if (tests.at(index).verdict) ++(shares[index] < 1 ? group.failed : group.passed);
    }
    // A package's rules may give a group all its points although a test failed.
    const auto own = std::ranges::find(scored, group.name, &GroupScore::name);
    const bool has_all = own != scored.end() && own->max_score > 0 && own->score >= own->max_score;
    if (group.failed > 0 && !has_all && !fails_everything) group.hint = written.hint;
    if (group.tests > 0) groups.push_back(std::move(group));
  }
  const auto was_run = [](const TitledGroup& group) { return group.passed + group.failed > 0; };
  if (std::ranges::none_of(groups, was_run)) groups.clear();
  return groups;
}

double max_score(const Problem& problem, const CourseProblem& entry) {
  if (entry.is_listed || !problem.scoring || !is_scored_by_package(problem, entry.credit)) {
    return entry.points;
  }
  return problem.lower_score_is_better ? HUGE_VAL
                                       : package::most_of(*problem.scoring).value_or(HUGE_VAL);
}

void require_scale(const Problem& problem, const CourseProblem& entry) {
  if (entry.full_score && !problem.scoring) {
    throw Error(entry.where, fmt::format("the problem '{}' is pass-fail", entry.id),
                "Remove full_score. For partial marks, use 'credit:'.");
  }
  if (!problem.scoring || !is_scored_by_package(problem, entry.credit) || entry.full_score) return;
  const std::optional<double> most = package::most_of(*problem.scoring);
  if (!problem.lower_score_is_better && most > 0) return;
  const std::string_view reason = problem.lower_score_is_better ? "a lower score is better"
                                  : most                        ? "no test is worth anything"
                                                                : "the score has no maximum";
  throw Error(entry.is_listed ? entry.where : Location{display_path(entry.path)},
              fmt::format("the scores of '{}' cannot be marks, since {}", entry.id, reason),
              "Give its entry in judge.yaml 'full_score:', the score that earns all its points, or "
              "'credit:'.");
}

void settle_points(const Problem& problem, CourseProblem& entry) {
  require_scale(problem, entry);
  entry.points = max_score(problem, entry);
}

}  // namespace judge::engine
