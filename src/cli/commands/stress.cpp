#include <cerrno>
#include <memory>

#include "app/authoring.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "report/json/json.hpp"
#include "report/text/authoring/authoring.hpp"

namespace judge::cli {
namespace {

/// With all that decides the result, and judge under the name that it was started by.
std::string command_to_reproduce(const app::StressRequest& request, std::uint64_t seed,
                                 const CommonOptions& common) {
  std::vector<std::string> flags = {"--seed", std::to_string(seed)};
  if (request.exhaustive) flags = {"--exhaustive"};
  if (request.runs) flags.insert(flags.end(), {"--runs", std::to_string(*request.runs)});
  if (!common.config.empty()) flags.push_back("--config=" + common.config);
  if (!common.sandbox.empty()) flags.insert(flags.end(), {"--sandbox", common.sandbox});

  std::vector<std::string> words = {program_invocation_name, "stress"};
  const bool look_like_flags =
      request.problem.starts_with('-') || request.submission.starts_with('-');
  if (look_like_flags) flags.emplace_back("--");
  words.insert(words.end(), {request.problem, request.submission});
  words.insert(look_like_flags ? words.begin() + 2 : words.end(), flags.begin(), flags.end());
  for (std::string& word : words) word = shell_quote(word);
  return join(words, " ");
}

ExitStatus stress(Session& session, const app::StressRequest& request) {
  if (request.runs && request.exhaustive) {
    throw Error("--exhaustive tries every input, so it takes no --runs", "Leave one of them out.");
  }
  if (request.runs == 0U) throw Error("--runs must be at least 1", "Leave it out for the default.");
  report::StressReport report = app::stress(session.open_workspace(), request, show_progress);
  const authoring::StressResult& result = report.result;
  report.command = command_to_reproduce(request, result.seed, session.options());
  print(session.wants_json() ? report::stress_json(report)
                             : report::render_stress(report, session.style()));
  if (result.verdict == Verdict::je && session.wants_json()) {
    complain(result.message);
  } else if (report.save_failure) {
    complain(std::string("nothing was saved: ") + report.save_failure->what());
  }
  if (report.save_failure || result.verdict == Verdict::je) return ExitStatus::error;
  return result.verdict == Verdict::ac ? ExitStatus::all_is_well : ExitStatus::rejected;
}

}  // namespace

Command stress_command() {
  const auto given = std::make_shared<app::StressRequest>();
  return {
      .name = "stress",
      .summary = "Find the smallest input on which a submission fails",
      .example = "judge stress varlen solutions/varlen/wrong_answer/floating_point.c",
      .arguments =
          {problem_argument(&given->problem),
           submission_argument(&given->submission),
           {"--exhaustive", &given->exhaustive, "Try every valid input, so that a pass is a proof"},
           {"--seed", &given->seed, "Decides the random inputs (default: 1)", "S"},
           {"--runs", &given->runs,
            "How many inputs to try (default: the tests, the edge cases and 1000 more)", "N"},
           {"--save", &given->save, "Add the failing input to the problem's recipe and tests"}},
      .run = [given](Session& session) { return stress(session, *given); }};
}

}  // namespace judge::cli
