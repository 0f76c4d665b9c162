// Which commits of a student's repository count, under that student's own deadline.

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "classroom/marks/rules.hpp"

namespace judge::classroom {
namespace {

void doubt_history(const Student& student, Doubt doubt, Class& students) {
  doubt.path = student.history.path.empty() ? student.label() : student.history.path;
  doubt.students = {student.id};
  students.doubts.push_back(std::move(doubt));
}

void list_left_out(const std::vector<Commit>& commits, const course::Deadline& deadline,
                   Student& student, Class& students) {
  for (size_t place = 0; place < std::min(commits.size(), most_late_commits); ++place) {
    const size_t more = place + 1 == most_late_commits ? commits.size() - most_late_commits : 0;
    leave_commit_out(
        commits[place].id,
        fmt::format("dated {}, after the deadline of {}{}", deadline.zone.show(commits[place].time),
                    deadline.zone.show(deadline.due),
                    more > 0 ? fmt::format(", as are {} before it", more) : ""),
        student.history, student.unjudged, students.unmatched);
  }
}

void doubt_choice(const CommitChoice& choice, const course::Deadline& deadline, bool lacks_work,
                  const Student& student, Class& students) {
  const std::string due = deadline.zone.show(deadline.due);
  if (!choice.on_time && student.history.is_cut) {
    doubt_history(
        student,
        {.cause = "A repository lacks its older commits",
         .reason = "has no commit before " + due + ", but its history is cut short",
         .remedy = "Run 'git fetch --unshallow' in it, or clone it again without --depth."},
        students);
  } else if (lacks_work && !choice.left_out.empty()) {
    doubt_history(
        student,
        {.cause = committed_too_late,
         .reason = fmt::format("lacks a problem at {}, and later commits do not count", due),
         .override_keys = "extension: DATE"},
        students);
  }
  if (!choice.has_false_date || !choice.on_time) return;
  doubt_history(
      student,
      {.cause = "A commit's date cannot be true",
       .reason = fmt::format("commit {} counts as on time, but rests on one that is dated "
                             "after {}",
                             choice.on_time->short_id(), due),
       .remedy = "See on the repository's host when it was pushed.",
       .override_keys = "handed_in: TIME"},
      students);
}

}  // namespace

bool TermRules::grades_commits(std::size_t problem) const {
  return assignments_[problem] != nullptr && assignments_[problem]->grades_commits;
}

bool TermRules::grades_commits() const {
  return std::ranges::any_of(assignments_, [](const course::Assignment* each) {
    return each != nullptr && each->grades_commits;
  });
}

CommitChoice TermRules::commit_choice(const History& history, std::size_t student,
                                      std::size_t problem) const {
  // With `handed_in`, the teacher has given the time of the repository as it is, so HEAD counts.
  if (given_time(student, problem) != nullptr && !history.commits.empty())
    return {.on_time = history.commits.front()};
  return choose_by_deadline(history, own_deadline(student, problem));
}

WantedCommits TermRules::wanted_commits(const Class& students) const {
  WantedCommits wanted;
  for (size_t place = 0; place < students.students.size(); ++place) {
    const Student& student = students.students[place];
    if (student.history.path.empty()) continue;
    std::set<std::string>& ids = wanted[student.download_id];
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      if (!grades_commits(problem)) {
        ids.insert("");
        continue;
      }
      for (const Commit& commit : commit_choice(student.history, place, problem).judged())
        ids.insert(commit.id);
    }
  }
  return wanted;
}

void TermRules::choose_commits(Class& students) const {
  for (size_t place = 0; place < students.students.size(); ++place) {
    Student& student = students.students[place];
    const History& history = student.history;
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      std::vector<HandIn>& candidates = student.candidates[problem];
      if (!grades_commits(problem)) {
        std::erase_if(candidates, [](const HandIn& each) { return !each.commit.empty(); });
      } else if (!history.path.empty()) {
        keep_chosen_commits(place, problem, students);
      } else if (!candidates.empty() && candidates.back().time_fault) {
        doubt_history(student,
                      {.cause = "A student has no repository",
                       .reason = "the files were judged as they are, and as if they were on time",
                       .remedy = "Repositories are read only in a folder, so unpack any archive.",
                       .override_keys = "handed_in: TIME"},
                      students);
      }
    }
    for (const auto& [commit, reason] : history.unreadable) {
      student.unjudged.push_back({commit, "was not read, since the repository " + reason});
      doubt_history(student,
                    {.cause = "A late commit could not be read",
                     .reason = fmt::format("{}, so {} was not judged", reason, commit),
                     .override_keys = engine::manual_score},
                    students);
    }
    if (history.refusal.empty()) continue;
    student.unjudged.push_back({"the repository", history.refusal});
    doubt_history(student,
                  {.cause = "A repository was refused",
                   .reason = history.refusal + ", so nothing in it was judged",
                   .remedy = "Clone it again, as a repository of its own.",
                   .override_keys = engine::manual_score},
                  students);
  }
  drop_repeated_remarks(students.unmatched);
  drop_settled(students.doubts, students);
}

void TermRules::keep_chosen_commits(std::size_t place, std::size_t problem, Class& students) const {
  Student& student = students.students[place];
  const CommitChoice choice = commit_choice(student.history, place, problem);
  const std::vector<Commit> judged = choice.judged();
  const course::Deadline due = own_deadline(place, problem);
  std::vector<HandIn> kept;
  for (HandIn& hand_in : student.candidates[problem]) {
    const auto commit = std::ranges::find(judged, hand_in.commit, &Commit::id);
    if (commit == judged.end()) continue;
    const bool is_last = choice.on_time && commit->id == choice.on_time->id;
    hand_in.repairs.insert(
        hand_in.repairs.begin(),
        fmt::format("This is commit {} of {}, {}.", commit->short_id(), due.zone.show(commit->time),
                    given_time(place, problem) != nullptr ? "the last one"
                    : is_last                             ? "the last one before the deadline"
                                                          : "which counts although it is late"));
    kept.push_back(std::move(hand_in));
  }
  student.candidates[problem] = std::move(kept);
  student.history.is_all_late = judged.empty();
  student.history.has_commits_left_out |= !choice.left_out.empty();
  if (choice.on_time && student.candidates[problem].empty()) {
    student.unjudged.push_back(
        {"commit " + choice.on_time->short_id(),
         fmt::format("has no program for {}, and files that are not committed do not count",
                     problems_[problem].id)});
  }
  list_left_out(choice.left_out, due, student, students);
  doubt_choice(choice, due, student.candidates[problem].empty(), student, students);
}

}  // namespace judge::classroom
