#include "classroom/marks/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/match/file_choice.hpp"

namespace judge::classroom {
namespace {

bool contradict(const Override& left, const Override& right) {
  const auto sets_mark = [](const Override& entry) { return entry.score || entry.excused; };
  return left.assignment == right.assignment && left.problem == right.problem &&
         ((left.extension && right.extension) || (left.handed_in && right.handed_in) ||
          (left.file && right.file) || (left.in_full && right.in_full) ||
          (sets_mark(left) && sets_mark(right)));
}

/// "line 3", or "ann.csv:3" for a line of another file.
std::string as_seen_from(const Location& other, const Location& here) {
  return other.file == here.file ? fmt::format("line {}", other.line)
                                 : to_string(Location{other.file, other.line});
}

/// Notices the same adjustment twice, as when an assistant starts from a colleague's sheet.
std::optional<Doubt> repeat_doubt(const Override& earlier, const Override& entry,
                                  const Student& student) {
  if (!entry.adjust || entry.adjust != earlier.adjust || entry.reason != earlier.reason ||
      entry.problem != earlier.problem) {
    return std::nullopt;
  }
  return Doubt{.cause = "The same adjustment is given twice",
               .path = entry.place(),
               .reason = fmt::format("adjusts by {:+} for the same reason as {}, and both count",
                                     *entry.adjust, as_seen_from(earlier.where, entry.where)),
               .remedy = "Remove one of them, or give each its own reason.",
               .students = {student.id},
               .problem = entry.problem};
}

/// Finds the students whom the entry names. If a sheet has a name beside the id, the name tells
/// apart two students with one number. It also exposes a sheet from another download, since Moodle
/// numbers its participants anew for each assignment.
std::vector<size_t> students_meant(const Override& entry, const Enrolment& enrolment,
                                   const Class& students) {
  const std::vector<size_t> by_id = enrolment.find(entry.student);
  const std::vector<size_t> by_name =
      entry.name.empty() ? std::vector<size_t>() : enrolment.find(entry.name);
  std::vector<size_t> both = by_id;
  if (by_id.empty() || by_name.empty()) return both;
  std::erase_if(both, [&](size_t place) { return !contains(by_name, place); });
  if (!both.empty()) return both;
  throw Error(entry.where,
              fmt::format("'{}' is {}, but this row's name is '{}'", printable_line(entry.student),
                          printable_line(students.students[by_id.front()].name),
                          printable_line(entry.name)),
              "Correct the row, or start from the sheet that this download's grading wrote.");
}

/// The members of a group share their files, and so one choice.
void add_file_choice(const FileChoice& choice, std::vector<FileChoice>& choices) {
  const auto same = std::ranges::find_if(choices, [&](const FileChoice& other) {
    return other.student == choice.student && other.problem == choice.problem;
  });
  if (same == choices.end()) return choices.push_back(choice);
  if (same->path == choice.path) return;
  throw Error(choice.where,
              as_seen_from(same->where, choice.where) +
                  " chooses another file for a member of the same group",
              "A group has one program for each problem, so keep one of the two entries.");
}

Doubt group_override_doubt(const Override& entry, const std::vector<size_t>& members,
                           const Class& students) {
  const std::vector<std::string> ids =
      transformed(members, [&](size_t place) { return students.students[place].id; });
  return {.cause = "An override names a group",
          .path = entry.place(),
          .reason = fmt::format("this override was not applied: '{}' is the group of {}",
                                entry.student, join(ids, ", ")),
          .remedy = "Each member has a mark of their own, so give each an entry in its place.",
          .students = ids};
}

}  // namespace

TermRules::TermRules(const Course& course, const std::string& assignment,
                     const std::vector<CourseProblem>& problems)
    : course_(course), problems_(problems) {
  for (const CourseProblem& problem : problems) {
    std::vector<const course::Assignment*> holders;
    for (const course::Assignment& each : course.assignments) {
      if ((assignment.empty() || each.name == assignment) && contains(each.problems, problem.id)) {
        holders.push_back(&each);
      }
    }
    assignments_.push_back(holders.size() == 1 ? holders.front() : nullptr);
    if (holders.size() > 1 && std::ranges::any_of(holders, &course::Assignment::grades_commits)) {
      throw Error(fmt::format("{} is in {} assignments, so it is not clear which commit counts",
                              problem.id, holders.size()),
                  "Choose one with --assignment.");
    }
    const auto is_dated = [](const course::Assignment* each) { return each->deadline.has_value(); };
    if (holders.size() > 1 && std::ranges::any_of(holders, is_dated)) {
      warnings_.push_back(
          fmt::format("No deadline was applied to {}, which is in {} assignments. Choose one with "
                      "--assignment.",
                      problem.id, holders.size()));
    }
  }
}

TermRules TermRules::for_one(std::optional<std::size_t> student) const {
  TermRules own(course_, assignment() != nullptr ? assignment()->name : "", problems_);
  if (student && overrides_.contains(*student)) own.overrides_[0] = overrides_.at(*student);
  return own;
}

const course::Assignment* TermRules::assignment() const {
  const bool is_one =
      std::ranges::count(assignments_, assignments_.front()) == std::ssize(problems_);
  return is_one ? assignments_.front() : nullptr;
}

bool TermRules::is_partial() const {
  return assignment() != nullptr && assignment()->problems.size() > problems_.size();
}

const course::Deadline* TermRules::deadline(std::size_t problem) const {
  const course::Assignment* holder = assignments_[problem];
  return holder != nullptr && holder->deadline ? &*holder->deadline : nullptr;
}

bool TermRules::concerns(const Override& entry, std::size_t problem) const {
  const std::string& id = problems_[problem].id;
  if (!entry.problem.empty() && entry.problem != id) return false;
  if (entry.assignment.empty()) return true;
  if (assignments_[problem] != nullptr) return assignments_[problem]->name == entry.assignment;
  return contains(course::find_assignment(course_, entry.assignment).problems, id);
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
    const course::Deadline& dated = *deadline(problem);
    if (entry.extension && extended_due(*entry.extension, dated) < dated.due) {
      entry.extension->fail(
          "this extension ends before the deadline, " + dated.zone.show(dated.due),
          "Give a later date, or a length such as '2 days'.");
    }
  }
  if ((entry.score || entry.adjust) && entry.problem.empty()) {
    const size_t meant = entry.assignment.empty()
                             ? course_.problems.size()
                             : course::find_assignment(course_, entry.assignment).problems.size();
    if (!is_for_total(entry) || problems_.size() < meant) {
      return fmt::format("its {} total for other problems than those graded now",
                         entry.score ? "score is a" : "adjustment is to the");
    }
  }
  const bool needs_date = !entry.score && !entry.excused && !entry.adjust &&
                          entry.comment.empty() && (entry.extension || entry.handed_in);
  return needs_date && !is_dated ? "judge.yaml gives this work no deadline" : "";
}

void TermRules::add_override(const Override& entry, const Enrolment& enrolment,
                             const Class& students) {
  if (!concerns(entry)) return;
  const std::vector<size_t> found = students_meant(entry, enrolment, students);
  std::vector<std::string> ids;
  ids.reserve(found.size());
  for (const size_t place : found) ids.push_back(students.students[place].label());
  if (found.size() > 1) {
    throw Error(
        entry.where,
        fmt::format("'{}' could be {}", entry.student, count_of(found.size(), "student")),
        fmt::format("Write an address, a name or an id that only one of them has. They are: {}.",
                    join(ids, ", ")));
  }
  std::string fault = fault_of(entry);
  if (found.empty()) {
    if (const std::vector<size_t> members = enrolment.members_of(entry.student); !members.empty()) {
      doubts_.push_back(group_override_doubt(entry, members, students));
      return;
    }
    for (const Student& student : students.students) ids.push_back(student.id);
    const std::string hint = did_you_mean(entry.student, ids);
    fault = fmt::format("no student is '{}'. {}", entry.student,
                        !hint.empty() ? hint : "--roster adds those who handed in nothing");
  }
  if (!fault.empty()) {
    doubts_.push_back({.cause = override_not_applied,
                       .path = entry.place(),
                       .reason = "this override was not applied: " + fault,
                       .remedy = "Correct the entry, or remove it."});
    if (!found.empty()) doubts_.back().students = {students.students[found.front()].id};
    return;
  }
  for (const Override& earlier : overrides_[found.front()]) {
    if (const auto doubt = repeat_doubt(earlier, entry, students.students[found.front()]))
      doubts_.push_back(*doubt);
    if (!contradict(earlier, entry)) continue;
    throw Error(entry.where,
                fmt::format("{} already decides this for '{}'",
                            as_seen_from(earlier.where, entry.where), entry.student),
                "Keep one of the two entries.");
  }
  overrides_[found.front()].push_back(entry);
  if (!entry.warning.empty()) warnings_.push_back(entry.warning);
  doubt_shared_problem(entry, students.students[found.front()]);
}

void TermRules::doubt_shared_problem(const Override& entry, const Student& student) {
  std::vector<std::string> holders;
  for (const course::Assignment& each : course_.assignments) {
    if (contains(each.problems, entry.problem)) holders.push_back(each.name);
  }
  if (!entry.assignment.empty() || holders.size() < 2) return;
  doubts_.push_back({.cause = "An override applies to several assignments",
                     .path = entry.place(),
                     .reason = fmt::format("this override applies to {} in each of {}",
                                           entry.problem, join(holders, ", ")),
                     .remedy = "Add 'assignment:' to the entry, and repeat it for any other "
                               "assignment that it is meant for.",
                     .students = {student.id},
                     .problem = entry.problem});
}

std::vector<FileChoice> TermRules::file_choices(const Class& students) const {
  std::vector<FileChoice> choices;
  for (const auto& [place, entries] : overrides_) {
    const Student& student = students.students[place];
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      const Override* entry =
          narrowest(place, problem, [](const Override& each) { return each.file.has_value(); });
      if (entry == nullptr || !entry->file) continue;
      const Yaml& file = *entry->file;
      if (student.is_absent) {
        file.fail(fmt::format("the download has no file of {}", printable_line(student.label())),
                  "Download the submissions again, or remove 'file'.");
      }
      add_file_choice({student.download_id, problem, file.text(), file.where()}, choices);
    }
  }
  return choices;
}

bool TermRules::is_judged_in_full(std::size_t student, std::size_t problem) const {
  const Override* entry =
      narrowest(student, problem, [](const Override& each) { return each.in_full.has_value(); });
  return entry != nullptr && entry->in_full == true;
}

void TermRules::mark_those_judged_in_full(Class& students) const {
  for (const auto& [place, entries] : overrides_) {
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      for (HandIn& hand_in : students.students[place].candidates[problem]) {
        hand_in.is_judged_in_full = is_judged_in_full(place, problem);
      }
    }
  }
}

bool TermRules::sets_mark(std::size_t student, const std::string& problem) const {
  const auto is_a_mark = [](const Override& entry) { return entry.score || entry.excused; };
  for (size_t each = 0; each < problems_.size(); ++each) {
    const bool is_meant = problem.empty() || problems_[each].id == problem;
    if (is_meant && narrowest(student, each, is_a_mark) == nullptr) return false;
  }
  return true;
}

void TermRules::drop_settled(std::vector<Doubt>& doubts, const Class& students) const {
  std::map<std::string, size_t> places;
  for (const auto& [place, entries] : overrides_) places[students.students[place].id] = place;
  const auto is_settled = [&](const Doubt& doubt, const std::string& id) {
    if (doubt.override_keys.empty() || !places.contains(id)) return false;
    const size_t place = places.at(id);
    if (!leaves_problem_open(doubt)) return sets_mark(place, doubt.problem);
    // This doubt does not know its problem. A mark set for any problem settles it, unless some
    // other problem is left with neither work nor a mark.
    bool has_a_mark = false;
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      const bool is_set = sets_mark(place, problems_[problem].id);
      if (!is_set && students.students[place].candidates[problem].empty()) return false;
      has_a_mark = has_a_mark || is_set;
    }
    return has_a_mark;
  };
  std::vector<Doubt> open;
  for (Doubt& doubt : doubts) {
    const size_t settled =
        std::erase_if(doubt.students, [&](const std::string& id) { return is_settled(doubt, id); });
    if (settled == 0 || !doubt.students.empty()) open.push_back(std::move(doubt));
  }
  doubts = std::move(open);
}

}  // namespace judge::classroom
