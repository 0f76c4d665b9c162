// Takes times and deadlines from Moodle's grading worksheet, and raises a doubt wherever the
// worksheet's Status disagrees with what judge found.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/strings.hpp"
#include "classroom/marks/rules.hpp"

namespace judge::classroom {
namespace {

using StatusKind = WorksheetStatus::Kind;

constexpr const char* other_clock_remedy =
    "Moodle writes times in the zone of your profile. If that is another, name it in the "
    "assignment in judge.yaml, such as 'site_timezone: Europe/Berlin'.";

std::optional<course::Instant> read_site_date(const std::string& text,
                                              const course::Deadline& deadline) {
  try {
    return course::parse_time(text, deadline.site_clock(), course::TimeUse::deadline);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// A worksheet has no seconds, and the end of a day may be written as 00:00 of the next.
bool is_same_due(course::Instant left, course::Instant right) {
  return std::chrono::abs(left - right) < std::chrono::minutes(1);
}

std::vector<std::string> commonest_dues(const std::vector<WorksheetRow>& rows) {
  std::vector<std::string> dues = transformed(rows, &WorksheetRow::due);
  std::erase(dues, "");
  return commonest(dues);
}

/// The assignment's own due date, as the worksheet writes it. The commonest date is not always that
/// one, since most of a class may have been given longer. So a row that agrees with judge.yaml
/// decides, unless most rows have an earlier date.
std::string usual_due(const std::vector<WorksheetRow>& rows, const course::Deadline& deadline) {
  const std::vector<std::string> dues = transformed(rows, &WorksheetRow::due);
  const std::vector<std::string> most = commonest_dues(rows);
  if (most.empty()) return {};
  const bool are_most_earlier =
      most.size() == 1 && read_site_date(most[0], deadline) < deadline.due;
  for (const std::string& text : std::set(dues.begin(), dues.end())) {
    const auto due = read_site_date(text, deadline);
    if (due && is_same_due(*due, deadline.due) && !are_most_earlier) return text;
  }
  return most.front();
}

Doubt missing_work_doubt(const WorksheetRow& row) {
  return {.cause = "Moodle has work that the download lacks",
          .reason = fmt::format("has {} in the worksheet, but nothing to judge in the download",
                                row.status.text.empty() ? "a time of handing in"
                                                        : "the status '" + row.status.text + "'"),
          .remedy = "Download the submissions again, and look at theirs in Moodle.",
          .override_keys = engine::manual_score};
}

bool shows_work(const WorksheetRow& row) {
  return row.status.kind == StatusKind::unknown ? !row.time.empty()
                                                : row.status.kind != StatusKind::nothing;
}

}  // namespace

/// Compares one student's row of the worksheet with what judge found.
class TermRules::Auditor {
 public:
  Auditor(const TermRules& rules, size_t place, const Student& student)
      : rules_(rules), place_(place), record_(rules.records_.at(place)), row_(record_.row) {
    for (size_t problem = 0; problem < student.candidates.size(); ++problem) {
      if (student.candidates[problem].empty() || rules.deadline(problem) == nullptr) continue;
      // Prefer a problem whose times no override sets, since only that can be compared.
      if (hand_in_ == nullptr || has_own_times()) {
        problem_ = problem;
        hand_in_ = &student.candidates[problem].back();
      }
    }
  }

  /// Whether the mark would differ if the worksheet's due date were that of judge.yaml.
  bool depends_on_the_clock() const {
    if (hand_in_ == nullptr || has_own_times()) return false;
    const std::optional<course::Instant> time = handed_in();
    if (!time) return false;
    if (rules_.moved_dues_.contains(problem_)) {
      return deadline().due == rules_.moved_dues_.at(problem_) &&
             rules_.deadline(problem_)->days_late(*time) != hand_in_->days_late;
    }
    if (!rules_.due_shifts_.contains(problem_)) return false;
    const auto shift =
        record_.dues.contains(problem_) ? std::chrono::seconds() : rules_.due_shifts_.at(problem_);
    return contradicts_lateness() || deadline().days_late(*time - shift) != hand_in_->days_late;
  }

  /// The doubt about a student who has work, if any. `usual` has the commonest statuses of such
  /// students.
  std::optional<Doubt> doubt(const std::vector<std::string>& usual) const {
    const StatusKind kind = row_.status.kind;
    const Override* more = hand_in_ != nullptr ? rules_.extension(place_, problem_) : nullptr;
    if (more != nullptr && is_cut_short_by(*more)) {
      return Doubt{.cause = "An extension for the term hides a longer one in Moodle",
                   .reason = fmt::format("is late by line {} of {}, which wins over the worksheet",
                                         more->where.line, more->where.file),
                   .override_keys = "extension: " + shown(record_.dues.at(problem_).due)};
    }
    const bool is_unfinished = kind == StatusKind::draft || kind == StatusKind::reopened;
    if (is_unfinished && given_time() == nullptr) {
      return about_status("Work was not submitted for grading in Moodle",
                          "and its files were marked all the same",
                          hand_in_ != nullptr ? "A time of handing in accepts the work, and a "
                                                "score of 0 refuses it."
                                              : "");
    }
    if (given_time() != nullptr && more == nullptr && is_later_in_moodle()) {
      return Doubt{.cause = "An override's time is earlier than Moodle's",
                   .reason = fmt::format(
                       "has the status '{}', but line {} of {} gives an earlier time, which counts",
                       row_.status.text, given_time()->where.line, given_time()->where.file),
                   .remedy =
                       "If that line was for an earlier draft, remove it. To accept the late work, "
                       "give 'extension' in its place."};
    }
    if (has_own_times()) return std::nullopt;
    if (row_.status.text.empty() && hand_in_ != nullptr && hand_in_->days_late > 0) {
      return Doubt{.cause = "The worksheet has no status, which is where extensions stand",
                   .reason = "was marked as " + hand_in_->lateness,
                   .remedy = "Give the worksheet with its column 'Status'.",
                   .override_keys = "extension: DATE"};
    }
    if (kind == StatusKind::nothing) {
      return about_status("The download has work that the worksheet lacks",
                          "but the download has work, which was marked as if it were on time",
                          "Download the worksheet again.");
    }
    if (hand_in_ != nullptr && !record_.unread_due.empty()) {
      return Doubt{.cause = "A date in the worksheet cannot be read",
                   .reason = fmt::format("has a deadline of their own in Moodle, '{}', which was "
                                         "not applied",
                                         record_.unread_due),
                   .override_keys = "extension: DATE",
                   .may_change_mark = hand_in_->days_late > 0 || hand_in_->time_fault};
    }
    if (kind == StatusKind::unknown && !row_.status.text.empty() &&
        usual != std::vector{row_.status.text}) {
      const bool is_extended = hand_in_ != nullptr && !row_.status.extension.empty();
      return about_status(
          "A status in the worksheet is unlike the rest",
          is_extended ? "whose date was taken for an extension" : "which judge cannot read",
          "Look whether it means a draft or an extension. judge reads the "
          "worksheet that Moodle gives while its language is English.");
    }
    return doubt_lateness();
  }

 private:
  std::optional<Doubt> doubt_lateness() const {
    const auto& lateness = row_.status.lateness;
    if (hand_in_ == nullptr && lateness && lateness->most.count() > 0) {
      return Doubt{.cause = late_without_deadline,
                   .reason = fmt::format("has the status '{}', but judge.yaml sets no deadline",
                                         row_.status.text),
                   .remedy = deadline_remedy,
                   .override_keys = engine::manual_score};
    }
    // A due date that differs from judge.yaml's is reported once for the whole class, and not here.
    if (!contradicts_lateness() || rules_.due_shifts_.contains(problem_)) return std::nullopt;
    const course::Deadline own = deadline();
    Doubt doubt = about_status(
        "Moodle and judge disagree on how late work is",
        "but was marked as " +
            (hand_in_->days_late > 0 ? hand_in_->lateness : "on time (due " + shown(own.due) + ")"),
        std::string("Compare 'due' in judge.yaml with Moodle's. ") + other_clock_remedy);
    doubt.override_keys = is_later_in_moodle() ? "handed_in: TIME" : "extension: DATE";
    doubt.may_change_mark = own.has_penalty();
    return doubt;
  }

  bool contradicts_lateness() const {
    const auto& lateness = row_.status.lateness;
    if (hand_in_ == nullptr || hand_in_->time_fault || !lateness) return false;
    // Where there is an extension, the status names that and says nothing of lateness.
    if (!row_.status.extension.empty() && lateness->most.count() == 0) return false;
    const course::Deadline own = deadline();
    return is_later_in_moodle() || hand_in_->days_late > own.days_late(own.due + lateness->most);
  }

  bool is_later_in_moodle() const {
    const auto& lateness = row_.status.lateness;
    if (hand_in_ == nullptr || !lateness) return false;
    const course::Deadline own = deadline();
    return hand_in_->days_late < own.days_late(own.due + lateness->least);
  }

  /// Whether an extension for the whole term makes the work late although Moodle grants a longer
  /// one. The teacher may not have thought of this assignment when writing it.
  bool is_cut_short_by(const Override& entry) const {
    return entry.assignment.empty() && entry.problem.empty() &&
           rules_.course_.assignments.size() > 1 && hand_in_->days_late > 0 &&
           record_.dues.contains(problem_) && record_.dues.at(problem_).due > deadline().due;
  }

  /// A doubt about the row's status, with the override that would accept the work as it was marked.
  Doubt about_status(std::string cause, const std::string& rest, std::string remedy) const {
    const bool is_sure = hand_in_ != nullptr && !rules_.due_shifts_.contains(problem_);
    const std::optional<course::Instant> time = is_sure ? handed_in() : std::nullopt;
    return {.cause = std::move(cause),
            .reason = fmt::format("has the status '{}', {}", row_.status.text, rest),
            .remedy = std::move(remedy),
            .override_keys = hand_in_ == nullptr ? engine::manual_score
                                                 : "handed_in: " + (time ? shown(*time) : "TIME")};
  }

  std::optional<course::Instant> handed_in() const {
    HandIn copy = *hand_in_;
    return rules_.hand_in_time(place_, problem_, copy);
  }
  const Override* given_time() const { return rules_.given_time(place_, problem_); }
  bool has_own_times() const {
    return given_time() != nullptr || rules_.extension(place_, problem_) != nullptr;
  }
  course::Deadline deadline() const { return rules_.own_deadline(place_, problem_); }
  std::string shown(course::Instant time) const { return deadline().zone.show(time); }

  const TermRules& rules_;
  size_t place_;
  const SiteRecord& record_;
  const WorksheetRow& row_;
  /// Null if none of the student's work has a deadline.
  const HandIn* hand_in_ = nullptr;
  size_t problem_ = 0;
};

void TermRules::add_worksheet(const Roster& roster, const Pairing& pairing) {
  const std::vector<WorksheetRow> rows = read_worksheet(roster);
  std::vector<SiteRecord> records =
      transformed(rows, [](const WorksheetRow& row) { return SiteRecord{row}; });
  for (size_t problem = 0; problem < problems_.size(); ++problem) {
    if (deadline(problem) != nullptr) add_site_dues(roster, rows, problem, records);
  }
  for (size_t index = 0; index < rows.size(); ++index) {
    if (const std::optional<size_t> place = pairing.students[index]) {
      if (!records_.contains(*place) || !rows[index].time.empty())
        records_[*place] = records[index];
    } else if (shows_work(rows[index]) && !pairing.in_doubt.contains(index) &&
               !pairing.repeats.contains(index)) {
      const Person& person = roster.people[index];
      Doubt& doubt = doubts_.emplace_back(missing_work_doubt(rows[index]));
      doubt.path = person.label();
      doubt.students = {person.email.empty() ? person.lms_id : person.email};
    }
  }
}

void TermRules::add_site_dues(const Roster& roster, const std::vector<WorksheetRow>& rows,
                              std::size_t problem, std::vector<SiteRecord>& records) {
  const course::Deadline& common = *deadline(problem);
  const std::string usual = usual_due(rows, common);
  const std::optional<course::Instant> usual_time = read_site_date(usual, common);
  const bool differs = usual_time && !is_same_due(*usual_time, common.due);
  const std::vector<std::string> most = commonest_dues(rows);
  if (differs) {
    if (!common.site_zone) due_shifts_[problem] = *usual_time - common.due;
    doubt_common_due(roster, problem, usual, "", other_clock_remedy);
  } else if (!most.empty() && !contains(most, usual)) {
    // The deadline may have been moved for everyone but those who had a date of their own.
    if (const std::optional<course::Instant> moved = read_site_date(most.front(), common)) {
      moved_dues_[problem] = *moved;
      doubt_common_due(roster, problem, most.front(),
                       ". Some rows have that too, so each student's own row counts",
                       "If the deadline was moved, give the new one as 'due' in judge.yaml.");
    }
  }
  for (SiteRecord& record : records) {
    course::Instant due = common.due;
    const auto take = [&](const std::string& text, bool may_be_earlier, const char* reason) {
      const std::optional<course::Instant> date = read_site_date(text, common);
      if (!date) record.unread_due = text;
      if (!date || is_same_due(*date, due) || (*date < due && !may_be_earlier)) return;
      due = *date;
      record.dues[problem] = {due, reason};
    };
    const WorksheetRow& row = record.row;
    if (!row.due.empty() && row.due != usual) take(row.due, !differs, "own due date in Moodle");
    if (!row.status.extension.empty()) {
      take(row.status.extension, false, "extension granted in Moodle");
    }
  }
}

void TermRules::doubt_common_due(const Roster& roster, std::size_t problem,
                                 const std::string& written, const std::string& outcome,
                                 const std::string& remedy) {
  const course::Deadline& common = *deadline(problem);
  const std::string reason = fmt::format(
      "has the due date '{}', which was read as a time in {}, but judge.yaml has {} in {}{}",
      written, common.site_clock().name(), common.zone.show(common.due), common.zone.name(),
      outcome);
  const std::string warning =
      fmt::format("{} {}{}.", roster.sheet.file, reason, outcome.empty() ? ", which counts" : "");
  if (!common.site_zone) {
    due_doubt_ = Doubt{
        .cause = "The worksheet's due date differs from judge.yaml's",
        .path = roster.sheet.file,
        .reason = reason,
        .remedy = fmt::format("{} If the two dates are meant to differ, write 'site_timezone: {}'.",
                              remedy, common.zone.name())};
  } else if (!contains(warnings_, warning)) {
    warnings_.push_back(warning);
  }
}

void TermRules::audit_worksheet(Class& students) const {
  // The work was not handed in to Moodle, which therefore knows nothing of it.
  if (students.layout == Layout::server) return;
  std::set<std::string> doubted;
  for (const Doubt& doubt : students.doubts) {
    if (doubt.may_change_mark) doubted.insert(doubt.students.begin(), doubt.students.end());
  }
  std::vector<std::string> statuses;
  for (const auto& [place, record] : records_) {
    if (students.students[place].has_handed_in()) statuses.push_back(record.row.status.text);
  }
  const std::vector<std::string> usual = commonest(statuses);
  std::optional<Doubt> about_clock = due_doubt_;
  for (const auto& [place, record] : records_) {
    const Student& student = students.students[place];
    std::optional<Doubt> doubt;
    if (student.has_handed_in()) {
      const Auditor auditor(*this, place, student);
      doubt = auditor.doubt(usual);
      if (about_clock && auditor.depends_on_the_clock() && !sets_mark(place, "")) {
        about_clock->students.push_back(student.id);
      }
    } else if (shows_work(record.row) &&
               (student.is_absent || (!doubted.contains(student.id) && !is_partial()))) {
      doubt = missing_work_doubt(record.row);
    }
    if (!doubt) continue;
    doubt->path = student.label();
    doubt->students = {student.id};
    students.doubts.push_back(std::move(*doubt));
  }
  if (!about_clock) return;
  about_clock->may_change_mark = !about_clock->students.empty();
  students.doubts.push_back(std::move(*about_clock));
}

}  // namespace judge::classroom
