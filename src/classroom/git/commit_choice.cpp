#include "classroom/git/commit_choice.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace judge::classroom {

std::vector<Commit> CommitChoice::judged() const {
  std::vector<Commit> all = late;
  if (on_time) all.push_back(*on_time);
  return all;
}

CommitChoice choose_by_deadline(const History& history, const course::Deadline& deadline) {
  const std::vector<Commit>& commits = history.commits;
  const auto is_late = [&](const Commit& each) {
    return each.time > deadline.due + deadline.grace;
  };
  const auto on_time = std::ranges::find_if_not(commits, is_late);
  CommitChoice choice{.has_false_date = std::any_of(on_time, commits.end(), is_late)};
  if (on_time != commits.end()) choice.on_time = *on_time;

  // Only so many late commits are judged. The last commit of each day is chosen first, and among
  // equals the day with the smaller penalty.
  const auto later = static_cast<size_t>(on_time - commits.begin());
  std::map<int, size_t> seen_on_day;
  std::map<std::pair<size_t, int>, size_t> by_merit;
  for (size_t place = 0; place < later && deadline.has_penalty(); ++place) {
    const int days = deadline.days_late(commits[place].time);
    if (deadline.after_penalty(1, 1, days) > 0) by_merit[{seen_on_day[days]++, days}] = place;
  }
  std::set<size_t> judged;
  for (const auto& [merit, place] : by_merit) {
    if (judged.size() < most_late_commits) judged.insert(place);
  }
  for (size_t place = 0; place < later; ++place)
    (judged.contains(place) ? choice.late : choice.left_out).push_back(commits[place]);
  return choice;
}

void leave_commit_out(const std::string& id, const std::string& reason, const History& history,
                      std::vector<Remark>& for_student, std::vector<Remark>& for_teacher) {
  const std::string name = "commit " + Commit{id}.short_id();
  for_student.push_back({name, reason});
  for_teacher.push_back({history.path + " " + name, reason});
}

}  // namespace judge::classroom
