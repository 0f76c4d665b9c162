#include "report/csv/csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/roster/sheet.hpp"
#include "report/style.hpp"

namespace judge::report {
namespace {

/// Puts an apostrophe wherever a formula could start. That is also after a semicolon, where a
/// spreadsheet set up for most of Europe starts a new cell.
std::string without_formulas(std::string_view text) {
  std::string safe;
  bool at_start = true;
  for (const char c : text) {
    if (at_start && contains(std::string_view("=+-@"), c)) safe += '\'';
    safe += c;
    at_start = c == ';' || (at_start && (c == ' ' || c == '"'));
  }
  return safe;
}

std::string text_cell(std::string_view bytes) {
  std::string text = without_formulas(printable_line(bytes));
  if (text.find_first_of(",;\" ") == std::string::npos) return text;
  return classroom::csv_quoted(text);
}

std::string score_cell(std::optional<double> score, double most) {
  return score ? format_score(*score, most) : "";
}

std::string total_cell(const classroom::StudentMarks& student, const Grading& grading) {
  return student.excused ? "EX" : score_cell(student.total(), grading.max_total());
}

/// Excel garbles UTF-8 that has no byte order mark, while some scripts trip over one.
std::string marked_if_needed(const std::string& text) {
  const bool is_ascii = std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
  return is_ascii ? text : "\xEF\xBB\xBF" + text;
}

std::string gradebook_mark(double total, double most, const classroom::Gradebook& book) {
  const double points = book.points.value_or(most);
  std::string text =
      format_score(points == most ? total : classroom::tidy_points(total / most * points), points);
  std::ranges::replace(text, '.', book.decimal_mark);
  return text;
}

/// What is in the cell may be a teacher's own decision, such as EX.
bool loses_by(const std::string& old, const std::string& text) {
  if (old.empty() || old == "-" || to_lower(old) == to_lower(text)) return false;
  const std::optional<double> before = classroom::parse_sheet_number(old);
  const std::optional<double> now = classroom::parse_sheet_number(text);
  return !before || !now || *before > *now;
}

}  // namespace

std::string grades_csv(const Grading& grading) {
  std::string text = "id,name,";
  for (const CourseProblem& problem : grading.problems) text += text_cell(problem.id) + ",";
  text += "total\n";
  for (const classroom::StudentMarks& student : grading.students) {
    text += text_cell(student.id) + "," + text_cell(student.name) + ",";
    for (size_t problem = 0; problem < grading.problems.size(); ++problem) {
      const double most = grading.problems[problem].points;
      text += (student.excused ? "EX" : score_cell(student.mark(problem), most)) + ",";
    }
    text += total_cell(student, grading) + "\n";
  }
  return marked_if_needed(text);
}

ImportFile canvas_import_csv(const classroom::Class& students, const Grading& grading,
                             const std::string& column) {
  classroom::GradebookSummary summary{.column = column, .points = grading.max_total()};
  std::string text = "Student,ID,Section," + text_cell(column) + "\nPoints Possible,,," +
                     format_points(grading.max_total()) + "\n";
  for (size_t place = 0; place < grading.students.size(); ++place) {
    const classroom::StudentMarks& student = grading.students[place];
    const std::string& id = students.students[place].lms_id;
    if (id.empty() || !std::ranges::all_of(id, is_digit)) {
      summary.not_in_gradebook.push_back(grading.label(student));
      continue;
    }
    const std::string total = total_cell(student, grading);
    text += join({text_cell(student.name), id, "", total}, ",") + "\n";
    if (total.empty()) {
      summary.left_blank.push_back(grading.label(student) + " (JE)");
    } else {
      ++summary.filled;
    }
  }
  return {marked_if_needed(text), std::move(summary)};
}

ImportFile fill_gradebook(const classroom::Gradebook& book, const Grading& grading) {
  const classroom::Roster& roster = book.roster;
  classroom::GradebookSummary summary{.column = roster.titles().at(book.column),
                                      .points = book.points};
  std::vector<classroom::CellEdit> edits;
  for (size_t index = 0; index < roster.people.size(); ++index) {
    const classroom::Person& person = roster.people[index];
    const std::optional<size_t> place = book.pairing.students[index];
    if (!place) {
      summary.not_graded.push_back(person.label());
      continue;
    }
    const classroom::StudentMarks& student = grading.students[*place];
    std::string text;
    if (const std::optional<double> total = student.total()) {
      text = gradebook_mark(*total, grading.max_total(), book);
    } else if (student.excused && roster.site == classroom::Layout::canvas) {
      text = "EX";
    }
    if (text.empty()) {
      summary.left_blank.push_back(grading.label(student) +
                                   (student.excused ? " (excused)" : " (JE)"));
    } else {
      ++summary.filled;
    }
    if (const std::string old = roster.cell(person, book.column); loses_by(old, text)) {
      summary.lowered.push_back(
          {.cause = "A mark in the gradebook was lowered or replaced",
           .path = grading.label(student),
           .reason = fmt::format("had {} in the gradebook, and now has {}", old,
                                 text.empty() ? "no mark" : text),
           .override_keys = parse_number(old) ? engine::manual_score : "excused: true",
           .students = {student.id}});
    }
    edits.push_back({person.row, book.column, std::move(text)});
  }
  for (const size_t place : book.pairing.students_without_a_row(grading.students.size())) {
    const classroom::StudentMarks& student = grading.students[place];
    summary.not_in_gradebook.push_back(grading.label(student));
  }
  return {roster.sheet.edited(edits), std::move(summary)};
}

}  // namespace judge::report
