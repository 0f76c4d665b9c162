// Cuts a problem down to the solutions and the tests that an author has named.

#include <fmt/core.h>

#include <algorithm>

#include "authoring/verify/parts.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::authoring::verifying {
namespace {

/// A pattern may leave out the folders at the start: "small" stands for secret/small too.
bool names_path(const std::string& pattern, const std::string& path) {
  const size_t slash = path.find('/');
  return package::matches_pattern({pattern}, path) ||
         (slash != std::string::npos && names_path(pattern, path.substr(slash + 1)));
}

template <typename Item>
void keep_named(std::vector<Item>& items, const std::vector<std::string>& patterns,
                const auto& name_of, const std::string& noun, const Problem& problem) {
  const std::vector<std::string> names = transformed(items, name_of);
  for (const std::string& pattern : patterns) {
    if (std::ranges::any_of(names,
                            [&](const std::string& name) { return names_path(pattern, name); }))
      continue;
    throw Error(place_of(problem.folder),
                fmt::format("no {} matches '{}'", noun, printable_line(pattern, 100)),
                shorten(suggest(pattern, names), 400));
  }
  std::erase_if(items, [&](const Item& item) {
    return !patterns.empty() && std::ranges::none_of(patterns, [&](const std::string& pattern) {
      return names_path(pattern, name_of(item));
    });
  });
}

}  // namespace

Problem part_of(Problem problem, const PartToVerify& part) {
  keep_named(
      problem.solutions, part.solutions,
      [](const package::FiledSolution& each) { return each.source.name; }, "solution", problem);
  if (part.tests.empty()) return problem;
  problem.all_tests = problem.tests;
  keep_named(
      problem.tests, part.tests, [](const Test& each) { return each.name; }, "test", problem);
  // A score, or a verdict that some test must get, can be told only from all the tests.
  problem.scoring.reset();
  for (package::FiledSolution& solution : problem.solutions) {
    std::erase_if(solution.expectations, [&](const package::Expectation& rule) {
      return std::ranges::none_of(problem.tests,
                                  [&](const Test& test) { return rule.covers(test.name); });
    });
    for (package::Expectation& rule : solution.expectations)
      rule = {rule.origin, rule.tests, rule.permitted};
  }
  return problem;
}

}  // namespace judge::authoring::verifying
