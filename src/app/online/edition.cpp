#include "app/online/edition.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "classroom/records/served_class.hpp"
#include "classroom/roster/names.hpp"

namespace judge::app {
namespace {

std::vector<course::Assignment> served_assignments(const Workspace& workspace) {
  const Course& course = workspace.course();
  if (!course.assignments.empty()) return course.assignments;
  return {{.problems = ids_of(workspace.choose_problems("", {}))}};
}

}  // namespace

classroom::Disclosure Window::disclosure(course::Instant now) const {
  const bool is_too_late =
      deadline && deadline->max_days && deadline->days_late(now) > deadline->max_days;
  return {is_past_deadline(now) ? course::Feedback::full : opening.feedback,
          !has_closed(now) && !is_too_late};
}

ServedProblems serve_problems(Workspace& workspace, const OnStep& on_step) {
  ServedProblems problems;
  for (const course::Assignment& assignment : served_assignments(workspace)) {
    for (const std::string& id : assignment.problems) {
      if (problems.contains(id)) continue;
      problems[id] = std::make_shared<ServedProblem>(
          serve_problem(workspace, workspace.find_problem(id), on_step));
    }
  }
  return problems;
}

Edition::Edition(std::shared_ptr<Workspace> read, ServedProblems served,
                 std::vector<classroom::Override> decided, std::vector<Account> accounts)
    : workspace(std::move(read)),
      problems(std::move(served)),
      overrides(std::move(decided)),
      students(std::move(accounts)) {
  std::erase_if(students, [](const Account& each) { return each.is_staff || !each.is_active; });
  classroom::sort_by_name(students);
  for (const Account& student : students) places_.emplace(student.number, places_.size());

  classroom::Class people = classroom::served_class({}, students, {}, course(), {}, "");
  const classroom::Enrolment enrolment(people, 0);
  for (const course::Assignment& assignment : served_assignments(*workspace)) {
    const auto entry_of = [&](const std::string& id) { return problems.at(id)->entry; };
    Offer& offer =
        offers.emplace_back(course(), assignment, transformed(assignment.problems, entry_of));
    for (const classroom::Override& entry : overrides)
      offer.rules.add_override(entry, enrolment, people);
  }
}

std::optional<std::size_t> Edition::place_of(const Account& account) const {
  const auto found = places_.find(account.number);
  return found == places_.end() ? std::nullopt : std::optional(found->second);
}

Window Edition::window(const Account& account, Slot slot) const {
  const course::Assignment& assignment = slot.offer->assignment;
  if (account.is_staff) return {{.zone = assignment.opening.zone}};
  Window window{assignment.opening, assignment.deadline};
  const std::optional<size_t> place = place_of(account);
  if (!place || !assignment.deadline) return window;
  const course::Deadline own = slot.offer->rules.own_deadline(*place, slot.place);
  if (window.opening.closes) *window.opening.closes += own.due - assignment.deadline->due;
  window.deadline = own;
  return window;
}

std::vector<Slot> Edition::slots_of(const std::string& problem) const {
  std::vector<Slot> slots;
  for (const Offer& offer : offers) {
    const auto entry = std::ranges::find(offer.entries, problem, &CourseProblem::id);
    if (entry != offer.entries.end())
      slots.push_back({&offer, static_cast<size_t>(entry - offer.entries.begin())});
  }
  return slots;
}

std::optional<Slot> Edition::find(const Account& account, const std::string& problem,
                                  const std::string& assignment, course::Instant now) const {
  std::optional<Slot> found;
  for (const Slot slot : slots_of(problem)) {
    const Window own = window(account, slot);
    if (!own.has_opened(now) || (!assignment.empty() && slot.offer->assignment.name != assignment))
      continue;
    found = slot;
    if (!own.is_past_deadline(now)) break;
  }
  return found;
}

std::optional<Slot> Edition::slot_of(const classroom::Attempt& attempt) const {
  for (const Slot slot : slots_of(attempt.problem)) {
    if (classroom::is_for(attempt, slot.offer->assignment.name, course())) return slot;
  }
  return std::nullopt;
}

bool Edition::is_outdated(const classroom::Attempt& attempt) const {
  const auto served = problems.find(attempt.problem);
  return attempt.outcome && served != problems.end() && served->second->fault.empty() &&
         attempt.outcome->basis != served->second->basis;
}

}  // namespace judge::app
