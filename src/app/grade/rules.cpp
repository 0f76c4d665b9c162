#include "app/grade/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "report/csv/csv.hpp"

namespace judge::app {
namespace {

constexpr std::string_view canvas_import_name = "canvas-import.csv";

std::string filled_name(const fs::path& gradebook) {
  return gradebook.stem().string() + "-filled.csv";
}

/// Empty if there is none.
fs::path find_overrides_file(const fs::path& given, const Course& course) {
  if (!given.empty() || course.file.empty()) return given;
  const fs::path folder = course.file.parent_path();
  if (name_exists(folder / "overrides.yaml")) return folder / "overrides.yaml";
  if (!path_exists(folder / "overrides.yml")) return {};
  throw Error({display_path(folder / "overrides.yml")}, "judge does not read a file of this name",
              "Rename it to overrides.yaml.");
}

}  // namespace

GradeRules::GradeRules(const Workspace& workspace, const GradeRequest& request,
                       const std::vector<CourseProblem>& problems, classroom::Class& students)
    : workspace_(workspace),
      request_(request),
      out_(workspace.locate(request.out)),
      class_(students),
      rules_(workspace.course(), request.assignment, problems) {
  classroom::Enrolment enrolment(students, problems.size());
  if (!request.roster.empty()) {
    const classroom::Roster roster = read_sheet(request.roster);
    rules_.add_times(roster, enrolment.enrol(roster));
  }
  if (!request.gradebook.empty()) {
    open_export(problems, enrolment);
  } else if (request.gradebook_points ||
             (!request.gradebook_column.empty() && students.layout != classroom::Layout::canvas)) {
    throw Error("there is no gradebook to fill", "Give the course site's export with --gradebook.");
  }
  read_decisions(problems, enrolment);
  rules_.assess_lateness(students);
}

fs::path GradeRules::import_file() const {
  if (gradebook_) return out_ / filled_name(request_.gradebook);
  return class_.layout == classroom::Layout::canvas ? out_ / canvas_import_name : fs::path();
}

classroom::Roster GradeRules::read_sheet(const std::string& name) const {
  const fs::path sheet = workspace_.locate(name);
  for (const fs::path& written :
       {out_ / marks_file, out_ / canvas_import_name, out_ / filled_name(request_.gradebook)}) {
    std::error_code ignored;
    if (!fs::equivalent(sheet, written, ignored)) continue;
    throw Error({display_path(sheet)}, "the results would replace this file",
                "Move it, or choose another folder with --out.");
  }
  return classroom::read_roster(sheet, class_, workspace_.course().encoding);
}

void GradeRules::open_export(const std::vector<CourseProblem>& problems,
                             classroom::Enrolment& enrolment) {
  classroom::ColumnChoice choice{request_.gradebook_column};
  if (rules_.assignment() != nullptr) choice.names.push_back(rules_.assignment()->name);
  if (problems.size() == 1) choice.names.push_back(problems.front().id);
  classroom::Gradebook book = classroom::open_gradebook(read_sheet(request_.gradebook), choice);
  if (request_.gradebook_points) book.points = request_.gradebook_points;
  // Work that is worth nothing, on either side, has no scale.
  const auto has_points = [](const CourseProblem& problem) { return problem.points > 0; };
  if (book.points == 0 || std::ranges::none_of(problems, has_points)) book.points.reset();
  book.pairing = enrolment.pair_with(book.roster);
  rules_.add_times(book.roster, book.pairing);
  gradebook_ = std::move(book);
}

void GradeRules::read_decisions(const std::vector<CourseProblem>& problems,
                                classroom::Enrolment& enrolment) {
  const Course& course = workspace_.course();
  const fs::path file = find_overrides_file(workspace_.locate(request_.overrides), course);
  if (file.empty()) return;
  const std::vector<classroom::Override> entries =
      classroom::read_overrides(file, course, problems);
  for (const classroom::Override& entry : entries) {
    // Those who are excused have often handed in nothing, and only the gradebook knows them.
    if (gradebook_ && (entry.excused || entry.score) && rules_.concerns(entry) &&
        enrolment.find(entry.student).empty()) {
      enrolment.add_named(entry.student, gradebook_->roster, gradebook_->pairing);
    }
  }
  for (const classroom::Override& entry : entries) rules_.add_override(entry, enrolment, class_);
}

std::string GradeRules::column_title(const Grading& grading) const {
  if (!request_.gradebook_column.empty()) return request_.gradebook_column;
  if (assignment() != nullptr) return assignment()->name;
  return join(ids_of(grading.problems), " ");
}

void GradeRules::write_import(Grading& grading) const {
  const fs::path file = import_file();
  if (!file.empty()) {
    const report::ImportFile import =
        gradebook_ ? report::fill_gradebook(*gradebook_, grading)
                   : report::canvas_import_csv(class_, grading, column_title(grading));
    write_file(file, import.bytes);
    classroom::GradebookSummary& summary = grading.gradebook.emplace(import.summary);
    summary.file = display_path(file);
    if (rules_.is_partial()) {
      grading.warnings.push_back(fmt::format("The marks in {} are for only a part of {}.",
                                             summary.file, assignment()->name));
    }
    append(grading.doubts, summary.lowered);
  }
  for (const fs::directory_entry& entry : list_folder(out_)) {
    const std::string name = entry.path().filename();
    const bool is_an_import = name.ends_with(filled_name({})) || name == canvas_import_name;
    if (!is_an_import || name == file.filename()) continue;
    grading.warnings.push_back(display_path(entry.path()) +
                               " is from an earlier grading, and may hold old marks.");
  }
}

}  // namespace judge::app
