#include "classroom/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge {
namespace {

using AdjustmentKind = Adjustment::Kind;

bool contradict(const Override& left, const Override& right) {
  const auto sets_mark = [](const Override& entry) { return entry.score || entry.excused; };
  return left.assignment == right.assignment && left.problem == right.problem &&
         ((left.extension && right.extension) || (left.handed_in && right.handed_in) ||
          (sets_mark(left) && sets_mark(right)));
}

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
  Marker(const TermRules& rules, size_t place, StudentGrades& grades)
      : rules_(rules), grades_(grades) {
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
    const Deadline deadline = own_deadline(problem);
    const std::optional<Instant> time = hand_in_time(problem, hand_in, deadline.zone);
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

  std::optional<Instant> hand_in_time(size_t problem, const HandIn& hand_in, const Zone& zone) {
    const auto* given = narrowest(problem, [](const auto& entry) { return bool(entry.handed_in); });
    if (given != nullptr) return read_time(*given->handed_in, zone, TimeUse::hand_in);
    if (const auto& time = hand_in.time) {
      const auto [since_epoch, is_instant] = *time;
      return is_instant ? Instant(since_epoch) : zone.when_clocks_show(since_epoch);
    }
    try {
      if (!worksheet_time_.empty()) return parse_time(worksheet_time_, zone, TimeUse::hand_in);
    } catch (const Error& error) {
      time_fault = error.message();
    }
    return std::nullopt;
  }

  const Override* extension(size_t problem) const {
    return narrowest(problem, [](const auto& entry) { return bool(entry.extension); });
  }

  Deadline own_deadline(size_t problem) const {
    Deadline deadline = *rules_.deadline(problem);
    if (const Override* more = extension(problem))
      deadline.due = extended_due(*more->extension, deadline);
    return deadline;
  }

  void apply_deadline(size_t problem) {
    if (rules_.deadline(problem) == nullptr) return;
    const Deadline deadline = own_deadline(problem);
    if (const Override* more = extension(problem)) note_extension(problem, *more, deadline);
    if (!grades_.submissions[problem]) return;
    has_deadline = true;
    const std::optional<Instant> time =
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

  void note_extension(size_t problem, const Override& entry, const Deadline& deadline) {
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
  StudentGrades& grades_;
  std::vector<Override> entries_;
  std::string worksheet_time_;
  bool has_noted_extension_ = false;
};

TermRules::TermRules(const Course& course, const std::string& assignment,
                     const std::vector<CourseProblem>& problems)
    : course_(course), problems_(problems) {
  for (const CourseProblem& problem : problems) {
    std::vector<const Assignment*> holders;
    for (const Assignment& each : course.assignments) {
      if ((assignment.empty() || each.name == assignment) && contains(each.problems, problem.id)) {
        holders.push_back(&each);
      }
    }
    assignments_.push_back(holders.size() == 1 ? holders.front() : nullptr);
    const auto is_dated = [](const Assignment* each) { return each->deadline.has_value(); };
    if (holders.size() > 1 && std::ranges::any_of(holders, is_dated)) {
      warnings_.push_back(
          fmt::format("No deadline was applied to {}, which is in {} assignments. Choose one with "
                      "--assignment.",
                      problem.id, holders.size()));
    }
  }
}

const Assignment* TermRules::assignment() const {
  const bool is_one =
      std::ranges::count(assignments_, assignments_.front()) == std::ssize(problems_);
  return is_one ? assignments_.front() : nullptr;
}

bool TermRules::is_partial() const {
  return assignment() != nullptr && assignment()->problems.size() > problems_.size();
}

const Deadline* TermRules::deadline(std::size_t problem) const {
  const Assignment* holder = assignments_[problem];
  return holder != nullptr && holder->deadline ? &*holder->deadline : nullptr;
}

bool TermRules::concerns(const Override& entry, std::size_t problem) const {
  const std::string& id = problems_[problem].id;
  if (!entry.problem.empty() && entry.problem != id) return false;
  if (entry.assignment.empty()) return true;
  if (assignments_[problem] != nullptr) return assignments_[problem]->name == entry.assignment;
  return contains(find_assignment(course_, entry.assignment).problems, id);
}

bool TermRules::concerns(const Override& entry) const {
  for (size_t problem = 0; problem < problems_.size(); ++problem) {
    if (concerns(entry, problem)) return true;
  }
  return false;
}

bool TermRules::is_for_total(const Override& entry) const {
  for (size_t problem = 0; problem < problems_.size(); ++problem) {
    if (!concerns(entry, problem)) return false;
  }
  return entry.problem.empty();
}

std::string TermRules::fault_of(const Override& entry) const {
  bool is_dated = false;
  for (size_t problem = 0; problem < problems_.size(); ++problem) {
    if (!concerns(entry, problem)) continue;
    if (assignments_[problem] == nullptr && !entry.assignment.empty()) {
      return problems_[problem].id + " is in several assignments. Choose one with --assignment";
    }
    if (deadline(problem) == nullptr) continue;
    is_dated = true;
    const Deadline& dated = *deadline(problem);
    if (entry.extension && extended_due(*entry.extension, dated) < dated.due) {
      entry.extension->fail(
          "this extension ends before the deadline, " + dated.zone.show(dated.due),
          "Give a later date, or a length such as '2 days'.");
    }
  }
  if (entry.score && entry.problem.empty()) {
    const size_t meant = entry.assignment.empty()
                             ? course_.problems.size()
                             : find_assignment(course_, entry.assignment).problems.size();
    if (!is_for_total(entry) || problems_.size() < meant) {
      return "its score is a total for other problems than those graded now";
    }
  }
  const bool needs_date = !entry.score && !entry.excused && (entry.extension || entry.handed_in);
  return needs_date && !is_dated ? "judge.yaml gives this work no deadline" : "";
}

void TermRules::add_override(const Override& entry, const Enrolment& enrolment,
                             const Class& students) {
  if (!concerns(entry)) return;
  const std::vector<size_t> found = enrolment.find(entry.student);
  std::vector<std::string> ids;
  for (size_t place = 0; place < students.students.size(); ++place) {
    const Student& student = students.students[place];
    if (found.empty()) ids.push_back(student.id);
    if (contains(found, place)) ids.push_back(student.label());
  }
  if (found.size() > 1) {
    throw Error(
        entry.where,
        fmt::format("'{}' could be {}", entry.student, count_of(found.size(), "student")),
        fmt::format("Write an address, a name or an id that only one of them has. They are: {}.",
                    join(ids, ", ")));
  }
  std::string fault = fault_of(entry);
  if (found.empty()) {
    const std::string hint = suggest(entry.student, ids);
    fault = fmt::format(
        "no student is '{}'. {}", entry.student,
        hint.starts_with("Did you") ? hint : "--roster adds those who handed in nothing");
  }
  if (!fault.empty()) {
    doubts_.push_back({to_string(Location{entry.where.file, entry.where.line}),
                       "this override was not applied: " + fault});
    return;
  }
  for (const Override& earlier : overrides_[found.front()]) {
    if (!contradict(earlier, entry)) continue;
    throw Error(
        entry.where,
        fmt::format("line {} already decides this for '{}'", earlier.where.line, entry.student),
        "Keep one of the two entries.");
  }
  overrides_[found.front()].push_back(entry);
}

void TermRules::add_times(const Roster& roster, const Pairing& pairing) {
  const std::optional<size_t> column = worksheet_time_column(roster);
  for (size_t person = 0; column && person < roster.people.size(); ++person) {
    const std::string time = roster.cell(roster.people[person], *column);
    if (pairing.students[person] && time.size() > 1) {
      worksheet_times_[*pairing.students[person]] = time;
    }
  }
}

void TermRules::assess_lateness(Class& students) const {
  for (size_t place = 0; place < students.students.size(); ++place) {
    StudentGrades ungraded;
    Marker marker(*this, place, ungraded);
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      for (HandIn& hand_in : students.students[place].candidates[problem])
        marker.assess(problem, hand_in);
    }
  }
}

void TermRules::apply(const Class& students, ClassGrades& grades) const {
  grades.doubts.insert(grades.doubts.end(), doubts_.begin(), doubts_.end());
  grades.warnings.insert(grades.warnings.end(), warnings_.begin(), warnings_.end());
  const bool expects_times = students.has_times || !worksheet_times_.empty();
  size_t untimed = 0;
  for (size_t place = 0; place < students.students.size(); ++place) {
    const Student& student = students.students[place];
    Marker marker(*this, place, grades.students[place]);
    marker.adjust();
    if (marker.lacks_time && (student.marked_late || expects_times)) {
      std::string cause = student.marked_late ? "is marked late, but not by how much"
                                              : "the time of the hand-in is not known";
      if (!marker.time_fault.empty()) cause = "the worksheet's time " + marker.time_fault;
      grades.doubts.push_back(
          {student.label(),
           cause + ", so there is no penalty. Give 'handed_in' in the overrides file"});
    } else if (student.marked_late && !marker.has_deadline && has_handed_in(student) &&
               !overrides_.contains(place)) {
      grades.doubts.push_back({student.label(), "is marked late, but judge.yaml sets no deadline"});
    }
    if (marker.lacks_time) ++untimed;
  }
  if (untimed == 0 || expects_times) return;
  grades.warnings.push_back(
      fmt::format("Lateness could not be judged for {}: the submissions carry no times. {}",
                  count_of(untimed, "student"),
                  students.layout == Layout::moodle
                      ? "Moodle's grading worksheet has them: give it with --gradebook."
                      : "Give 'handed_in' in the overrides file for those who were late."));
}

}  // namespace judge
