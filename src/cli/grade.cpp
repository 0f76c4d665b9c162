#include "classroom/grade.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/attempts.hpp"
#include "classroom/source_copies.hpp"
#include "cli/grade_feedback.hpp"
#include "cli/grade_out.hpp"
#include "cli/grade_rules.hpp"
#include "cli/intake.hpp"
#include "cli/session.hpp"
#include "engine/score.hpp"
#include "report/class_table.hpp"
#include "report/csv.hpp"
#include "report/json.hpp"
#include "report/progress.hpp"

namespace judge::cli {
namespace {

struct GradeArguments {
  std::string submissions;
  std::string out = "graded";
  std::string assignment;
  std::vector<std::string> problems;
  RuleOptions rules;
  GradeFeedback feedback;
  IntakeArguments intake;
};

ExitStatus grade(Session& session, const GradeArguments& arguments) {
  const Course& course = session.course();
  std::vector<CourseProblem> entries =
      choose_problems(course, arguments.assignment, arguments.problems);
  const fs::path out = arguments.out;
  arguments.feedback.check();
  ScanOptions scan = arguments.intake.scan_options(course, arguments.assignment, entries, out);
  scan.names.expected = words_in_sheets({arguments.rules.roster, arguments.rules.gradebook});
  Class students = scan_class(arguments.submissions, course, entries, scan);
  std::vector<Problem> problems(entries.size());
  const auto open_problems = [&](bool listed) {
    for (size_t index = 0; index < entries.size(); ++index) {
      if (entries[index].is_listed != listed) continue;
      session.engine().runner.keep_private(arguments.submissions);
      problems[index] = session.open_problem(entries[index]);
      settle_points(problems[index], entries[index]);
    }
  };
  // The rules need to know what a problem is worth, and without an entry its package says that.
  if (!arguments.intake.dry_run) open_problems(false);
  const GradeRules rules(arguments.rules, course, arguments.assignment, entries, out, students);
  choose_attempts(students, entries, arguments.intake.attempt_rule(rules.assignment()));
  if (arguments.intake.dry_run) print_matching(session, students, entries);
  if (!scan.layout) require_hand_ins(students, arguments.submissions, entries);
  if (arguments.intake.dry_run) return ExitStatus::all_is_well;
  require_own_sources_folder(out, arguments.submissions);
  require_own_results(out, students, rules.import_file());
  open_problems(true);
  require_writable_folder(out);
  remove_abandoned(out);
  session.engine().runner.keep_private(out);

  ClassGrades grades;
  {
    Progress progress("Grading", 0);
    grades = grade_class(session.engine(), students, entries, problems,
                         [&](size_t done, size_t total) { progress.update(done, total); });
  }
  arguments.feedback.stress(session, problems, grades);
  grades.title = course.title;
  if (!arguments.assignment.empty()) {
    grades.title += (grades.title.empty() ? "" : ", ") + arguments.assignment;
  }

  rules.apply(grades);
  const std::string json = grades_json(grades);
  const fs::path json_file = out / "results.json";
  const fs::path csv_file = out / "grades.csv";
  write_file(json_file, json);
  write_file(csv_file, grades_csv(grades));
  const std::string pages = arguments.feedback.write(session, grades, out);
  for (const std::string& failure : write_source_copies(out, grades, course.languages)) {
    grades.warnings.push_back(failure);
  }
  if (session.wants_json()) {
    print(json);
  } else {
    print(render_class(grades, session.style()));
    print(printable(
        fmt::format("\nWrote {} and {}.\n", display_path(csv_file), display_path(json_file))));
    print(pages);
  }

  const size_t ungraded = grades.count_ungraded();
  if (ungraded == 0) return ExitStatus::all_is_well;
  complain(fmt::format("a judge error left {} without a total\n  Mend its cause and grade again.",
                       count_of(ungraded, "student")));
  return ExitStatus::error;
}

}  // namespace

Command grade_command() {
  const auto given = std::make_shared<GradeArguments>();
  Command command{
      .name = "grade",
      .summary = "Grade a class, and write its marks as CSV and JSON",
      .example = "judge grade examples/class --out graded",
      .arguments = {{.name = "SUBMISSIONS",
                     .target = &given->submissions,
                     .help = "A course site's download, or a folder of <student>/<problem>.<ext>",
                     .required = true},
                    {"--out", &given->out, "Where grades.csv and results.json go (default: graded)",
                     "DIR"},
                    {"--assignment", &given->assignment,
                     "Grade the problems of this assignment in judge.yaml", "NAME"},
                    {"--problem", &given->problems,
                     "Grade only this id or package; may be repeated", "PROBLEM"}},
      .run = [given](Session& session) { return grade(session, *given); }};
  given->rules.add_to(command);
  given->feedback.add_to(command);
  std::ranges::copy(given->intake.arguments(), std::back_inserter(command.arguments));
  return command;
}

}  // namespace judge::cli
