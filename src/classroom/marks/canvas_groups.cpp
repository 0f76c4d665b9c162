#include "classroom/marks/canvas_groups.hpp"
#include <fmt/core.h>
#include <algorithm>

namespace judge::classroom {

CanvasGroups::CanvasGroups(const Class& found, const Grading& grading)
    : students_(found.students), grading_(grading) {
  for (size_t place = 0; place < students_.size(); ++place) {
    const Student& student = students_[place];
    if (found.layout != Layout::canvas || student.group.empty()) continue;
    if (student.has_unknown_teammates) {
      unknown_.push_back(student.group);
    } else {
      highest_[student.group] = std::max(highest_[student.group], total(place));
    }
  }
}

bool CanvasGroups::leaves_out(size_t place, GradebookSummary& summary) const {
  const Student& student = students_[place];
  const StudentMarks& marks = grading_.students[place];
  if (marks.excused) return false;
  Doubt doubt{.path = student.label(), .students = {student.id}};
  if (student.is_absent && !unknown_.empty()) {
    doubt.cause = "A student may be in a group whose members are not known";
    doubt.reason = fmt::format(
        "has no work of their own, but may be in a group such as '{}'. Their row is left out of "
        "the import, since Canvas would give its mark to the whole group",
        unknown_.front());
    doubt.remedy = "Give --roster a column 'Group', as in Canvas's export of the group set.";
  } else if (highest_.contains(student.group) && total(place) < highest_.at(student.group)) {
    doubt.cause = "The members of a group have different marks";
    doubt.reason = fmt::format(
        "has a lower mark than another in '{}'. Their row is left out of the import, so Canvas "
        "will give them the group's highest",
        student.group);
    doubt.remedy =
        "After the import, let the assignment grade students individually in Canvas, "
        "and enter the mark there.";
  } else {
    return false;
  }
  summary.left_blank.push_back(grading_.label(marks) + " (group work)");
  summary.doubts.push_back(std::move(doubt));
  return true;
}

}  // namespace judge::classroom
