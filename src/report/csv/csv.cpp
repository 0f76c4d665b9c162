#include "report/csv/csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/marks/overrides_sheet.hpp"
#include "classroom/roster/sheet.hpp"
#include "report/style.hpp"
#include "report/words.hpp"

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

std::string score_cell(std::optional<double> score, double most) {
  return score ? format_score(*score, most) : "";
}

std::string total_cell(const classroom::StudentMarks& student, const Grading& grading) {
  return student.excused ? "EX" : score_cell(student.total(), grading.max_total());
}

}  // namespace

std::string text_cell(std::string_view bytes) {
  std::string text = without_formulas(printable_line(bytes));
  if (text.find_first_of(",;\" ") == std::string::npos) return text;
  return classroom::csv_quoted(text);
}

std::string marked_if_needed(const std::string& text) {
  const bool is_ascii = std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
  return is_ascii ? text : "\xEF\xBB\xBF" + text;
}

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

std::string marking_sheet(const Grading& grading, const std::string& assignment) {
  std::string text =
      "student,name,assignment,problem,result,adjust,score,reason,comment,work,check\n";
  for (const classroom::StudentMarks& student : grading.students) {
    for (size_t index = 0; index < grading.problems.size(); ++index) {
      const CourseProblem& problem = grading.problems[index];
      const std::string result =
          student.excused
              ? "excused"
              : result_in_words(student.mark(index), problem.points, student.verdict(index));
      text +=
          fmt::format("{},{},{},{},{},,,,,{},{}\n", text_cell(student.id), text_cell(student.name),
                      text_cell(assignment), text_cell(problem.id), text_cell(result),
                      student.work_code(index), classroom::check_code(result));
    }
  }
  return marked_if_needed(text);
}

}  // namespace judge::report
