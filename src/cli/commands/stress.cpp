#include "authoring/stress/stress.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <memory>
#include <mutex>

#include "base/strings.hpp"
#include "cli/session.hpp"
#include "cli/slips.hpp"
#include "engine/judge.hpp"
#include "engine/time_limit.hpp"
#include "report/text/authoring/stress.hpp"
#include "report/text/progress.hpp"

namespace judge::cli {
namespace {

struct StressArguments {
  std::string problem;
  std::string submission;
  bool exhaustive = false;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> runs;
  bool save = false;
};

authoring::StressOptions stress_options_from(const StressArguments& arguments) {
  if (arguments.runs && arguments.exhaustive) {
    throw Error("--exhaustive tries every input, so it takes no --runs", "Leave one of them out.");
  }
  if (arguments.runs == 0U)
    throw Error("--runs must be at least 1", "Leave it out for the default.");
  authoring::StressOptions options{.runs = arguments.runs, .is_exhaustive = arguments.exhaustive};
  if (arguments.seed) options.seed = *arguments.seed;
  return options;
}

/// With all that decides the result, and judge under the name that it was started by.
std::string command_to_reproduce(const StressArguments& arguments,
                                 const authoring::StressOptions& options,
                                 const CommonOptions& common) {
  std::vector<std::string> flags = {"--seed", std::to_string(options.seed)};
  if (options.is_exhaustive) flags = {"--exhaustive"};
  if (options.runs) flags.insert(flags.end(), {"--runs", std::to_string(*options.runs)});
  if (!common.config.empty()) flags.push_back("--config=" + common.config);
  if (!common.sandbox.empty()) flags.insert(flags.end(), {"--sandbox", common.sandbox});

  std::vector<std::string> words = {program_invocation_name, "stress"};
  const bool look_like_flags =
      arguments.problem.starts_with('-') || arguments.submission.starts_with('-');
  if (look_like_flags) flags.emplace_back("--");
  words.insert(words.end(), {arguments.problem, arguments.submission});
  words.insert(look_like_flags ? words.begin() + 2 : words.end(), flags.begin(), flags.end());
  for (std::string& word : words) word = shell_quote(word);
  return join(words, " ");
}

authoring::StressResult stress_with_progress(authoring::StressTester& tester,
                                             const Submission& submission,
                                             authoring::StressOptions options) {
  std::mutex mutex;
  std::optional<report::Progress> progress;
  std::optional<authoring::StressStage> shown;
  options.on_progress = [&](authoring::StressStage stage, size_t done, size_t total) {
    const std::lock_guard lock(mutex);
    if (std::exchange(shown, stage) != stage) {
      progress.emplace(stage == authoring::StressStage::searching ? "Trying inputs" : "Shrinking",
                       total);
    }
    progress->update(done, total);
  };
  return tester.test(submission, options);
}

void save_counterexample(Session& session, const Problem& problem, const fs::path& submission,
                         report::StressReport& report) {
  authoring::StressResult& result = report.result;
  const authoring::Counterexample& example = *result.counterexample;
  if (result.verdict == Verdict::je) {
    result.notes.emplace_back("Nothing was saved: the package gives no answer to this input.");
    return;
  }
  // Shrinking that the clock ends goes a little further each time, and would add a case each time.
  const bool is_settled =
      example.shrinking != authoring::Counterexample::Shrinking::out_of_budget &&
      result.verdict != Verdict::tle && !example.is_flaky;
  if (example.is_from_saved_case && !is_settled) {
    result.notes.push_back(fmt::format("Nothing was saved: it already fails {}.", example.origin));
    return;
  }
  report::Progress progress("Generating " + problem.id, 0);
  const std::string name =
      (fs::absolute(submission) / "").lexically_normal().parent_path().filename();
  const authoring::NewCase test{example.input,
                                fmt::format("{} for {}", to_string(result.verdict), name)};
  report.saved =
      authoring::save_cases(session.engine(), problem, {test}, progress.updater()).front();
  result.notes.insert(result.notes.end(), report.saved->notes.begin(), report.saved->notes.end());
}

ExitStatus stress(Session& session, const StressArguments& arguments) {
  const authoring::StressOptions options = stress_options_from(arguments);
  const CourseProblem entry =
      find_problem_for(session.course(), arguments.problem, arguments.submission);
  const Submission submission = session.open_submission(arguments.submission);
  Problem problem = session.open_problem_as_written(entry);
  if (problem.recipe.empty()) engine::infer_time_limit(session.engine(), problem);
  authoring::StressTester tester(session.engine(), problem,
                                 authoring::StressTester::Needs::own_tests);
  report::StressReport report{stress_with_progress(tester, submission, options),
                              command_to_reproduce(arguments, options, session.options())};

  authoring::StressResult& result = report.result;
  std::string trouble;
  if (arguments.save && result.counterexample) {
    // What was found is shown whether or not it can be saved.
    try {
      save_counterexample(session, problem, arguments.submission, report);
    } catch (const std::exception& failure) {
      trouble = std::string("nothing was saved: ") + failure.what();
      if (session.wants_json())
        result.notes.push_back("Nothing was saved: " + engine::judge_error_line(failure));
    }
  }
  print(session.wants_json() ? report::stress_json(report)
                             : report::render_stress(report, session.style()));
  if (result.verdict == Verdict::je && session.wants_json()) trouble = result.message;
  if (!trouble.empty()) complain(trouble);
  if (!trouble.empty() || result.verdict == Verdict::je) return ExitStatus::error;
  return result.verdict == Verdict::ac ? ExitStatus::all_is_well : ExitStatus::rejected;
}

}  // namespace

Command stress_command() {
  const auto given = std::make_shared<StressArguments>();
  return {
      .name = "stress",
      .summary = "Find the smallest input on which a submission fails",
      .example = "judge stress varlen solutions/varlen/wrong_answer/floating_point.c",
      .arguments =
          {{.name = "PROBLEM",
            .target = &given->problem,
            .help = "An id from judge.yaml, or the path of a package",
            .required = true},
           {.name = "SUBMISSION",
            .target = &given->submission,
            .help = "A source file, a folder of sources or a compiled program",
            .required = true},
           {"--exhaustive", &given->exhaustive, "Try every valid input, so that a pass is a proof"},
           {"--seed", &given->seed, "Decides the random inputs (default: 1)", "S"},
           {"--runs", &given->runs,
            "How many inputs to try (default: the tests, the edge cases and 1000 more)", "N"},
           {"--save", &given->save, "Add the failing input to the problem's recipe and tests"}},
      .run = [given](Session& session) { return stress(session, *given); }};
}

}  // namespace judge::cli
