#include "app/grade/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/grade/out.hpp"
#include "app/judging_progress.hpp"
#include "base/encoding.hpp"
#include "base/folder_lock.hpp"
#include "base/strings.hpp"
#include "classroom/class_stress.hpp"
#include "classroom/download/scan.hpp"
#include "classroom/marks/changes.hpp"
#include "classroom/marks/earlier_results.hpp"
#include "classroom/match/attempts.hpp"
#include "classroom/roster/names.hpp"
#include "classroom/source_copies.hpp"
#include "engine/judge.hpp"
#include "engine/score/score.hpp"
#include "package/load.hpp"
#include "report/csv/csv.hpp"
#include "report/json/json.hpp"

namespace judge::app {
namespace {

using classroom::Candidate;

/// The words in the roster and the gradebook, which help to tell the encoding of students' names.
std::vector<std::string> words_in_sheets(const Workspace& workspace, const GradeRequest& request) {
  std::string text;
  for (const fs::path& path :
       {workspace.locate(request.roster), workspace.locate(request.gradebook)}) {
    // Whatever is wrong with the file is reported when it is read as a sheet.
    if (!file_exists(path)) continue;
    text += decode_text(read_file(path), workspace.course().encoding).text + "\n";
  }
  std::ranges::replace_if(
      text, [](char c) { return c == ',' || c == ';' || c == '"'; }, ' ');
  return split_words(text);
}

}  // namespace

GradingSteps::GradingSteps(Workspace& in_workspace, const GradeRequest& given, OnStep watcher)
    : workspace(in_workspace),
      request(given),
      on_step(std::move(watcher)),
      download(workspace.locate(given.submissions)),
      out(workspace.locate(given.out)) {
  if (request.problems.empty()) workspace.require_being_in_course(download);
  entries = workspace.choose_problems(request.assignment, request.problems);
  problems.resize(entries.size());
  for (size_t index = 0; index < entries.size(); ++index) {
    try {
      if (package::takes_libraries(entries[index], workspace.course())) libraries_.insert(index);
    } catch (const Error&) {
      // A broken package is reported when it is opened, which a dry run does not need.
    }
  }
  read_download({}, {});
}

void GradingSteps::read_download(std::vector<classroom::FileChoice> choices,
                                 classroom::WantedCommits commits) {
  const Course& course = workspace.course();
  classroom::ScanOptions scan{.layout = request.layout, .out = out};
  scan.names.encoding = request.name_encoding;
  scan.names.expected = words_in_sheets(workspace, request);
  scan.known_people = [&] { return people_in_sheets(workspace, request); };
  scan.rules.any_source =
      entries.size() == 1 &&
      (request.assignment.empty() ||
       course::find_assignment(course, request.assignment).problems.size() <= 1);
  scan.libraries = libraries_;
  scan.assignment = request.assignment;
  scan.rules.choices = std::move(choices);
  if (classroom::TermRules(course, request.assignment, entries).grades_commits())
    scan.commits = std::move(commits);
  students = classroom::scan_class(download, course, entries, scan);
}

void GradingSteps::apply_rules_to_class() {
  const GradeRules* rules = &rules_.emplace(workspace, request, entries, students);
  // The download may have to be read twice. Only the roster tells whose files an override is about,
  // and whose deadline holds for a repository, but the roster needs the download first.
  std::vector<classroom::FileChoice> choices = rules->file_choices();
  classroom::WantedCommits commits = rules->wanted_commits();
  if (!choices.empty() || !commits.empty()) {
    students = {};
    read_download(std::move(choices), std::move(commits));
    rules = &rules_.emplace(workspace, request, entries, students);
  }
  rules->choose_commits(students);
  const course::Assignment* assignment = rules->assignment();
  const auto usual = assignment != nullptr ? assignment->attempt : course::AttemptRule::latest;
  classroom::choose_attempts(students, entries, request.attempt.value_or(usual));
}

void GradingSteps::require_gradable_class() const {
  if (!request.layout) classroom::require_hand_ins(students, download, entries);
  if (request.gradescope_results.empty() || students.students.size() == 1) return;
  throw Error(fmt::format("Gradescope's results are for one student, but there are {}",
                          students.students.size()),
              "Grade a folder that holds one student's folder.");
}

void GradingSteps::prepare() {
  for (const fs::path& path : {download, out}) {
    if (path.empty() || contains(workspace.options().engine.private_paths, path)) continue;
    throw Error(Location{display_path(path)},
                "the workspace was not opened to keep this from programs");
  }
  classroom::refuse_newer_results(out / results_file, report::json_schema_version);
  // Problems that judge.yaml does not list are opened first, since the rules need their points, and
  // only their packages give those.
  open_problems(false);
  apply_rules_to_class();
  require_gradable_class();
  classroom::require_own_sources_folder(out, download);
  require_own_results(out, students,
                      rules_->has_earlier_import() ? fs::path() : rules_->import_file());
  open_problems(true);
  require_writable_folder(out);
  remove_abandoned(out);
}

void GradingSteps::open_problems(bool listed) {
  for (size_t index = 0; index < entries.size(); ++index) {
    if (entries[index].is_listed != listed) continue;
    // A host without a sandbox is refused before anything is written.
    workspace.engine();
    problems[index] = workspace.open_untimed_problem(entries[index], on_step);
    engine::settle_points(problems[index], entries[index]);
  }
}

void GradingSteps::judge_on_tests(std::vector<Candidate>& candidates) {
  Engine& engine = workspace.engine();
  const auto count_tests = [&](const Candidate& each) {
    return problems[each.problem].tests.size();
  };
  JudgingProgress progress(on_step("Grading"), transformed(candidates, count_tests),
                           engine.runner.jobs());
  engine.builder.expect_builds(candidates.size());
  const auto judge_one = [&](size_t index, const auto& read, const auto& is_anyone_waiting) {
    const Candidate& candidate = candidates[index];
    const engine::JudgeOptions options{.skip = engine::Skip::what_cannot_change_the_score,
                                       .diagnoses = !request.no_diagnosis,
                                       .may_give_up = !candidate.work.hand_in.is_judged_in_full,
                                       .bundles_results = true,
                                       .should_postpone = is_anyone_waiting};
    return engine::read_and_judge(engine, problems[candidate.problem], entries[candidate.problem],
                                  read, progress.following(index, options));
  };
  classroom::judge_candidates(candidates, engine.workers, judge_one);
}

std::vector<std::string> GradingSteps::judge(std::vector<Candidate>& candidates) {
  judge_on_tests(candidates);
  if (!request.stress) return {};
  return classroom::stress_candidates(
      workspace.engine(), problems, entries,
      {request.stress_runs.value_or(classroom::usual_stress_runs), !request.no_diagnosis},
      candidates, on_step("Stress-testing"));
}

Grading GradingSteps::publish(std::vector<Candidate> candidates, const std::string& sandbox,
                              const std::vector<std::string>& warnings) {
  const Course& course = workspace.course();
  Grading grading = classroom::settle_class(students, entries, problems, std::move(candidates));
  const auto warn = [&](const std::vector<std::string>& more) { append(grading.warnings, more); };
  grading.sandbox = sandbox;
  warn(warnings);
  classroom::add_stress_doubts(grading);
  grading.title = course.title;
  if (!request.assignment.empty()) {
    grading.title += (grading.title.empty() ? "" : ", ") + request.assignment;
  }
  grading.encoding = course.encoding;
  rules_.value().adjust_marks(grading);
  classroom::settle_spare_sources(grading);
  const Fd lock = lock_folder(out);
  classroom::claim_results_folder(out);
  const std::array for_course_site{rules_->make_import(grading),
                                   make_feedback_zip(students, grading, course.languages, out)};
  // Sorting waits until now, since the steps above know the students by their places in the class.
  if (students.has_groups()) classroom::sort_by_name(grading.students);
  const classroom::Changes changes = classroom::find_changes(out / results_file, grading);
  grading.changes = changes.marks;
  warn(changes.warnings);
  classroom::doubt_changed_work(changes.decisions, grading);
  rules_->write_marking_sheet(grading);
  grading.needs_a_look = rules_->needs_a_look(grading.doubts);

  PendingResults results(out / results_file, grading);
  for (const std::optional<File>& file : for_course_site) {
    if (file) write_file(file->name, file->content);
  }
  write_file(out / marks_file, report::grades_csv(grading));
  write_pages(grading, course.languages, out, workspace.engine().workers);
  if (!request.gradescope_results.empty()) {
    write_file(workspace.locate(request.gradescope_results),
               report::gradescope_results(grading, course.languages));
  }
  warn(classroom::write_source_copies(out, grading, course.languages, workspace.engine().workers));
  results.publish();
  return grading;
}

}  // namespace judge::app
