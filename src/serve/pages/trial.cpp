#include "serve/pages/trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "package/unit_tests.hpp"
#include "report/words.hpp"

namespace judge::serve {
namespace {

Json failure_values(Verdict verdict, const std::string& message) {
  return {{"verdict", to_string(verdict)},
          {"words", verdict == Verdict::je ? "could not be run, through no fault of yours"
                                           : in_words(verdict)},
          {"message", message}};
}

Json run_values(const app::TrialRun& run, bool is_case) {
  Json values = failure_values(run.verdict, run.assertion.empty() ? run.message : "");
  if (run.verdict == Verdict::ac)
    values["words"] = is_case ? "passed" : "ended after " + to_string(run.time);
  if (run.verdict == Verdict::ac && !is_case) values["verdict"] = "";
  if (run.verdict == Verdict::wa && is_case) values["words"] = "failed";
  values.update({{"case", run.name},
                 {"assertion", run.assertion},
                 {"output", run.output},
                 {"is_silent", !is_case && run.output.empty() && run.verdict != Verdict::tle},
                 {"errors", run.errors}});
  return values;
}

Json cases_values(const app::TrialResult& result) {
  const auto passed = std::ranges::count(result.runs, Verdict::ac, &app::TrialRun::verdict);
  const auto case_values = [](const app::TrialRun& run) { return run_values(run, true); };
  return {{"words", result.runs.empty() ? "was not run, because the test file has no case."
                                        : fmt::format("passed {} of {}.", passed,
                                                      count_of(result.runs.size(), "case"))},
          {"cases", report::json_list(result.runs, case_values)},
          {"left_out", result.cases_left_out > 0 ? count_of(result.cases_left_out, "case") : ""}};
}

}  // namespace

Json own_input_values(const app::ServedProblem& served) {
  const auto values = [](const std::string& label, const std::string& help) {
    return Json{{"input_label", label}, {"input_help", help}, {"input_rows", 3}};
  };
  switch (served.own_input()) {
    case app::OwnInput::input:
      break;
    case app::OwnInput::replies:
      return values("Try it on replies of your own",
                    "Your program talks with the judge. Here you play the judge: type everything "
                    "that it would say, in order, and see what your program says.");
    case app::OwnInput::one_pass:
      return values("Try one pass on an input of your own",
                    "The judge runs your program several times. Here it runs once, so type the "
                    "input of the pass that you want to try.");
    case app::OwnInput::test_file: {
      Json test = values("Try it on tests of your own",
                         fmt::format("This is a test file for {}. Change its cases, or add your "
                                     "own. If you leave the box empty, the given file comes back.",
                                     served.problem.unit_tests->framework.name));
      test.update({{"input_rows", 12}, {"input_is_code", true}});
      return test;
    }
  }
  return values("Try it on an input of your own", "");
}

Json trial_values(const std::optional<app::Trial>& trial) {
  if (!trial) return nullptr;
  if (!trial->result) return {{"files", trial->name}, {"is_running", true}};
  const app::TrialResult& result = *trial->result;
  const bool log_says_it = result.verdict == Verdict::ce && !result.compile_log.empty();
  Json values = result.verdict != Verdict::ac
                    ? failure_values(result.verdict, log_says_it ? "" : result.message)
                : result.is_of_cases ? cases_values(result)
                                     : run_values(result.runs.front(), false);
  values.update(
      {{"files", trial->name}, {"compile_log", result.compile_log}, {"misfit", result.misfit}});
  return values;
}

}  // namespace judge::serve
