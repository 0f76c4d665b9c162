#include "authoring/verify/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/generate/generate.hpp"
#include "authoring/verify/parts.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"

namespace judge::authoring {
namespace verifying {
namespace {

/// Whether the data matches tests.lock. If not, the tests at hand are not those that the author has
/// settled on.
bool lock_matches(Engine& engine, const Problem& problem, Verification& found) {
  const std::vector<Generation::Difference> differences = check_tests(engine, problem).differences;
  if (differences.empty()) return true;
  const Generation::Difference& first = differences.front();
  const std::string more =
      differences.size() == 1
          ? ""
          : fmt::format(" (and {})", count_of(differences.size() - 1, "more difference"));
  found.add_error({place_of(problem.folder / first.file), "this " + first.reason + more,
                   "If the recipe and the reference are as you want them, run: judge gen " +
                       shell_quote(display_path(problem.folder))});
  return false;
}

std::vector<TestColumn> columns_of(const Problem& problem) {
  std::vector<TestColumn> columns;
  for (size_t index = 0; index < problem.tests.size(); ++index) {
    const Test& test = problem.tests[index];
    std::string name = test.group;
    if (name == "secret" && test.name.starts_with("secret/")) {
      const size_t end = test.name.find('/', name.size() + 1);
      if (end != std::string::npos) name = test.name.substr(0, end);
    }
    auto column = std::ranges::find(columns, name, &TestColumn::name);
    if (column == columns.end()) column = columns.insert(column, {name});
    column->tests.push_back(index);
  }
  return columns;
}

void take_warnings(const Problem& problem, Verification& found) {
  for (const std::string& warning : problem.warnings) {
    // The standard lets a package leave the limit out.
    if (warning == problem.inference_warning) {
      found.notes.push_back(warning);
    } else {
      found.warnings.emplace_back(warning);
    }
  }
}

void run_solutions(Engine& engine, const ProblemToVerify& subject, const Problem& problem,
                   Verification& found) {
  found.sandbox = to_string(engine.runner.level());
  found.time_limit = problem.limits.time;
  found.is_scored = problem.scoring.has_value();
  found.groups = columns_of(problem);
  check_solutions(engine, problem, subject, found);
}

void verify_part(Engine& engine, const ProblemToVerify& subject, Verification& found) {
  const Problem problem = part_of(subject.open(), subject.part);
  const bool names_tests = !subject.part.tests.empty();
  if (names_tests && !problem.unit_tests)
    found.attempt([&] { check_inputs(engine, problem, found); });
  run_solutions(engine, subject, problem, found);
  found.notes.emplace_back(names_tests ? "only a part was checked: these tests' inputs, and that "
                                         "no solution gets a verdict on them that it may not"
                                       : "only these solutions were checked");
}

/// False if an error stopped it before the solutions were run.
bool verify_package(Engine& engine, const ProblemToVerify& subject, const Problem& as_written,
                    const Problem& problem, Verification& found) {
  const bool is_limit_inferred = as_written.awaits_time_limit;
  take_warnings(problem, found);
  if (problem.is_icpc() && !problem.has_secret_tests() && !problem.unit_tests) {
    found.add_error({place_of(problem.folder / "data/secret"), "there are no secret tests",
                     "Put pairs such as 1.in and 1.ans there, or write generators/tests.yaml."});
  }
  for (const auto check : {check_inputs, check_duplicates, check_comparison, check_bounds}) {
    if (!problem.unit_tests) found.attempt([&] { check(engine, problem, found); });
  }
  if (!found.attempt([&] { checker_key(engine, problem); })) return false;

  run_solutions(engine, subject, problem, found);
  const size_t earlier_errors = found.errors.size();
  for (const auto check : {check_penalties, check_answers, check_self_tests, probe_checker}) {
    if (!problem.unit_tests) found.attempt([&] { check(engine, problem, found); });
  }
  // If the checker is broken, what it gives a constant output says nothing about the tests.
  if (found.errors.size() == earlier_errors && !problem.unit_tests) {
    check_constant_output(engine, problem, subject.entry, found);
  }
  found.attempt([&] { check_time_limit(engine, problem, is_limit_inferred, found); });
  return true;
}

}  // namespace

Location place_of(const fs::path& file) { return {display_path(file)}; }

Location place_of(const Problem& problem, const Test& test, const fs::path& file) {
  if (is_within(file, problem.folder)) return place_of(file);
  return {fmt::format("{}, test {}", display_path(problem.folder), test.name)};
}

void add_first_errors(const Problem& problem, const std::vector<std::optional<Error>>& errors,
                      std::string_view what, Verification& found) {
  constexpr size_t most_shown = 5;
  size_t count = 0;
  for (const std::optional<Error>& error : errors) {
    if (error && ++count <= most_shown) found.add_error(*error);
  }
  if (count <= most_shown) return;
  found.add_error({place_of(problem.folder), fmt::format("in all, {} {}", count, what),
                   "Mend those above, and verify again."});
}

}  // namespace verifying

void Verification::add_error(const Error& error) {
  const auto is_same = [&](const Error& old) {
    return std::string_view(old.what()) == error.what();
  };
  if (std::ranges::none_of(errors, is_same)) errors.push_back(error);
}

bool Verification::attempt(const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const Error& error) {
    add_error(error);
  } catch (const std::exception& failure) {
    add_error(Error(failure.what()));
  }
  return false;
}

Verification verify(Engine& engine, const ProblemToVerify& subject) {
  Verification found{.problem = subject.entry.id};
  if (!subject.part.solutions.empty() || !subject.part.tests.empty()) {
    found.attempt([&] { verifying::verify_part(engine, subject, found); });
    return found;
  }
  bool is_complete = false;
  found.attempt([&] {
    const Problem as_written = subject.load();
    if (as_written.is_icpc() && !as_written.unit_tests)
      found.attempt([&] { verifying::check_standard(as_written, found); });
    found.attempt([&] {
      const std::vector<Error> faults = subject.review_statements(as_written);
      append(found.warnings, faults);
    });
    if (!as_written.recipe.empty() && !verifying::lock_matches(engine, as_written, found)) return;
    is_complete = verifying::verify_package(engine, subject, as_written, subject.open(), found);
  });
  if (!is_complete)
    found.notes.emplace_back("the other checks wait until the last error is mended");
  return found;
}

}  // namespace judge::authoring
