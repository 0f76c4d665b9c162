// Whether a problem has the tests that it needs, and what to tell its author if it has not.

#include <fmt/core.h>
#include <algorithm>
#include <set>
#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/load.hpp"
#include "package/loaders.hpp"

namespace judge::package {
namespace {

/// Every name that a credit map may use.
std::vector<std::string> group_names(const Problem& problem) {
  std::set<std::string> names;
  for (const Test& test : problem.tests) {
    names.insert(test.group);
    for (size_t end = test.name.find('/'); end != std::string::npos;
         end = test.name.find('/', end + 1)) {
      names.insert(test.name.substr(0, end));
    }
  }
  return {names.begin(), names.end()};
}

void check_credit(const course::Credit& credit, Problem& problem) {
  if (credit.kind != course::Credit::Kind::per_group) return;
  const std::vector<std::string> known = group_names(problem);
  for (const auto& [group, weight] : credit.weights) {
    if (contains(known, group)) continue;
    throw Error(
        credit.where,
        fmt::format("the problem '{}' has no test group '{}'", problem.id, printable_line(group)),
        fmt::format("Its groups are: {}.", join(known, ", ")));
  }
  std::vector<std::string> unweighted;
  for (const Test& test : problem.tests) {
    const auto holds_test = [&](const auto& weighted) { return test.is_in(weighted.first); };
    if (!test.is_sample() && std::ranges::none_of(credit.weights, holds_test)) {
      unweighted.push_back(test.name);
    }
  }
  if (unweighted.empty()) return;
  warn(problem, credit.where,
       fmt::format("credit gives no weight to {}, starting with {}",
                   count_of(unweighted.size(), "test"), unweighted.front()));
}

}  // namespace

std::optional<Error> ungenerated_data(const Problem& problem) {
  if (problem.has_secret_tests() || !problem.recipe.empty()) return std::nullopt;
  constexpr std::string_view tools[][3] = {
      {"generators/generators.yaml", "BAPCtools", "Run 'bt generate' in the problem's folder."},
      {"info.toml", "Library Checker",
       "Run './generate.py -p NAME' at the top of its repository, and give the folder again."}};
  for (const auto& [file, tool, remedy] : tools) {
    if (!path_exists(problem.folder / file)) continue;
    return Error({display_path(problem.folder / file)},
                 fmt::format("the tests that this describes for {} have not been generated, and "
                             "judge does not read it",
                             tool),
                 std::string(remedy));
  }
  return std::nullopt;
}

void review_tests(const CourseProblem& entry, Problem& problem) {
  if (problem.tests.empty()) return;
  check_credit(entry.credit, problem);
  if (problem.has_secret_tests()) return;
  problem.warnings.push_back(shown_path(problem.folder) +
                             " has no secret tests, so the verdict rests on the samples alone");
}

void require_tests(const Problem& problem) {
  const Location where{display_path(problem.folder)};
  if (!problem.recipe.empty() && !problem.has_secret_tests()) {
    throw Error(where, "this problem has a recipe, but no secret tests",
                "Make them with: judge gen " + shell_quote(where.file));
  }
  if (const std::optional<Error> fault = ungenerated_data(problem); fault && problem.tests.empty())
    throw Error(*fault);
  if (problem.tests.empty()) {
    throw Error(
        where, "this problem has no tests",
        problem.unit_tests  ? "The reference skips every case. If they are marked as disabled, "
                              "write 'run_disabled: true' in unit_tests/settings.yaml."
        : problem.is_icpc() ? "Put pairs such as 1.in and 1.ans in data/sample/ and data/secret/."
        : problem.format == Format::polygon
            ? "Add tests on Polygon, and download the package again."
            : "Put pairs such as 1.in and 1.out beside its configuration.");
  }
}

void fail_without_answer(const Problem& problem, const fs::path& input) {
  const std::string base = input.stem();
  std::string remedy = fmt::format("Put the expected output in {}.ans, or remove the input.", base);
  if (path_exists(input.parent_path() / (base + ".out"))) {
    remedy = fmt::format("If {0}.out is the expected output, rename it to {0}.ans.", base);
  } else if (!problem.recipe.empty()) {
    remedy += " To have the reference answer it, make it an 'input:' entry of the recipe instead.";
  }
  throw Error({display_path(input)}, "this input has no answer", remedy);
}

}  // namespace judge::package
