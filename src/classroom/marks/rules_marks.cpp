// What the rules do to each student's marks. rules.cpp collects and checks them.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/marks/rules.hpp"

namespace judge::classroom {
namespace {

int narrowness(const Override& entry) {
  return (entry.problem.empty() ? 0 : 2) + (entry.assignment.empty() ? 0 : 1);
}

bool settles_lateness(const Override& entry) {
  return entry.extension || entry.handed_in || entry.score || entry.excused;
}

std::string with_reason(const std::string& text, const std::string& reason) {
  return reason.empty() ? text : text + ": " + reason;
}

}  // namespace

/// Works out one student's adjustments.
class TermRules::Marker {
 public:
  Marker(const TermRules& rules, size_t place, Grading& grading)
      : rules_(rules), place_(place), grading_(grading), marks_(grading.students[place]) {
    if (rules.overrides_.contains(place)) entries_ = rules.overrides_.at(place);
  }

  void adjust() {
    std::map<size_t, const Override*> excused;
    const Override* total = nullptr;
    for (const Override& entry : entries_) {
      if (entry.score && entry.problem.empty()) total = &entry;
      add_comment(entry);
    }
    for (size_t problem = 0; problem < rules_.problems_.size(); ++problem) {
      const Override* set = rules_.narrowest(place_, problem, [](const Override& entry) {
        return entry.excused || (entry.score && !entry.problem.empty());
      });
      if (set == nullptr) {
        if (total == nullptr) apply_deadline(problem);
      } else if (set->excused) {
        excused[problem] = set;
      } else {
        record_by_hand(Adjustment::Kind::manual, problem, set->score, *set, set->score.value_or(0));
      }
      add_points(problem, total != nullptr            ? "a manual score sets the total"
                          : excused.contains(problem) ? "the problem is excused"
                                                      : "");
    }
    if (!excused.empty()) excuse(excused);
    if (total != nullptr) {
      marks_.excused = false;
      record_by_hand(Adjustment::Kind::manual, std::nullopt, total->score, *total,
                     total->score.value_or(0));
    }
    add_points(std::nullopt, marks_.excused ? "the student is excused" : "");
  }

  /// Whether some work has a deadline.
  bool has_deadline = false;
  /// Set if some work that counts has a deadline but no known time. The text says why the
  /// worksheet's time cannot be used, and is empty if no worksheet gave one.
  std::optional<std::string> time_fault;

 private:
  /// The problem's mark, or the total, as it stands.
  std::optional<double> mark_of(std::optional<size_t> problem) const {
    return problem ? marks_.mark(*problem) : marks_.total();
  }

  std::optional<size_t> problem_of(const Override& entry) const {
    const auto found = std::ranges::find(rules_.problems_, entry.problem, &CourseProblem::id);
    if (found == rules_.problems_.end()) return std::nullopt;
    return static_cast<size_t>(found - rules_.problems_.begin());
  }

  void record(Adjustment::Kind kind, std::optional<size_t> problem, std::optional<double> mark,
              std::string reason) {
    double known = 0;
    for (size_t each = 0; each < rules_.problems_.size(); ++each) {
      if (!problem || problem == each) known += marks_.mark(each).value_or(0);
    }
    const double before = mark_of(problem).value_or(known);
    if (mark) mark = tidy_points(*mark);
    marks_.adjustments.push_back(
        {kind, problem, mark ? tidy_points(*mark - before) : 0, mark, std::move(reason)});
  }

  void record_by_hand(Adjustment::Kind kind, std::optional<size_t> problem,
                      std::optional<double> mark, const Override& entry, double given) {
    record(kind, problem, mark, entry.reason);
    marks_.adjustments.back().origin = Adjustment::Origin{entry.place(), given, entry.work};
  }

  void add_comment(const Override& entry) {
    const Comment comment{problem_of(entry), entry.comment};
    if (!entry.comment.empty() && !contains(marks_.comments, comment))
      marks_.comments.push_back(comment);
  }

  /// Applies each `adjust` to the problem's mark or to the total, unless there is an `obstacle`.
  void add_points(std::optional<size_t> problem, const std::string& obstacle) {
    std::vector<std::pair<double, const Override*>> amounts;
    for (const Override& entry : entries_) {
      if (entry.adjust && problem_of(entry) == problem) amounts.emplace_back(*entry.adjust, &entry);
    }
    // Additions come first, so that the floor of 0 does not make the order of the sheets matter.
    std::ranges::stable_sort(amounts, {}, [](const auto& each) { return each.first < 0; });
    for (const auto& [amount, entry] : amounts) {
      if (!obstacle.empty()) {
        grading_.doubts.push_back({.cause = override_not_applied,
                                   .path = entry->place(),
                                   .reason = "this adjustment was not applied: " + obstacle,
                                   .remedy = "Correct the entry, or remove it.",
                                   .students = {marks_.id}});
        continue;
      }
      std::optional<double> mark = mark_of(problem);
      if (mark) mark = std::max(*mark + amount, 0.0);
      record_by_hand(Adjustment::Kind::adjust, problem, mark, *entry, amount);
    }
    const double most = problem ? rules_.problems_[*problem].points : grading_.max_total();
    if (amounts.empty() || mark_of(problem) <= most) return;
    grading_.warnings.push_back(printable_line(
        fmt::format("Adjustments give {} {:.6g} of {:.6g} {}, which is more than full marks.",
                    grading_.label(marks_), mark_of(problem).value_or(0), most,
                    problem ? "for " + rules_.problems_[*problem].id : "in total")));
  }

  void apply_deadline(size_t problem) {
    if (rules_.deadline(problem) == nullptr) return;
    if (const Override* more = rules_.extension(place_, problem)) {
      note_extension(problem, rules_.is_for_total(*more), more->reason);
    } else if (const SiteDue* own = rules_.site_due(place_, problem)) {
      note_extension(problem, true, own->reason);
    }
    if (!marks_.submissions[problem]) return;
    has_deadline = true;
    const HandIn& hand_in = marks_.submissions[problem]->hand_in;
    if (hand_in.time_fault && time_fault.value_or("").empty()) time_fault = hand_in.time_fault;
    if (hand_in.days_late == 0) return;
    std::optional<double> mark = marks_.score(problem);
    if (mark) mark = hand_in.after_penalty(*mark);
    record(Adjustment::Kind::late, problem, mark, hand_in.lateness);
  }

  void note_extension(size_t problem, bool is_for_total, const std::string& reason) {
    const course::Deadline deadline = rules_.own_deadline(place_, problem);
    const bool is_whole = is_for_total && rules_.assignment() != nullptr;
    if (is_whole && std::exchange(has_noted_extension_, true)) return;
    const std::string change =
        deadline.due < rules_.deadline(problem)->due ? "brought forward to " : "extended to ";
    marks_.adjustments.push_back(
        {.kind = Adjustment::Kind::extension,
         .problem = is_whole ? std::nullopt : std::optional(problem),
         .mark = is_whole ? std::nullopt : marks_.mark(problem),
         .reason = with_reason(change + deadline.zone.show(deadline.due), reason)});
  }

  /// Marks each excused problem at the share that the student earned on the others. The percentage
  /// is then as if the problem had not been set, and every total stays out of the same points.
  void excuse(const std::map<size_t, const Override*>& excused) {
    double earned = 0;
    double offered = 0;
    bool is_known = true;
    for (size_t problem = 0; problem < rules_.problems_.size(); ++problem) {
      if (excused.contains(problem)) continue;
      earned += marks_.mark(problem).value_or(0);
      offered += rules_.problems_[problem].points;
      is_known = is_known && marks_.mark(problem);
    }
    if (offered == 0) {
      marks_.excused = true;
      record(Adjustment::Kind::excused, std::nullopt, std::nullopt,
             with_reason("excused", excused.begin()->second->reason));
      marks_.adjustments.back().after_label = excused.begin()->second->reason;
      return;
    }
    for (const auto& [problem, entry] : excused) {
      const double mark = earned / offered * rules_.problems_[problem].points;
      const std::string how =
          with_reason("and marked at the average of the other problems", entry->reason);
      record(Adjustment::Kind::excused, problem, is_known ? std::optional(mark) : std::nullopt,
             "excused, " + how);
      marks_.adjustments.back().after_label = how;
    }
  }

  const TermRules& rules_;
  size_t place_;
  Grading& grading_;
  StudentMarks& marks_;
  std::span<const Override> entries_;
  bool has_noted_extension_ = false;
};

const Override* TermRules::narrowest(std::size_t student, std::size_t problem,
                                     bool (*test)(const Override&)) const {
  if (!overrides_.contains(student)) return nullptr;
  const Override* best = nullptr;
  for (const Override& entry : overrides_.at(student)) {
    if (!concerns(entry, problem) || !test(entry)) continue;
    if (best == nullptr || narrowness(entry) > narrowness(*best)) best = &entry;
  }
  return best;
}

const Override* TermRules::extension(std::size_t student, std::size_t problem) const {
  return narrowest(student, problem, [](const Override& entry) { return bool(entry.extension); });
}

const Override* TermRules::given_time(std::size_t student, std::size_t problem) const {
  return narrowest(student, problem, [](const Override& entry) { return bool(entry.handed_in); });
}

const TermRules::SiteDue* TermRules::site_due(std::size_t student, std::size_t problem) const {
  if (!records_.contains(student) || !records_.at(student).dues.contains(problem)) return nullptr;
  return &records_.at(student).dues.at(problem);
}

course::Deadline TermRules::own_deadline(std::size_t student, std::size_t problem) const {
  course::Deadline own = *deadline(problem);
  if (const Override* more = extension(student, problem)) {
    own.due = extended_due(*more->extension, own);
  } else if (const SiteDue* site = site_due(student, problem)) {
    own.due = site->due;
  }
  return own;
}

std::optional<course::Instant> TermRules::hand_in_time(std::size_t student, std::size_t problem,
                                                       HandIn& hand_in) const {
  if (const Override* given = given_time(student, problem)) {
    return course::read_time(*given->handed_in, deadline(problem)->zone, course::TimeUse::hand_in);
  }
  const course::Zone& zone = deadline(problem)->site_clock();
  if (hand_in.time) {
    const auto [since_epoch, is_instant] = *hand_in.time;
    return is_instant ? course::Instant(since_epoch) : zone.when_clocks_show(since_epoch);
  }
  try {
    if (records_.contains(student) && !records_.at(student).row.time.empty()) {
      return course::parse_time(records_.at(student).row.time, zone, course::TimeUse::hand_in);
    }
    hand_in.time_fault = "";
  } catch (const Error& error) {
    hand_in.time_fault = error.message();
  }
  return std::nullopt;
}

void TermRules::assess(std::size_t student, std::size_t problem, HandIn& hand_in) const {
  const course::Deadline own = own_deadline(student, problem);
  const std::optional<course::Instant> time = hand_in_time(student, problem, hand_in);
  const int days = time ? own.days_late(*time) : 0;
  if (days == 0) return;
  hand_in.days_late = days;
  hand_in.is_too_late = own.max_days && days > *own.max_days;
  hand_in.after_penalty = [own, days, points = problems_[problem].points](double score) {
    return tidy_points(own.after_penalty(score, points, days));
  };
  hand_in.lateness =
      fmt::format("{} late{} (handed in {}, due {})", count_of(static_cast<size_t>(days), "day"),
                  hand_in.is_too_late ? ", which is too late to count" : "", own.zone.show(*time),
                  own.zone.show(own.due));
}

bool TermRules::knows_times(const Class& students) const {
  return students.has_times || std::ranges::any_of(records_, [](const auto& each) {
           return !each.second.row.time.empty();
         });
}

std::optional<Doubt> TermRules::doubt_missing_times(const Class& students) const {
  if (students.layout != Layout::moodle || knows_times(students)) return std::nullopt;
  Doubt doubt{
      .cause = "Lateness could not be judged",
      .reason =
          "has a penalty for late work, but Moodle's download carries no times, so "
          "all work was marked as if it were on time",
      .remedy = "Moodle's grading worksheet has the times: give it with --gradebook or --roster."};
  for (size_t place = 0; place < students.students.size(); ++place) {
    const Student& student = students.students[place];
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      const course::Deadline* due = deadline(problem);
      if (due == nullptr || !due->has_penalty() || student.candidates[problem].empty() ||
          !student.candidates[problem].back().time_fault || sets_mark(place, problems_[problem].id))
        continue;
      if (doubt.path.empty()) doubt.path = assignments_[problem]->name;
      doubt.students.push_back(student.id);
      break;
    }
  }
  return doubt.students.empty() ? std::nullopt : std::optional(doubt);
}

void TermRules::assess_lateness(Class& students) const {
  for (size_t place = 0; place < students.students.size(); ++place) {
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      if (deadline(problem) == nullptr) continue;
      for (HandIn& hand_in : students.students[place].candidates[problem])
        assess(place, problem, hand_in);
    }
  }
  append(students.doubts, doubts_);
  audit_worksheet(students);
  if (const std::optional<Doubt> doubt = doubt_missing_times(students))
    students.doubts.push_back(*doubt);
  drop_settled(students.doubts, students);
}

void TermRules::apply(const Class& students, Grading& grading) const {
  drop_settled(grading.doubts, students);
  append(grading.warnings, warnings_);
  const bool expects_times = knows_times(students);
  size_t untimed = 0;
  for (size_t place = 0; place < students.students.size(); ++place) {
    const Student& student = students.students[place];
    Marker marker(*this, place, grading);
    marker.adjust();
    // If the worksheet shows no submission, audit_worksheet has already raised a doubt.
    if (records_.contains(place) &&
        records_.at(place).row.status.kind == WorksheetStatus::Kind::nothing)
      continue;
    if (marker.time_fault && (student.marked_late || expects_times)) {
      std::string cause = student.marked_late ? "is marked late, but not by how much"
                                              : "the time of the hand-in is not known";
      if (!marker.time_fault->empty()) cause = "the worksheet's time " + *marker.time_fault;
      grading.doubts.push_back({.cause = "The time of a hand-in is not known",
                                .path = student.label(),
                                .reason = cause + ", so there is no penalty",
                                .override_keys = "handed_in: TIME",
                                .students = {student.id}});
    } else if (student.marked_late && !marker.has_deadline && student.has_handed_in() &&
               (!overrides_.contains(place) ||
                std::ranges::none_of(overrides_.at(place), settles_lateness))) {
      grading.doubts.push_back({.cause = late_without_deadline,
                                .path = student.label(),
                                .reason = "is marked late, but judge.yaml sets no deadline",
                                .remedy = deadline_remedy,
                                .students = {student.id}});
    }
    if (marker.time_fault) ++untimed;
  }
  if (untimed == 0 || expects_times || doubt_missing_times(students)) return;
  grading.warnings.push_back(
      fmt::format("Lateness could not be judged for {}: the submissions carry no times. {}",
                  count_of(untimed, "student"),
                  students.layout == Layout::moodle
                      ? "Moodle's grading worksheet has them: give it with --gradebook or --roster."
                      : "Give 'handed_in' in the overrides file for those who were late."));
}

}  // namespace judge::classroom
