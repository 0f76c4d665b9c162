#include "cli/grading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/file_pieces.hpp"
#include "base/strings.hpp"
#include "classroom/class_stress.hpp"
#include "classroom/match/attempts.hpp"
#include "classroom/source_copies.hpp"
#include "cli/grade_out.hpp"
#include "engine/score/score.hpp"
#include "report/csv/csv.hpp"
#include "report/json/json.hpp"
#include "report/text/classroom/class_table.hpp"
#include "report/text/progress.hpp"

namespace judge::cli {

std::vector<Argument> GradeArguments::options() {
  Command command{.arguments = {{"--assignment", &assignment,
                                 "Grade the problems of this assignment in judge.yaml", "NAME"},
                                {"--problem", &problems,
                                 "Grade only this id or package; may be repeated", "PROBLEM"}}};
  rules.add_to(command);
  feedback.add_to(command);
  std::ranges::copy(intake.arguments(), std::back_inserter(command.arguments));
  return command.arguments;
}

GradingSteps::GradingSteps(Session& in_session, const GradeArguments& given)
    : session(in_session),
      arguments(given),
      out(given.out),
      entries(classroom::choose_problems(session.course(), given.assignment, given.problems)),
      problems(entries.size()) {
  const Course& course = session.course();
  classroom::ScanOptions scan =
      arguments.intake.scan_options(course, arguments.assignment, entries, out);
  scan.names.expected = words_in_sheets({arguments.rules.roster, arguments.rules.gradebook});
  students = classroom::scan_class(arguments.submissions, course, entries, scan);
  // The rules need to know what a problem is worth, and without an entry its package says that.
  if (!arguments.intake.dry_run) open_problems(false);
  const GradeRules& rules =
      rules_.emplace(arguments.rules, course, arguments.assignment, entries, out, students);
  classroom::choose_attempts(students, entries, arguments.intake.attempt_rule(rules.assignment()));
  if (arguments.intake.dry_run) print_matching(session, students, entries);
  if (!scan.layout) classroom::require_hand_ins(students, arguments.submissions, entries);
  arguments.feedback.check(students);
  if (arguments.intake.dry_run) return;
  classroom::require_own_sources_folder(out, arguments.submissions);
  require_own_results(out, students, rules.import_file());
  open_problems(true);
  require_writable_folder(out);
  remove_abandoned(out);
  session.engine().runner.keep_private(out);
}

void GradingSteps::open_problems(bool listed) {
  for (size_t index = 0; index < entries.size(); ++index) {
    if (entries[index].is_listed != listed) continue;
    session.engine().runner.keep_private(arguments.submissions);
    problems[index] = session.open_untimed_problem(entries[index]);
    engine::settle_points(problems[index], entries[index]);
  }
}

std::vector<std::string> GradingSteps::judge(std::vector<classroom::Candidate>& candidates) {
  {
    report::Progress progress("Grading", 0);
    classroom::judge_candidates(session.engine(), entries, problems, candidates,
                                progress.updater());
  }
  return arguments.feedback.stress(session, problems, candidates);
}

ExitStatus GradingSteps::publish(std::vector<classroom::Candidate> candidates,
                                 const std::string& sandbox,
                                 const std::vector<std::string>& warnings) {
  const Course& course = session.course();
  Grading grades = classroom::settle_class(students, entries, problems, std::move(candidates));
  grades.sandbox = sandbox;
  grades.warnings.insert(grades.warnings.end(), warnings.begin(), warnings.end());
  classroom::add_stress_doubts(grades);
  grades.title = course.title;
  if (!arguments.assignment.empty()) {
    grades.title += (grades.title.empty() ? "" : ", ") + arguments.assignment;
  }

  rules_.value().apply(grades);
  const fs::path json_file = out / "results.json";
  const fs::path csv_file = out / "grades.csv";
  write_file_in_pieces(json_file,
                       [&](const PieceSink& sink) { report::write_grading_json(grades, sink); });
  write_file(csv_file, report::grades_csv(grades));
  const std::string pages = arguments.feedback.write(session, grades, out);
  for (const std::string& failure : classroom::write_source_copies(out, grades, course.languages)) {
    grades.warnings.push_back(failure);
  }
  if (session.wants_json()) {
    print_results_json(out);
  } else {
    print(report::render_class(grades, session.style()));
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

void print_results_json(const fs::path& out) { read_file_in_pieces(out / "results.json", print); }

}  // namespace judge::cli
