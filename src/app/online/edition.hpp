#pragma once

/// The course as the server has last read it: judge.yaml, the problems, the roster and the
/// overrides. An edition never changes, so a request that holds one sees a single state of them
/// all.

#include <list>
#include <map>
#include <memory>

#include "app/online/accounts.hpp"
#include "app/online/served_problem.hpp"
#include "classroom/marks/rules.hpp"
#include "classroom/student_view.hpp"

namespace judge::app {

/// An assignment as the server offers it. A course without assignments has one nameless offer of
/// all its problems.
struct Offer {
  Offer(const Course& course, course::Assignment given, std::vector<CourseProblem> problems)
      : assignment(std::move(given)),
        entries(std::move(problems)),
        rules(course, assignment.name, entries) {}
  Offer(const Offer&) = delete;
  Offer& operator=(const Offer&) = delete;

  course::Assignment assignment;
  std::vector<CourseProblem> entries;
  /// For the edition's students, by their places.
  classroom::TermRules rules;
};

/// One person's times for one problem, with their extension.
struct Window {
  course::Opening opening;
  std::optional<course::Deadline> deadline;

  bool has_opened(course::Instant now) const { return !opening.opens || now >= *opening.opens; }
  bool has_closed(course::Instant now) const { return opening.closes && now > *opening.closes; }
  bool is_past_deadline(course::Instant now) const {
    return deadline && deadline->days_late(now) > 0;
  }
  classroom::Disclosure disclosure(course::Instant now) const;
};

/// A problem in one assignment.
struct Slot {
  const Offer* offer = nullptr;
  /// Among the offer's entries.
  std::size_t place = 0;

  const CourseProblem& entry() const { return offer->entries[place]; }
};

using ServedProblems = std::map<std::string, std::shared_ptr<const ServedProblem>>;

/// Opens the problems that are in an assignment, or all of them if the course has no assignments.
ServedProblems serve_problems(Workspace& workspace, const OnStep& on_step);

class Edition {
 public:
  /// Throws if the overrides do not fit the students.
  Edition(std::shared_ptr<Workspace> read, ServedProblems served,
          std::vector<classroom::Override> decided, std::vector<Account> accounts);

  const Course& course() const { return workspace->course(); }
  /// Empty for staff.
  std::optional<std::size_t> place_of(const Account& account) const;
  /// For staff the window is always open and has no deadline, so that they can try everything out.
  Window window(const Account& account, Slot slot) const;
  /// Finds the problem among the assignments that have opened for this person. It takes the named
  /// assignment, or else the first whose deadline has not passed, or else the last.
  std::optional<Slot> find(const Account& account, const std::string& problem,
                           const std::string& assignment, course::Instant now) const;
  /// Empty if the problem is no longer served.
  std::optional<Slot> slot_of(const classroom::Attempt& attempt) const;
  /// Whether the attempt was judged before its problem changed. A broken package outdates nothing,
  /// since a slip in it would otherwise wipe out the marks.
  bool is_outdated(const classroom::Attempt& attempt) const;

  const std::shared_ptr<Workspace> workspace;
  const ServedProblems problems;
  const std::vector<classroom::Override> overrides;
  /// The students on the roster, sorted by name.
  std::vector<Account> students;
  std::list<Offer> offers;

 private:
  std::vector<Slot> slots_of(const std::string& problem) const;

  std::map<std::int64_t, std::size_t> places_;
};

}  // namespace judge::app
