#include "engine/unit/run_unit_case.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

std::string new_password() {
  std::array<char, 16> bytes{};
  if (::getentropy(bytes.data(), bytes.size()) != 0) throw_errno("draw a random number");
  return sha256({bytes.data(), bytes.size()}).hex();
}

std::string without_chatter(const std::string& errors, const language::Framework& framework) {
  if (framework.chatter.empty()) return errors;
  std::string rest;
  for (const std::string& line : split_lines(errors)) {
    const auto starts_it = [&](const std::string& start) { return line.starts_with(start); };
    if (std::ranges::none_of(framework.chatter, starts_it)) rest.append(line).append("\n");
  }
  return trim(rest).empty() ? "" : rest;
}

std::string on_one_line(const std::string& text) {
  return printable_line(join(split_words(text), " "), 200);
}

}  // namespace

AdapterRun run_adapter(Engine& engine, const Program& program, const package::UnitSide& side,
                       const std::string& id, Invocation call) {
  const package::UnitTests& tests = *program.facts().unit_tests;
  const language::Framework& framework = tests.framework;
  const std::string password = new_password();
  std::string orders = fmt::format("{}\n{:d}\n{}\n", password, tests.runs_disabled, id);
  for (const std::string& name : side.tests) orders.append(name).append("\n");
  call.input = orders;
  call.args.clear();
  call.part = side.name + "/";
  call.may_fork = framework.may_fork;
  append(call.environment, framework.environment);
  // Tests open their data by a path from the working folder.
  for (const File& file : side.files) {
    if (!contains(side.tests, file.name)) call.files.push_back({file.name, file.content});
  }
  // The start-up of an instrumented program is not measured. Its watcher discards stdout, where the
  // adapter reports, and nothing depends on its time.
  if (framework.startup_time > Duration() && !program.language().is_instrumented) {
    call.startup.usual_time = framework.startup_time;
    call.startup.measure = [](const sandbox::Captured& run) {
      const std::optional<Duration> taken = read_unit_report(run.output, {}).startup;
      return taken ? *taken + run.measurement.cpu_before_fork : taken;
    };
  }
  AdapterRun run{execute(engine.runner, program, call)};
  run.report = read_unit_report(run.output, password);
  run.output = std::move(run.report.printed);
  run.errors = without_chatter(run.errors, framework);
  return run;
}

AdapterRun list_unit_cases(Engine& engine, const Program& program, const package::UnitSide& side,
                           const Limits& limits) {
  AdapterRun run = run_adapter(engine, program, side, "", {.limits = limits});
  // With "from stack import *", a test file gets the solution's own tests, which others lack.
  std::erase_if(run.report.cases, [&](const package::UnitCase& each) {
    return contains(program.facts().unit_tests->expected_files, run.report.defined_in[each.id]);
  });
  return run;
}

CaseRun run_unit_case(Engine& engine, const Program& program, const Test& test, Invocation call) {
  const package::UnitTests& tests = *program.facts().unit_tests;
  const package::UnitSide& side = tests.side_of(test);
  AdapterRun adapter = run_adapter(engine, program, side, test.args.at(1), std::move(call));
  const UnitReport report = std::move(adapter.report);
  CaseRun run{std::move(adapter)};
  if (tests.framework.startup_time > Duration() && !report.startup &&
      !program.language().is_instrumented) {
    throw Error(
        fmt::format("{} did not start: {}", tests.framework.name, run.message),
        fmt::format("Raise the limits, or install it with: sudo apt install {}\n{}",
                    tests.framework.package, excerpt(run.errors, run.errors.size(), {20, 200})));
  }
  run.assertion = describe_failures(report.failures, side);
  run.was_skipped = report.skipped && report.failures.empty();
  Check& check = run.check.emplace(Check{.accepted = report.has_passed});
  if (run.verdict != Verdict::ac || check.accepted) return run;
  if (report.failures.empty()) {
    check.message =
        !report.skipped ? "the program ended before the framework said that the case had passed"
        : report.skipped->empty() ? "the case was skipped"
                                  : "the case was skipped: " + on_one_line(*report.skipped);
  } else if (report.failures.front().is_exception) {
    run.verdict = Verdict::rte;
    run.message = on_one_line(report.failures.front().text);
  } else {
    check.message = "an assertion failed: " + on_one_line(report.failures.front().text);
  }
  return run;
}

}  // namespace judge::engine
