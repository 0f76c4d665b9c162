#include "cli/grade_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "report/changes.hpp"
#include "report/csv/csv.hpp"
#include "report/csv/filled_gradebook.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view canvas_import_name = "canvas-import.csv";

std::string filled_name(const fs::path& gradebook) {
  return gradebook.stem().string() + "-filled.csv";
}

void refuse_to_replace(const std::string& input, const RuleOptions& options, const fs::path& out) {
  std::error_code ignored;
  for (const std::string& name : {std::string("grades.csv"), std::string(canvas_import_name),
                                  filled_name(options.gradebook)}) {
    if (!fs::equivalent(input, out / name, ignored)) continue;
    throw Error({input}, "the results would replace this file",
                "Move it, or choose another folder with --out.");
  }
}

/// Empty if there is none.
fs::path find_overrides_file(const RuleOptions& options, const Course& course) {
  if (!options.overrides.empty() || course.file.empty()) return options.overrides;
  std::error_code ignored;
  const fs::path folder = course.file.parent_path();
  if (name_exists(folder / "overrides.yaml")) {
    return folder / "overrides.yaml";
  }
  if (!fs::exists(folder / "overrides.yml", ignored)) return {};
  throw Error({display_path(folder / "overrides.yml")}, "judge does not read a file of this name",
              "Rename it to overrides.yaml.");
}

}  // namespace

void RuleOptions::add_to(Command& command) {
  command.arguments.insert(
      command.arguments.end(),
      {{"--roster", &roster, "A CSV file of the class: gives real names, and adds the absent",
        "FILE"},
       {"--overrides", &overrides,
        "Extensions, excusals and manual scores (default: overrides.yaml beside judge.yaml)",
        "FILE"},
       {"--gradebook", &gradebook, "Write a filled copy of this Canvas or Moodle export", "FILE"},
       {"--gradebook-column", &gradebook_column,
        "The column for the marks (default: the one named like the assignment)", "TITLE"},
       {"--gradebook-points", &gradebook_points,
        "What that column is out of (default: what the export says)", "N"}});
}

GradeRules::GradeRules(const RuleOptions& options, const Course& course,
                       const std::string& assignment, const std::vector<CourseProblem>& problems,
                       const fs::path& out, classroom::Class& students)
    : options_(options), out_(out), class_(students), rules_(course, assignment, problems) {
  refuse_to_replace(options.roster, options, out);
  refuse_to_replace(options.gradebook, options, out);
  classroom::Enrolment enrolment(students, problems.size());
  if (!options.roster.empty()) {
    const classroom::Roster roster = classroom::read_roster(options.roster, students);
    rules_.add_times(roster, enrolment.enrol(roster));
  }
  if (!options.gradebook.empty()) {
    open_export(problems, enrolment);
  } else if (!options.gradebook_points.empty() ||
             (!options.gradebook_column.empty() && students.layout != classroom::Layout::canvas)) {
    throw Error("there is no gradebook to fill", "Give the course site's export with --gradebook.");
  }
  read_decisions(course, problems, enrolment);
  rules_.assess_lateness(students);
}

fs::path GradeRules::import_file() const {
  if (gradebook_) return out_ / filled_name(options_.gradebook);
  return class_.layout == classroom::Layout::canvas ? out_ / canvas_import_name : fs::path();
}

void GradeRules::open_export(const std::vector<CourseProblem>& problems,
                             classroom::Enrolment& enrolment) {
  classroom::ColumnChoice choice{options_.gradebook_column};
  if (rules_.assignment() != nullptr) choice.names.push_back(rules_.assignment()->name);
  if (problems.size() == 1) choice.names.push_back(problems.front().id);
  classroom::Gradebook book =
      classroom::open_gradebook(classroom::read_roster(options_.gradebook, class_), choice);
  if (!options_.gradebook_points.empty()) {
    book.points = parse_number(options_.gradebook_points);
    if (book.points.value_or(0) <= 0) {
      throw Error(fmt::format("--gradebook-points cannot be '{}'", options_.gradebook_points),
                  "Give a number above 0.");
    }
  }
  // Work that is worth nothing, on either side, has no scale.
  const auto has_points = [](const CourseProblem& problem) { return problem.points > 0; };
  if (book.points == 0 || std::ranges::none_of(problems, has_points)) book.points.reset();
  book.pairing = enrolment.pair_with(book.roster);
  rules_.add_times(book.roster, book.pairing);
  gradebook_ = std::move(book);
}

void GradeRules::read_decisions(const Course& course, const std::vector<CourseProblem>& problems,
                                classroom::Enrolment& enrolment) {
  const fs::path file = find_overrides_file(options_, course);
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

void GradeRules::apply(Grading& grades) const {
  rules_.apply(class_, grades);
  report::note_changes(out_ / "results.json", grades);
  if (!import_file().empty()) write_import(grades);
  for (const fs::directory_entry& entry : list_folder(out_)) {
    const std::string file = display_path(entry.path());
    const bool is_an_import =
        file.ends_with(filled_name({})) || entry.path().filename() == canvas_import_name;
    if (is_an_import && !(grades.gradebook && grades.gradebook->file == file)) {
      grades.warnings.push_back(file + " is from an earlier grading, and may hold old marks.");
    }
  }
}

void GradeRules::write_import(Grading& grades) const {
  const fs::path file = import_file();
  classroom::GradebookSummary summary{.file = display_path(file),
                                      .column = options_.gradebook_column};
  if (summary.column.empty() && rules_.assignment() != nullptr) {
    summary.column = rules_.assignment()->name;
  } else if (summary.column.empty()) {
    std::vector<std::string> ids;
    for (const CourseProblem& problem : grades.problems) ids.push_back(problem.id);
    summary.column = join(ids, " ");
  }
  write_file(file, gradebook_ ? report::fill_gradebook(*gradebook_, grades, summary)
                              : report::canvas_import_csv(class_, grades, summary));
  if (rules_.is_partial()) {
    grades.warnings.push_back(fmt::format("The marks in {} are for only a part of {}.",
                                          summary.file, rules_.assignment()->name));
  }
  grades.doubts.insert(grades.doubts.end(), summary.lowered.begin(), summary.lowered.end());
  grades.gradebook = std::move(summary);
}

}  // namespace judge::cli
