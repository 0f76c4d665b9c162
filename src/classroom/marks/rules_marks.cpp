// What the rules do to each student's marks. rules.cpp collects and checks them.

#include "classroom/marks/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::classroom {
namespace {

using AdjustmentKind = Adjustment::Kind;

int narrowness(const Override& entry) {
  return (entry.problem.empty() ? 0 : 2) + (entry.assignment.empty() ? 0 : 1);
}

std::string with_reason(const std::string& text, const Override& entry) {
  return entry.reason.empty() ? text : text + ": " + entry.reason;
}

bool has_handed_in(const Student& student) {
  return std::ranges::any_of(student.candidates, [](const auto& each) { return !each.empty(); });
}

}  // namespace

/// Works out one student's adjustments.
class TermRules::Marker {
 public:
  Marker(const TermRules& rules, size_t place, StudentMarks& grading)
      : rules_(rules), grades_(grading) {
    if (rules.overrides_.contains(place)) entries_ = rules.overrides_.at(place);
    if (rules.worksheet_times_.contains(place)) worksheet_time_ = rules.worksheet_times_.at(place);
  }

  void adjust() {
    std::map<size_t, const Override*> excused;
    const Override* total = nullptr;
    for (const Override& entry : entries_) {
      if (entry.score && entry.problem.empty()) total = &entry;
    }
    for (size_t problem = 0; problem < rules_.problems_.size(); ++problem) {
      const Override* set = narrowest(problem, [](const Override& entry) {
        return entry.excused || (entry.score && !entry.problem.empty());
      });
      if (set == nullptr) {
        if (total == nullptr) apply_deadline(problem);
      } else if (set->excused) {
        excused[problem] = set;
      } else {
        record(AdjustmentKind::manual, problem, set->score, set->reason);
      }
    }
    if (!excused.empty()) excuse(excused);
    if (total != nullptr) {
      grades_.excused = false;
      record(AdjustmentKind::manual, std::nullopt, total->score, total->reason);
    }
  }

  void assess(size_t problem, HandIn& hand_in) {
    if (rules_.deadline(problem) == nullptr) return;
    const course::Deadline deadline = own_deadline(problem);
    const std::optional<course::Instant> time = hand_in_time(problem, hand_in, deadline.zone);
    const int days = time ? deadline.days_late(*time) : 0;
    if (days == 0) return;
    hand_in.days_late = days;
    hand_in.is_too_late = deadline.max_days && days > *deadline.max_days;
    hand_in.after_penalty = [deadline, days,
                             points = rules_.problems_[problem].points](double score) {
      return tidy_points(deadline.after_penalty(score, points, days));
    };
  }

  /// Set if some work has a deadline, and if some such work has no time.
  bool has_deadline = false;
  bool lacks_time = false;
  /// Why the worksheet's time is of no use.
  std::string time_fault;

 private:
  template <typename Test>
  const Override* narrowest(size_t problem, const Test& test) const {
    const Override* best = nullptr;
    for (const Override& entry : entries_) {
      if (!rules_.concerns(entry, problem) || !test(entry)) continue;
      if (best == nullptr || narrowness(entry) > narrowness(*best)) best = &entry;
    }
    return best;
  }

  void record(AdjustmentKind kind, std::optional<size_t> problem, std::optional<double> mark,
              std::string reason) {
    double before = 0;
    for (size_t each = 0; each < rules_.problems_.size(); ++each) {
      if (!problem || problem == each) before += grades_.mark(each).value_or(0);
    }
    if (mark) mark = tidy_points(*mark);
    grades_.adjustments.push_back(
        {kind, problem, mark ? tidy_points(*mark - before) : 0, mark, std::move(reason)});
  }

  std::optional<course::Instant> hand_in_time(size_t problem, const HandIn& hand_in,
                                              const course::Zone& zone) {
    const auto* given = narrowest(problem, [](const auto& entry) { return bool(entry.handed_in); });
    if (given != nullptr)
      return course::read_time(*given->handed_in, zone, course::TimeUse::hand_in);
    if (const auto& time = hand_in.time) {
      const auto [since_epoch, is_instant] = *time;
      return is_instant ? course::Instant(since_epoch) : zone.when_clocks_show(since_epoch);
    }
    try {
      if (!worksheet_time_.empty())
        return course::parse_time(worksheet_time_, zone, course::TimeUse::hand_in);
    } catch (const Error& error) {
      time_fault = error.message();
    }
    return std::nullopt;
  }

  const Override* extension(size_t problem) const {
    return narrowest(problem, [](const auto& entry) { return bool(entry.extension); });
  }

  course::Deadline own_deadline(size_t problem) const {
    course::Deadline deadline = *rules_.deadline(problem);
    if (const Override* more = extension(problem))
      deadline.due = extended_due(*more->extension, deadline);
    return deadline;
  }

  void apply_deadline(size_t problem) {
    if (rules_.deadline(problem) == nullptr) return;
    const course::Deadline deadline = own_deadline(problem);
    if (const Override* more = extension(problem)) note_extension(problem, *more, deadline);
    if (!grades_.submissions[problem]) return;
    has_deadline = true;
    const std::optional<course::Instant> time =
        hand_in_time(problem, grades_.submissions[problem]->hand_in, deadline.zone);
    lacks_time = lacks_time || !time;
    const int days = time ? deadline.days_late(*time) : 0;
    if (days == 0) return;
    std::optional<double> mark = grades_.score(problem);
    if (mark) mark = deadline.after_penalty(*mark, rules_.problems_[problem].points, days);
    const bool is_too_late = deadline.max_days && days > *deadline.max_days;
    record(
        AdjustmentKind::late, problem, mark,
        fmt::format("{} late{} (handed in {}, due {})", count_of(static_cast<size_t>(days), "day"),
                    is_too_late ? ", which is too late to count" : "", deadline.zone.show(*time),
                    deadline.zone.show(deadline.due)));
  }

  void note_extension(size_t problem, const Override& entry, const course::Deadline& deadline) {
    const bool is_whole = rules_.is_for_total(entry) && rules_.assignment() != nullptr;
    if (is_whole && std::exchange(has_noted_extension_, true)) return;
    grades_.adjustments.push_back(
        {.kind = AdjustmentKind::extension,
         .problem = is_whole ? std::nullopt : std::optional(problem),
         .mark = is_whole ? std::nullopt : grades_.mark(problem),
         .reason = with_reason("extended to " + deadline.zone.show(deadline.due), entry)});
  }

  /// An excused problem gets the share that the student earned on the others, which leaves the
  /// percentage as if it had not been set, and everyone's total out of the same points.
  void excuse(const std::map<size_t, const Override*>& excused) {
    double earned = 0;
    double offered = 0;
    bool is_known = true;
    for (size_t problem = 0; problem < rules_.problems_.size(); ++problem) {
      if (excused.contains(problem)) continue;
      earned += grades_.mark(problem).value_or(0);
      offered += rules_.problems_[problem].points;
      is_known = is_known && grades_.mark(problem);
    }
    if (offered == 0) {
      grades_.excused = true;
      record(AdjustmentKind::excused, std::nullopt, std::nullopt,
             with_reason("excused", *excused.begin()->second));
      return;
    }
    for (const auto& [problem, entry] : excused) {
      const double mark = earned / offered * rules_.problems_[problem].points;
      record(AdjustmentKind::excused, problem, is_known ? std::optional(mark) : std::nullopt,
             with_reason("excused, and marked at the average of the other problems", *entry));
    }
  }

  const TermRules& rules_;
  StudentMarks& grades_;
  std::vector<Override> entries_;
  std::string worksheet_time_;
  bool has_noted_extension_ = false;
};

void TermRules::assess_lateness(Class& students) const {
  for (size_t place = 0; place < students.students.size(); ++place) {
    StudentMarks ungraded;
    Marker marker(*this, place, ungraded);
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      for (HandIn& hand_in : students.students[place].candidates[problem])
        marker.assess(problem, hand_in);
    }
  }
}

void TermRules::apply(const Class& students, Grading& grading) const {
  grading.doubts.insert(grading.doubts.end(), doubts_.begin(), doubts_.end());
  grading.warnings.insert(grading.warnings.end(), warnings_.begin(), warnings_.end());
  const bool expects_times = students.has_times || !worksheet_times_.empty();
  size_t untimed = 0;
  for (size_t place = 0; place < students.students.size(); ++place) {
    const Student& student = students.students[place];
    Marker marker(*this, place, grading.students[place]);
    marker.adjust();
    if (marker.lacks_time && (student.marked_late || expects_times)) {
      std::string cause = student.marked_late ? "is marked late, but not by how much"
                                              : "the time of the hand-in is not known";
      if (!marker.time_fault.empty()) cause = "the worksheet's time " + marker.time_fault;
      grading.doubts.push_back(
          {student.label(),
           cause + ", so there is no penalty. Give 'handed_in' in the overrides file"});
    } else if (student.marked_late && !marker.has_deadline && has_handed_in(student) &&
               !overrides_.contains(place)) {
      grading.doubts.push_back(
          {student.label(), "is marked late, but judge.yaml sets no deadline"});
    }
    if (marker.lacks_time) ++untimed;
  }
  if (untimed == 0 || expects_times) return;
  grading.warnings.push_back(
      fmt::format("Lateness could not be judged for {}: the submissions carry no times. {}",
                  count_of(untimed, "student"),
                  students.layout == Layout::moodle
                      ? "Moodle's grading worksheet has them: give it with --gradebook."
                      : "Give 'handed_in' in the overrides file for those who were late."));
}

}  // namespace judge::classroom
