// Cuts a problem down to the solutions and the tests that an author has named.

#include <fmt/core.h>

#include <algorithm>
#include <set>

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

/// Whether the pattern names the file as a shell completes it, with any extension or none.
bool names_file(const std::string& pattern, const fs::path& file, const Problem& problem) {
  fs::path wanted = (fs::path(pattern) / "").lexically_normal().parent_path();
  if (path_exists(wanted)) {
    const fs::path inside = fs::canonical(wanted).lexically_relative(fs::canonical(problem.folder));
    if (inside != "." && !contains(inside, fs::path(".."))) wanted = inside;
  }
  if (wanted.extension() == ".ans") wanted.replace_extension();
  fs::path path = file.lexically_relative(problem.folder);
  return !wanted.empty() &&
         (names_path(wanted, path) || names_path(wanted, path.replace_extension()));
}

/// `describe` gives an item's name and its file.
template <typename Item>
void keep_named(std::vector<Item>& items, const std::vector<std::string>& patterns,
                const auto& describe, const std::string& noun, const Problem& problem) {
  if (patterns.empty()) return;
  const auto all = transformed(items, describe);
  std::set<std::string> kept;
  for (const std::string& pattern : patterns) {
    std::vector<std::string> by_name;
    std::vector<std::string> by_file;
    for (const auto& [name, file] : all) {
      if (names_path(pattern, name)) by_name.push_back(name);
      if (by_name.empty() && names_file(pattern, file, problem)) by_file.push_back(name);
    }
    const std::vector<std::string>& named = by_name.empty() ? by_file : by_name;
    kept.insert(named.begin(), named.end());
    if (!named.empty()) continue;
    const auto names = transformed(all, [](const auto& each) { return each.first; });
    throw Error(place_of(problem.folder),
                fmt::format("no {} matches '{}'", noun, printable_line(pattern, 100)),
                shorten(suggest(pattern, names), 400));
  }
  std::erase_if(items, [&](const Item& item) { return !kept.contains(describe(item).first); });
}

}  // namespace

Problem part_of(Problem problem, const PartToVerify& part) {
  keep_named(
      problem.solutions, part.solutions,
      [](const package::FiledSolution& each) {
        return std::pair(each.source.name, each.source.path);
      },
      "solution", problem);
  if (part.tests.empty()) return problem;
  problem.all_tests = problem.tests;
  keep_named(
      problem.tests, part.tests, [](const Test& each) { return std::pair(each.name, each.input); },
      "test", problem);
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
