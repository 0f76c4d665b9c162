#include "classroom/marks/changed_work.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::classroom {
namespace {

Doubt changed_work_doubt(const Adjustment& adjustment, const Adjustment::Origin& origin,
                         const StudentMarks& student, const Grading& grading) {
  const std::string problem = adjustment.problem ? grading.problems[*adjustment.problem].id : "";
  const std::string decision = adjustment.kind == Adjustment::Kind::manual
                                   ? fmt::format("the score of {}", origin.given)
                                   : fmt::format("the adjustment of {:+}", origin.given);
  return {.cause = "The work has changed since a mark was given by hand",
          .path = origin.place,
          .reason = fmt::format(
              "{}{} still counts, but the work has changed, and its code is now {}", decision,
              problem.empty() ? "" : " for " + problem, student.work_code(adjustment.problem)),
          .remedy =
              "Look at the work again. Then change or remove the entry, or confirm it by "
              "giving it the new code as its 'work'.",
          .students = {student.id},
          .problem = problem};
}

void warn_of_lost_adjustments(const std::vector<EarlierDecision>& earlier, Grading& grading) {
  const auto lost = std::ranges::count_if(earlier, [&](const EarlierDecision& old) {
    const auto is_alike = [&](const Adjustment& now) {
      return now.kind == old.kind && now.problem == old.problem;
    };
    return old.kind == Adjustment::Kind::adjust &&
           std::ranges::none_of(grading.students[old.student].adjustments, is_alike);
  });
  if (lost == 0) return;
  grading.warnings.push_back(
      fmt::format("The last grading had {} that this one lacks. A sheet counts only when it is "
                  "given with --overrides.",
                  count_of(static_cast<size_t>(lost), "adjustment")));
}

}  // namespace

void doubt_changed_work(const std::vector<EarlierDecision>& earlier, Grading& grading) {
  warn_of_lost_adjustments(earlier, grading);
  std::map<size_t, std::vector<const EarlierDecision*>> by_student;
  for (const EarlierDecision& decision : earlier) by_student[decision.student].push_back(&decision);
  for (size_t place = 0; place < grading.students.size(); ++place) {
    StudentMarks& student = grading.students[place];
    for (Adjustment& adjustment : student.adjustments) {
      if (!adjustment.origin) continue;
      Adjustment::Origin& origin = *adjustment.origin;
      for (const EarlierDecision* old : by_student[place]) {
        if (origin.work.empty() && old->kind == adjustment.kind &&
            old->problem == adjustment.problem && old->given == origin.given &&
            printable(old->reason) == printable(adjustment.reason)) {
          origin.work = old->work;
        }
      }
      const std::string now = student.work_code(adjustment.problem);
      if (origin.work.empty()) origin.work = now;
      if (origin.work != now)
        grading.doubts.push_back(changed_work_doubt(adjustment, origin, student, grading));
    }
  }
}

}  // namespace judge::classroom
