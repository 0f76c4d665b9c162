// The commands that make and check a problem's tests: schema, gen, verify, mutate and stress.

#include <unistd.h>

#include <memory>

#include "app/authoring.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "report/json/json.hpp"
#include "report/text/text.hpp"

namespace judge::cli {
namespace {

std::vector<CourseProblem> problems_named(const app::Workspace& workspace,
                                          const std::vector<std::string>& names,
                                          const std::string& command) {
  std::vector<CourseProblem> entries = workspace.problems_at_hand(names);
  if (!entries.empty()) return entries;
  throw Error("no problem was named, and no judge.yaml lists any",
              "Give the path of a package: judge " + command + " PROBLEM");
}

Argument problems_argument(std::vector<std::string>* target) {
  return {"PROBLEM", target,
          "Ids from judge.yaml, or paths of packages (default: all of the course)"};
}

Argument seed_argument(std::optional<std::uint64_t>* target) {
  return {"--seed", target, "Decides the random inputs (default: 1)", "S"};
}

ExitStatus draft_schema(Session& session, const app::SchemaRequest& request) {
  const authoring::SchemaDraft draft =
      app::draft_schema(session.open_workspace(), request, show_progress);
  if (session.wants_json()) {
    print(report::schema_draft_json(draft));
  } else {
    // Only the draft goes to stdout, so that it can be sent to a file.
    print(draft.text);
    write_all(STDERR_FILENO,
              "\n" + report::render_draft_findings(draft, report::style_for(STDERR_FILENO)),
              "stderr");
  }
  if (draft.save_failure) {
    complain(draft.save_failure->what());
    return ExitStatus::error;
  }
  return draft.passes_checks() ? ExitStatus::all_is_well : ExitStatus::rejected;
}

struct GenArguments {
  std::vector<std::string> problems;
  bool check = false;
};

ExitStatus generate(Session& session, const GenArguments& arguments) {
  app::Workspace& workspace = session.open_workspace();
  const app::GenerateRequest request{.check = arguments.check,
                                     .needs_recipe = !arguments.problems.empty()};
  std::vector<authoring::Generation> results;
  ExitStatus status = ExitStatus::all_is_well;
  for (const CourseProblem& entry : problems_named(workspace, arguments.problems, "gen")) {
    const authoring::Generation& result =
        results.emplace_back(app::generate(workspace, entry, request, show_progress));
    if (!result.differences.empty()) status = ExitStatus::rejected;
    if (!session.wants_json())
      print(report::render_generation(result, arguments.check, session.style()));
  }
  if (session.wants_json()) print(report::generation_json(results));
  return status;
}

struct VerifyArguments {
  std::vector<std::string> problems;
  authoring::PartToVerify part;
};

ExitStatus run_verify(Session& session, const VerifyArguments& arguments) {
  app::Workspace& workspace = session.open_workspace();
  const std::vector<CourseProblem> entries =
      problems_named(workspace, arguments.problems, "verify");
  std::vector<authoring::Verification> all;
  ExitStatus status = ExitStatus::all_is_well;
  for (const CourseProblem& entry : entries) {
    const authoring::Verification& found =
        all.emplace_back(app::verify(workspace, entry, show_progress, arguments.part));
    if (!found.errors.empty()) status = ExitStatus::rejected;
    if (session.wants_json()) continue;
    print(report::render_verification(found, session.style()) + (entries.size() > 1 ? "\n" : ""));
  }
  if (session.wants_json()) {
    print(report::verification_json(all));
  } else if (all.size() > 1) {
    print(report::render_verification_total(all, session.style()));
  }
  return status;
}

ExitStatus run_mutate(Session& session, const app::MutateRequest& request) {
  if (request.mutants == 0U)
    throw Error("--mutants must be at least 1", "Leave it out for the default.");
  const auto [result, can_be_fixed] = app::mutate(session.open_workspace(), request, show_progress);
  std::string fix_command;
  if (can_be_fixed && !request.fix) {
    fix_command =
        shell_quote(program_invocation_name) + " mutate " + shell_quote(request.problem) + " --fix";
  }
  print(session.wants_json()
            ? report::mutation_json(result)
            : report::render_mutation(result, printable_line(fix_command), session.style()));
  if (!result.errors.empty()) return ExitStatus::error;
  return result.open_holes() > 0 ? ExitStatus::rejected : ExitStatus::all_is_well;
}

/// With all that decides the result, and judge under the name that it was started by.
std::string command_to_reproduce(const app::StressRequest& request, std::uint64_t seed,
                                 const CommonOptions& common) {
  std::vector<std::string> flags = {"--seed", std::to_string(seed)};
  if (request.exhaustive) flags = {"--exhaustive"};
  if (request.runs) flags.insert(flags.end(), {"--runs", std::to_string(*request.runs)});
  if (!request.against.empty()) flags.push_back("--against=" + request.against);
  for (const std::string& bound : request.bounds) flags.push_back("--bounds=" + bound);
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

Command schema_command() {
  const auto given = std::make_shared<app::SchemaRequest>();
  return {.name = "schema",
          .summary = "Draft a problem's input schema from its tests",
          .example = "judge schema varlen",
          .arguments = {problem_argument(&given->problem),
                        {"--write", &given->write,
                         "Save the draft as generators/input.yaml, unless that exists"}},
          .run = [given](Session& session) { return draft_schema(session, *given); }};
}

Command gen_command() {
  const auto given = std::make_shared<GenArguments>();
  return {
      .name = "gen",
      .summary = "Generate test data from each problem's recipe",
      .example = "judge gen varlen",
      .arguments = {problems_argument(&given->problems),
                    {"--check", &given->check,
                     "Compare the data and a fresh generation with tests.lock; change nothing"}},
      .run = [given](Session& session) { return generate(session, *given); }};
}

Command verify_command() {
  const auto given = std::make_shared<VerifyArguments>();
  return {.name = "verify",
          .summary = "Check a problem's metadata, tests, checker, solutions and time limit",
          .example = "judge verify varlen",
          .arguments = {problems_argument(&given->problems),
                        {"--solution", &given->part.solutions,
                         "Check only the solutions that match; may be repeated", "PATTERN"},
                        {"--test", &given->part.tests,
                         "Check only the tests that match; may be repeated", "PATTERN"}},
          .run = [given](Session& session) { return run_verify(session, *given); }};
}

Command mutate_command() {
  const auto given = std::make_shared<app::MutateRequest>();
  return {
      .name = "mutate",
      .summary = "Find mistakes in the reference that the tests would let through",
      .example = "judge mutate varlen --fix",
      .arguments = {problem_argument(&given->problem),
                    {"--fix", &given->fix, "Add tests that catch them to the recipe, and generate"},
                    seed_argument(&given->seed),
                    {"--mutants", &given->mutants, "The most mistakes to try (default: 300)", "N"}},
      .run = [given](Session& session) { return run_mutate(session, *given); }};
}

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
           no_diagnosis_flag(&given->no_diagnosis),
           seed_argument(&given->seed),
           {"--runs", &given->runs,
            "How many inputs to try (default: the tests, the edge cases and 1000 more)", "N"},
           {"--against", &given->against,
            "Take the answers from this program, and not from the reference", "SOLUTION"},
           {"--bounds", &given->bounds,
            "Try only inputs within these, such as n=1..8; may be repeated", "BOUNDS"},
           {"--save", &given->save, "Add the failing input to the problem's recipe and tests"}},
      .run = [given](Session& session) { return stress(session, *given); }};
}

}  // namespace judge::cli
