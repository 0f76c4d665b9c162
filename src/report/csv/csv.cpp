#include "report/csv/csv.hpp"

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
      summary.not_in_gradebook.push_back(grading.label(student.id, student.name));
      continue;
    }
    const std::string total = total_cell(student, grading);
    text += join({text_cell(student.name), id, "", total}, ",") + "\n";
    if (total.empty()) {
      summary.left_blank.push_back(grading.label(student.id, student.name) + " (JE)");
    } else {
      ++summary.filled;
    }
  }
  return {marked_if_needed(text), std::move(summary)};
}

}  // namespace judge::report
