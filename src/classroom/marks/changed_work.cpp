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

void warn_of_lost_decisions(const std::vector<EarlierDecision>& earlier, Grading& grading) {
  std::map<Adjustment::Kind, size_t> lost;
  for (const EarlierDecision& old : earlier) {
    const auto is_alike = [&](const Adjustment& now) {
      return now.kind == old.kind && now.problem == old.problem;
    };
    if (std::ranges::none_of(grading.students[old.student].adjustments, is_alike)) ++lost[old.kind];
  }
  if (lost.empty()) return;
  const auto in_words = [](const auto& each) {
    return count_of(each.second,
                    each.first == Adjustment::Kind::manual ? "manual score" : "adjustment");
  };
  grading.warnings.push_back(
      fmt::format("The last grading had {} that this one lacks. A sheet counts only when it is "
                  "given with --overrides.",
                  join(transformed(lost, in_words), " and ")));
}

bool has_same_number(const EarlierDecision& old, const Adjustment& now) {
  return now.origin && old.kind == now.kind && old.problem == now.problem &&
         old.given == now.origin->given;
}

bool is_same_entry(const EarlierDecision& old, const Adjustment& now) {
  return has_same_number(old, now) && printable(old.reason) == printable(now.reason);
}

/// The work that the entry was applied to before, or nothing if the entry is new. An entry stays
/// the same when its reason is reworded.
std::string earlier_work(const Adjustment& now, const StudentMarks& student,
                         const std::vector<const EarlierDecision*>& earlier) {
  std::string work;
  for (const EarlierDecision* old : earlier) {
    if (is_same_entry(*old, now)) return old->work;
    const auto continues_it = [&](const Adjustment& other) { return is_same_entry(*old, other); };
    if (has_same_number(*old, now) && std::ranges::none_of(student.adjustments, continues_it))
      work = old->work;
  }
  return work;
}

}  // namespace

void doubt_changed_work(const std::vector<EarlierDecision>& earlier, Grading& grading) {
  warn_of_lost_decisions(earlier, grading);
  std::map<size_t, std::vector<const EarlierDecision*>> by_student;
  for (const EarlierDecision& decision : earlier) by_student[decision.student].push_back(&decision);
  for (size_t place = 0; place < grading.students.size(); ++place) {
    StudentMarks& student = grading.students[place];
    for (Adjustment& adjustment : student.adjustments) {
      if (!adjustment.origin) continue;
      Adjustment::Origin& origin = *adjustment.origin;
      if (origin.work.empty()) origin.work = earlier_work(adjustment, student, by_student[place]);
      const std::string now = student.work_code(adjustment.problem);
      if (origin.work.empty()) origin.work = now;
      if (origin.work != now)
        grading.doubts.push_back(changed_work_doubt(adjustment, origin, student, grading));
    }
  }
}

}  // namespace judge::classroom
