#include "engine/score.hpp"

#include <algorithm>

namespace judge {
namespace {

/// What was earned, and what was lost, of a problem's weight.
struct Shares {
  double earned = 0;
  double lost = 0;

  void add(bool passed, double weight) { (passed ? earned : lost) += weight; }
};

/// Samples have a share only where there are no other tests.
bool has_own_share(const Problem& problem, size_t index) {
  return !problem.tests[index].is_sample() ||
         std::all_of(problem.tests.rbegin(), problem.tests.rend(),
                     [](const TestCase& test) { return test.is_sample(); });
}

Shares count_shares(const Problem& problem, const Credit& credit,
                    const std::vector<TestResult>& tests) {
  const auto passed = [&](size_t index) {
    return index < tests.size() && tests[index].verdict == Verdict::ac;
  };
  const auto all_passed = [&](const auto& is_wanted) {
    for (size_t index = 0; index < problem.tests.size(); ++index) {
      if (is_wanted(problem.tests[index]) && !passed(index)) return false;
    }
    return true;
  };
  Shares shares;
  switch (credit.kind) {
    case Credit::Kind::all_or_nothing:
      shares.add(all_passed([](const TestCase&) { return true; }), 1);
      break;
    case Credit::Kind::per_test:
      for (size_t index = 0; index < problem.tests.size(); ++index) {
        if (has_own_share(problem, index)) shares.add(passed(index), 1);
      }
      break;
    case Credit::Kind::per_group:
      for (const auto& group : credit.weights) {
        shares.add(all_passed([&](const TestCase& test) { return test.is_in(group.first); }),
                   group.second);
      }
      break;
  }
  return shares;
}

}  // namespace

double score(const Problem& problem, const CourseProblem& entry,
             const std::vector<TestResult>& tests) {
  const Shares shares = count_shares(problem, entry.credit, tests);
  if (tests.empty() || shares.earned == 0) return 0;
  if (shares.lost == 0) return entry.points;
  return entry.points * shares.earned / (shares.earned + shares.lost);
}

bool failure_settles(const Problem& problem, const Credit& credit, std::size_t failed,
                     std::size_t later) {
  if (credit.kind == Credit::Kind::all_or_nothing) return true;
  if (credit.kind == Credit::Kind::per_test) return !has_own_share(problem, later);
  return std::ranges::all_of(credit.weights, [&](const auto& group) {
    return group.second == 0 || !problem.tests[later].is_in(group.first) ||
           problem.tests[failed].is_in(group.first);
  });
}

}  // namespace judge
