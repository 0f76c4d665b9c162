#include "report/csv/csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "report/style.hpp"

namespace judge::report {
namespace {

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
      summary.left_blank.push_back(grading.label(student.id, student.name) +
                                   (student.excused ? " (excused)" : " (JE)"));
    } else {
      ++summary.filled;
    }
    if (const std::string old = roster.cell(person, book.column); loses_by(old, text)) {
      summary.lowered.push_back(
          {grading.label(student.id, student.name),
           fmt::format("had {} in the gradebook, and now has {}. To keep it, add an override", old,
                       text.empty() ? "no mark" : text)});
    }
    edits.push_back({person.row, book.column, std::move(text)});
  }
  for (const size_t place : book.pairing.students_without_a_row(grading.students.size())) {
    const classroom::StudentMarks& student = grading.students[place];
    summary.not_in_gradebook.push_back(grading.label(student.id, student.name));
  }
  return {roster.sheet.edited(edits), std::move(summary)};
}

}  // namespace judge::report
