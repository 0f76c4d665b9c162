#include "report/csv.hpp"

#include <csv.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/style.hpp"

namespace judge {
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
  std::string quoted(::csv_write(nullptr, 0, text.data(), text.size()), '\0');
  ::csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

std::string score_cell(std::optional<double> score, double most) {
  return score ? format_score(*score, most) : "";
}

}  // namespace

std::string grades_csv(const ClassGrades& grades) {
  std::string text = "id,name,";
  for (const CourseProblem& problem : grades.problems) text += text_cell(problem.id) + ",";
  text += "total\n";
  for (const StudentGrades& student : grades.students) {
    text += text_cell(student.id) + "," + text_cell(student.name) + ",";
    for (size_t problem = 0; problem < grades.problems.size(); ++problem) {
      text += score_cell(student.score(problem), grades.problems[problem].points) + ",";
    }
    text += score_cell(student.total(), grades.max_total()) + "\n";
  }
  // Excel garbles UTF-8 that has no byte order mark, while some scripts trip over one.
  const bool is_ascii = std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
  return is_ascii ? text : "\xEF\xBB\xBF" + text;
}

}  // namespace judge
