#include "engine/unit/unit_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/check/judge_test.hpp"
#include "engine/submission/included.hpp"
#include "engine/time_limit.hpp"
#include "engine/unit/framework_probe.hpp"
#include "engine/unit/namesakes.hpp"
#include "engine/unit/run_unit_case.hpp"

namespace judge::engine {
namespace {

using package::UnitCase;
using package::UnitSide;

constexpr size_t most_unit_cases = 5000;
constexpr size_t most_cases_named = 50;

Location place_of_tests(const Problem& problem) {
  return {display_path(problem.folder / package::unit_tests_folder)};
}

std::shared_ptr<const Program> build_reference(Engine& engine, const Problem& problem) {
  const package::ProgramSource& source = problem.reference()->source;
  const Build build = engine.builder.build(
      problem,
      prepare_solution(read_package_program(problem, source), engine.builder.languages(), problem));
  if (build.program) return build.program;
  const std::string& log = build.teacher_log.empty() ? build.log : build.teacher_log;
  throw Error(
      place_of_tests(problem),
      fmt::format("the tests do not compile with {}: {}", printable_line(source.name),
                  build.teacher_log.empty() ? build.failure
                                            : printable_line(log.substr(0, log.find('\n')), 200)),
      fmt::format("Correct them. A file that both sample/ and secret/ need belongs in "
                  "support/, and {} needs the packages {}.\n{}",
                  problem.unit_tests->framework.name, problem.unit_tests->framework.package,
                  excerpt(log, 0, {20, 200})));
}

std::vector<UnitCase> ask_for_cases(Engine& engine, const Problem& problem,
                                    const Program& reference, const UnitSide& side) {
  AdapterRun run = list_unit_cases(engine, reference, side, problem.limits);
  const language::Framework& framework = problem.unit_tests->framework;
  if (!run.has_passed()) {
    const bool did_not_start = framework.startup_time > Duration() && !run.report.startup;
    if (did_not_start) require_installed(engine.builder, *problem.unit_tests);
    const std::string failures = describe_failures(run.report.failures, side);
    const std::string cause = !run.report.failures.empty() ? run.report.failures.front().text
                              : run.report.skipped ? "it skips a whole file: " + *run.report.skipped
                                                   : run.message;
    throw Error(place_of_tests(problem),
                fmt::format("{} cannot list the {} cases: {}", framework.name, side.name,
                            printable_line(join(split_words(cause), " "), 200)),
                fmt::format("Correct the tests or the reference.{}\n{}{}",
                            run.report.startup ? ""
                                               : fmt::format(" {} needs the packages {}.",
                                                             framework.name, framework.package),
                            failures, excerpt(run.errors, run.errors.size(), {20, 200})));
  }
  return std::move(run.report.cases);
}

/// A framework that knows a case only by its name would run both, and neither could pass.
void refuse_cases_of_one_id(const Problem& problem, const UnitSide& side,
                            const std::vector<UnitCase>& cases) {
  std::map<std::string, std::string> files;
  for (const UnitCase& each : cases) {
    const std::string& first = files.emplace(each.id, each.file).first->second;
    if (first == each.file) continue;
    throw Error(place_of_tests(problem),
                printable_line(fmt::format("{0}/{1} and {0}/{2} both have the case {3}", side.name,
                                           first, each.file, each.name)),
                fmt::format("Rename one, since {} cannot tell them apart.",
                            problem.unit_tests->framework.name));
  }
}

std::vector<UnitCase> list_cases(Engine& engine, const Problem& problem, const Program& reference,
                                 const UnitSide& side) {
  // An interpreter holds only one module of each name, so each folder is listed by itself.
  std::map<std::string, std::vector<std::string>> batches;
  for (const std::string& name : side.tests) {
    batches[runs_from_source(reference.language()) ? folder_of(name) : ""].push_back(name);
  }
  std::vector<UnitCase> cases;
  UnitSide batch = side;
  for (const auto& [folder, tests] : batches) {
    batch.tests = tests;
    append(cases, ask_for_cases(engine, problem, reference, batch));
  }
  refuse_cases_of_one_id(problem, side, cases);
  if (cases.size() > most_unit_cases) {
    throw Error(place_of_tests(problem),
                fmt::format("{}/ has more than {}", side.name, count_of(most_unit_cases, "case")),
                "Each is a process of its own. Let one case check several values.");
  }
  return with_distinct_names(std::move(cases));
}

void warn_of_cases(Problem& problem, std::string_view what, std::vector<std::string> cases,
                   std::string_view remedy) {
  const size_t count = cases.size();
  if (count == 0) return;
  if (count > most_cases_named) {
    cases.resize(most_cases_named);
    cases.push_back(fmt::format("and {} more", count - most_cases_named));
  }
  problem.warnings.push_back(fmt::format("{}: the reference {} {}: {}. {}",
                                         to_string(place_of_tests(problem)), what,
                                         count_of(count, "case"), join(cases, "; "), remedy));
}

}  // namespace

void add_unit_cases(Engine& engine, Problem& problem, const OnProgress& progress) {
  const package::UnitTests& tests = *problem.unit_tests;
  if (problem.reference() == nullptr) {
    if (tests.stated_cases.empty() || !tests.secret.tests.empty()) {
      throw Error(place_of_tests(problem), "there is no reference to learn the cases from",
                  "Put a right solution in submissions/accepted/.");
    }
    for (const UnitCase& each : with_distinct_names(tests.stated_cases)) {
      problem.tests.push_back(test_of(tests.sample, each));
    }
    return;
  }
  const std::shared_ptr<const Program> reference = build_reference(engine, problem);
  // The reference's speed is not being tested here, so the limit is generous. Inferring a time
  // limit uses the same limit, and so finds these runs in the store.
  Problem generous = problem;
  generous.limits.time = longest_measured_run;
  std::vector<Test> listed;
  for (const UnitSide* side : {&tests.sample, &tests.secret}) {
    if (side->tests.empty()) continue;
    const Digest key = Hasher().add("unit cases").add(reference->key()).add(side->name).finish();
    const std::vector<UnitCase> cases = engine.store.remembered(
        key, [&] { return list_cases(engine, generous, *reference, *side); });
    if (cases.empty()) {
      throw Error(
          place_of_tests(problem),
          fmt::format("{} finds no case in {}/", tests.framework.name, side->name),
          "If they need a define, give it under 'defines' in settings.yaml there. Files that "
          "only help the tests belong in support/.");
    }
    for (const UnitCase& each : cases) listed.push_back(test_of(*side, each));
    for (const std::string& conflict : conflicting_definitions(*side)) {
      problem.warnings.push_back(
          fmt::format("{}: {}. Rename one, or put each in a namespace without a name.",
                      to_string(place_of_tests(problem)), conflict));
    }
  }

  std::vector<TestResult> trials(listed.size());
  std::atomic<size_t> done = 0;
  engine.workers.for_each(listed.size(), [&](size_t index) {
    trials[index] = judge_test(engine, generous, *reference, listed[index]);
    progress(++done, listed.size());
  });
  std::vector<std::string> skipped;
  std::vector<std::string> failed;
  for (size_t index = 0; index < listed.size(); ++index) {
    const TestResult& trial = trials[index];
    if (trial.verdict != Verdict::ac) {
      std::vector<std::string>& names = trial.cause == Cause::skipped ? skipped : failed;
      names.push_back(names.empty() ? fmt::format("{} ({})", listed[index].name, trial.message)
                                    : listed[index].name);
    }
    if (trial.cause != Cause::skipped) problem.tests.push_back(std::move(listed[index]));
  }
  warn_of_cases(problem, "skips", std::move(skipped),
                tests.runs_disabled
                    ? "They count for nobody."
                    : "They count for nobody. 'run_disabled: true' in settings.yaml "
                      "there runs those that are marked as disabled.");
  warn_of_cases(problem, "fails", std::move(failed),
                "They count, although a right solution may be unable to pass them. Each case runs "
                "alone, so none may depend on another.");
}

}  // namespace judge::engine
