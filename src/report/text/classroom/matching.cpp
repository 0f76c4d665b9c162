#include "report/text/classroom/matching.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/match/attempts.hpp"
#include "report/json/builder.hpp"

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

/// ISO 8601, with a Z only if the zone is known.
std::string hand_in_stamp(const classroom::HandInTime& time) {
  const std::time_t seconds = time.since_epoch.count();
  return fmt::format("{:%FT%T}{}", fmt::gmtime(seconds), time.is_instant ? "Z" : "");
}

/// With what only grading would otherwise tell.
std::vector<classroom::Remark> doubts_before_grading(const classroom::Class& found) {
  std::vector<classroom::Remark> doubts = found.doubts;
  for (const classroom::Student& student : found.students) {
    for (const std::vector<classroom::HandIn>& candidates : student.candidates) {
      for (const classroom::HandIn& hand_in : candidates) {
        std::string reason;
        try {
          reason = hand_in.read().refusal;
        } catch (const Error& error) {
          reason = error.message();
        }
        if (const size_t rivals = classroom::count_rivals(candidates, hand_in);
            reason.empty() && rivals > 1) {
          reason = fmt::format("one of {} for one problem", count_of(rivals, "submission"));
        }
        if (!reason.empty()) doubts.push_back({hand_in.path, reason});
      }
    }
  }
  return doubts;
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
    if (!remarks.empty()) text += "\n" + paint(title, Ink::doubtful, style) + "\n";
    for (const classroom::Remark& remark : remarks)
      text += "  " + printable_line(remark.path + ": " + remark.reason) + "\n";
  };
  list("Not judged", found.unmatched);
  list("Needs a look", doubts_before_grading(found));
  return text + "\nNothing was judged or written.\n";
}

std::string matching_json(const classroom::Class& found,
                          const std::vector<CourseProblem>& problems) {
  Json json = json_document();
  json["layout"] = to_string(found.layout);
  json["root"] = found.root;
  json["unmatched"] = json_remarks(found.unmatched);
  json["needs_a_look"] = json_remarks(doubts_before_grading(found));
  const auto student_json = [&](size_t index) {
    const classroom::Student& student = found.students[index];
    Json entry = {{"id", student.id},       {"name", student.name},
                  {"email", student.email}, {"lms_id", student.lms_id},
                  {"group", student.group}, {"marked_late", student.marked_late}};
    for (size_t problem = 0; problem < problems.size(); ++problem) {
      Json& list = entry["problems"][problems[problem].id] = Json::array();
      for (const classroom::HandIn& hand_in : student.candidates[problem]) {
        list.push_back({{"path", hand_in.path},
                        {"time", hand_in.time ? Json(hand_in_stamp(*hand_in.time)) : Json()},
                        {"repairs", hand_in.repairs}});
      }
    }
    return entry;
  };
  std::string text;
  write_json_text(std::move(json), "students", found.students.size(), student_json,
                  [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace judge::report
