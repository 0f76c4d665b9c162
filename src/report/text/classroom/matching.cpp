#include "report/text/classroom/classroom.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/classroom/class_marks.hpp"
#include "report/text/terminal.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

std::string layout_sentence(classroom::Layout layout, const std::string& root) {
  constexpr std::string_view words[] = {"a folder or file for each student",
                                        "a Canvas download",
                                        "a Moodle download",
                                        "a Blackboard download",
                                        "a Gradescope export",
                                        "a Lemon contest"};
  return fmt::format("Read as {}{}.", words[static_cast<int>(layout)],
                     root.empty() ? "" : ", in " + printable_line(root));
}

std::string render_matched_student(const classroom::Student& student,
                                   const std::vector<CourseProblem>& problems, const Style& style) {
  std::string text = paint(printable_line(student.name), Ink::bold, style);
  if (student.id != student.name) text += " (" + printable_line(student.id) + ")";
  if (!student.group.empty()) text += ", in the group " + printable_line(student.group);
  text += student.marked_late ? ", marked late\n" : "\n";
  size_t width = 0;
  for (const CourseProblem& problem : problems) width = std::max(width, display_width(problem.id));
  for (size_t index = 0; index < problems.size(); ++index) {
    const std::string& id = problems[index].id;
    const std::string label = "  " + id + std::string(width - display_width(id) + 2, ' ');
    if (student.candidates[index].empty()) text += label + paint("-", Ink::dim, style) + "\n";
    for (const classroom::HandIn& hand_in : student.candidates[index]) {
      const auto days = static_cast<size_t>(hand_in.days_late);
      text += label + printable_line(hand_in.path) +
              (hand_in.time ? "  " + hand_in_stamp(*hand_in.time) : "") +
              (days > 0 ? "  " + count_of(days, "day") + " late" : "") + "\n";
      for (const std::string& repair : hand_in.repairs) {
        text += std::string(width + 6, ' ') + paint(repair, Ink::dim, style) + "\n";
      }
    }
  }
  return text;
}

}  // namespace

std::string render_layout(const Grading& grading) {
  size_t repaired = 0;
  for (const classroom::StudentMarks& student : grading.students) {
    for (const auto& submission : student.submissions) {
      if (submission && !submission->hand_in.repairs.empty()) ++repaired;
    }
  }
  const std::string text = layout_sentence(grading.layout, grading.root);
  if (repaired == 0) return text + "\n";
  return fmt::format("{} The repairs to {} are in results.json.\n", text,
                     count_of(repaired, "submission"));
}

std::string render_matching(const classroom::Class& found,
                            const std::vector<CourseProblem>& problems, const Style& style) {
  std::string text = fmt::format("{} {}.\n\n", layout_sentence(found.layout, found.root),
                                 count_of(found.students.size(), "student"));
  for (const classroom::Student& student : found.students)
    text += render_matched_student(student, problems, style);
  const auto list = [&](std::string_view title, const std::vector<classroom::Remark>& remarks) {
    return render_remarks(title, Ink::doubtful, remarks, style, remarks.size());
  };
  return join_sections({text, list("Not judged", found.unmatched),
                        list("Needs a look", found.doubts), "Nothing was judged or written.\n"});
}

}  // namespace judge::report
