#include <fmt/core.h>
#include <unistd.h>

#include <memory>

#include "app/cluster/cluster.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "report/html/pages.hpp"
#include "report/json/json.hpp"
#include "report/text/text.hpp"

namespace judge::cli {
namespace {

struct GradeArguments {
  app::GradeRequest request;
  bool dry_run = false;
  std::optional<app::Shard> shard;
  std::optional<std::uint64_t> slurm;
  std::vector<std::string> sbatch;
};

[[noreturn]] void refuse_value(std::string_view option, const std::string& value,
                               const std::string& remedy) {
  throw Error(fmt::format("{} cannot be '{}'", option, printable_line(value)), remedy);
}

/// `names` is in the order of the enumeration.
template <typename Choice>
Argument::Parser choice_parser(const char* option, const std::vector<std::string>& names,
                               std::optional<Choice>& choice) {
  return [option, names, &choice](const std::string& value) {
    const auto found = std::ranges::find(names, to_lower(value));
    if (found == names.end()) refuse_value(option, value, suggest(value, names));
    choice = static_cast<Choice>(found - names.begin());
  };
}

app::Shard parse_shard(const std::string& text) {
  const std::vector<std::string> parts = split(text, '/');
  const std::int64_t number = parts.size() == 2 ? parse_integer(parts[0]).value_or(0) : 0;
  const std::int64_t count = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : 0;
  if (number < 1 || number > count || static_cast<size_t>(count) > app::most_shards) {
    refuse_value("--shard", text,
                 fmt::format("Write I/N, such as 2/4, with I from 1 to N and N at most {}.",
                             app::most_shards));
  }
  return {static_cast<size_t>(number), static_cast<size_t>(count)};
}

/// An option that goes into the request must also be in app::spell_options, for Slurm's jobs.
std::vector<Argument> grade_arguments(GradeArguments& given) {
  app::GradeRequest& request = given.request;
  const auto take_points = [&](const std::string& text) {
    request.gradebook_points = parse_number(text);
    if (request.gradebook_points <= 0)
      refuse_value("--gradebook-points", text, "Give a number above 0.");
  };
  const auto take_runs = [&](const std::string& text) {
    const std::int64_t runs = parse_integer(text).value_or(0);
    if (runs <= 0) refuse_value("--stress-runs", text, "Give a whole number above 0.");
    request.stress_runs = static_cast<size_t>(runs);
  };
  const std::vector<std::string> layouts(std::begin(classroom::layout_names),
                                         std::end(classroom::layout_names));
  return {
      required_argument("SUBMISSIONS", &request.submissions,
                        "A course site's download, or a folder of <student>/<problem>.<ext>"),
      {"--out", &request.out, "Where the marks and the pages go (default: graded)", "DIR"},
      {"--assignment", &request.assignment, "Grade the problems of this assignment in judge.yaml",
       "NAME"},
      {"--problem", &request.problems, "Grade only this id or package; may be repeated", "PROBLEM"},
      {"--roster", &request.roster,
       "A CSV file of the class: gives real names, and adds the absent", "FILE"},
      {"--overrides", &request.overrides,
       "Decisions on single students; may be repeated. A CSV sheet adds to overrides.yaml beside "
       "judge.yaml, and a YAML file replaces it",
       "FILE"},
      {"--gradebook", &request.gradebook, "Write a filled copy of this Canvas or Moodle export",
       "FILE"},
      {"--gradebook-column", &request.gradebook_column,
       "The column for the marks (default: the one named like the assignment)", "TITLE"},
      {"--gradebook-points", take_points,
       "What that column is out of (default: what the export says)", "N"},
      {"--gradebook-comments", &request.gradebook_comments,
       "In a Moodle worksheet, also put a summary where there is no comment"},
      {"--canvas-download", &request.canvas_download,
       "For work from judge serve: Canvas's download of the assignment, so that the pages can go "
       "back there",
       "FILE"},
      {"--stress", &request.stress, "Find each program's smallest failing input; no mark changes"},
      {"--stress-runs", take_runs, "How many inputs --stress tries on each program (default: 200)",
       "N"},
      no_diagnosis_flag(&request.no_diagnosis),
      {"--gradescope-results", &request.gradescope_results,
       "For a class of one, also write Gradescope's results.json", "FILE"},
      {"--dry-run", &given.dry_run, "Show who handed in what, and judge nothing"},
      {"--layout", choice_parser("--layout", layouts, request.layout),
       "One of " + join(layouts, ", ") + " (default: detected)", "NAME"},
      {"--attempt", choice_parser("--attempt", course::attempt_rule_names(), request.attempt),
       "Which attempt counts: latest (default), first or best", "RULE"},
      {"--name-encoding", &request.name_encoding,
       "The encoding of file names that are not UTF-8, such as GBK or CP949", "NAME"},
      {"--shard", [&](const std::string& text) { given.shard = parse_shard(text); },
       "Grade only share I of N, for judge merge to join", "I/N"},
      {"--slurm", &given.slurm, "Grade as N tasks on a Slurm cluster, and merge them", "N"},
      {"--sbatch", &given.sbatch,
       "An option for sbatch, as in --sbatch=--partition=short; may be repeated", "OPTION"}};
}

void require_right_usage(const GradeArguments& given) {
  if (given.slurm && given.shard) {
    throw Error("--shard and --slurm cannot be used together",
                "Leave out --shard: --slurm grades every share.");
  }
  if (!given.slurm && !given.sbatch.empty()) {
    throw Error("--sbatch needs --slurm", "Add --slurm N, or leave it out.");
  }
  if (given.slurm == 0U || given.slurm > app::most_shards) {
    throw Error(fmt::format("--slurm must be from 1 to {}", app::most_shards),
                "Give the number of tasks to share the class among.");
  }
  if (given.request.gradebook_comments && given.request.gradebook.empty()) {
    throw Error("--gradebook-comments needs --gradebook", "Give Moodle's grading worksheet there.");
  }
  if (given.request.stress_runs && !given.request.stress) {
    throw Error("--stress-runs needs --stress", "Add it, or leave both out.");
  }
  if (const std::string& name = given.request.name_encoding;
      !name.empty() && !is_encoding_name(name)) {
    throw Error(fmt::format("'{}' is not an encoding of file names", printable_line(name)),
                "Give one such as GBK, CP949, CP932, BIG5 or CP850.");
  }
}

ExitStatus print_grading(const Session& session, const Grading& grading, const fs::path& out) {
  if (session.wants_json()) {
    read_file_in_pieces(out / app::results_file, print);
  } else {
    print(report::render_class(grading, session.style()));
    print(printable(
        fmt::format("\nWrote {} and {}.\nThe class page is {}, and each student's page is in {}/.\n"
                    "To adjust marks or add comments, fill in a copy of {}.\n",
                    display_path(out / app::marks_file), display_path(out / app::results_file),
                    display_path(out / report::class_page_file),
                    display_path(out / report::student_pages_folder),
                    display_path(out / app::marking_sheet_file))));
  }
  const size_t ungraded = grading.count_ungraded();
  if (ungraded == 0) return ExitStatus::all_is_well;
  complain(fmt::format("a judge error left {} without a total\n  Mend its cause and grade again.",
                       count_of(ungraded, "student")));
  return ExitStatus::error;
}

ExitStatus print_matching(const Session& session, const app::Matching& found) {
  print(session.wants_json()
            ? report::matching_json(found.students, found.needs_a_look, found.problems)
            : report::render_matching(found.students, found.needs_a_look, found.problems,
                                      session.style()));
  if (found.obstacle) throw Error(*found.obstacle);
  return ExitStatus::all_is_well;
}

ExitStatus print_share(const Session& session, const report::ShareSummary& share,
                       const fs::path& out) {
  print(session.wants_json() ? report::share_json(share) : report::render_share(share, out));
  if (share.judge_errors.empty()) return ExitStatus::all_is_well;
  const classroom::Remark& first = share.judge_errors.front();
  complain(fmt::format("this share has {}, as for {}: {}\n  Mend the cause and grade it again.",
                       count_of(share.judge_errors.size(), "judge error"),
                       printable_line(first.path), first.reason));
  return ExitStatus::error;
}

ExitStatus print_merge_job(const Session& session, const app::MergeJob& job, const fs::path& out) {
  if (session.wants_json()) {
    read_file_in_pieces(out / app::results_file, print);
  } else {
    print(job.output);
  }
  write_all(STDERR_FILENO, job.messages, "the merge's messages");
  return job.has_succeeded ? ExitStatus::all_is_well : ExitStatus::error;
}

ExitStatus run_grade(Session& session, const GradeArguments& given) {
  require_right_usage(given);
  const app::GradeRequest& request = given.request;
  app::Workspace& workspace =
      session.open_workspace(app::for_grading(session.workspace_options(), request));
  if (given.dry_run) return print_matching(session, app::match_class(workspace, request));
  if (given.shard) {
    return print_share(session, app::grade_shard(workspace, request, *given.shard, show_progress),
                       request.out);
  }
  if (!given.slurm) {
    const Grading grading = app::grade(workspace, request, show_progress);
    const ExitStatus status = print_grading(session, grading, request.out);
    if (!request.gradescope_results.empty() && !session.wants_json()) {
      print(report::render_secret_failures(grading));
    }
    return status;
  }
  const auto merged = app::grade_on_slurm(
      workspace, request, {*given.slurm, session.options().jobs, given.sbatch, complain},
      show_progress);
  if (const auto* job = std::get_if<app::MergeJob>(&merged))
    return print_merge_job(session, *job, request.out);
  return print_grading(session, std::get<Grading>(merged), request.out);
}

ExitStatus run_merge(Session& session, const app::MergeRequest& request) {
  app::MergePlan plan = app::plan_merge(session.workspace_options(), request);
  const Grading grading = app::merge(session.open_workspace(plan.options), plan.request,
                                     std::move(plan.shares), show_progress);
  return print_grading(session, grading, plan.request.out);
}

}  // namespace

Command grade_command() {
  const auto given = std::make_shared<GradeArguments>();
  return {.name = "grade",
          .summary = "Grade a class, and write its marks and a page for each student",
          .example = "judge grade examples/class --out graded",
          .arguments = grade_arguments(*given),
          .run = [given](Session& session) { return run_grade(session, *given); }};
}

Command merge_command() {
  const auto given = std::make_shared<app::MergeRequest>();
  return {
      .name = "merge",
      .summary = "Join the shares of grade --shard into the results of one grading",
      .example = "judge merge graded",
      .arguments = {{"SHARES", &given->places,
                     "The shards' --out folders, or their .share files (default: graded)"},
                    {"--out", &given->out,
                     "Where the results go (default: the one folder given, else graded)", "DIR"}},
      .run = [given](Session& session) { return run_merge(session, *given); }};
}

}  // namespace judge::cli
