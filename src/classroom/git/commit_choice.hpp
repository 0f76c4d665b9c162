#pragma once

#include <optional>
#include <vector>

#include "classroom/class.hpp"
#include "course/deadline.hpp"

namespace judge::classroom {

/// The most late commits that are judged, so that no history can multiply the time of grading.
constexpr std::size_t most_late_commits = 20;

/// The cause of a Doubt.
constexpr const char* committed_too_late = "Work was committed only after the deadline";

/// A history's commits, sorted by a deadline into those to judge and the rest. Each list starts
/// with the newest.
struct CommitChoice {
  /// The commit nearest to HEAD that is not late.
  std::optional<Commit> on_time;
  /// Later commits that are judged too, since they may earn more even after the penalty.
  std::vector<Commit> late;
  /// The later commits that are not judged.
  std::vector<Commit> left_out;
  /// The commit that is on time has a late ancestor, so one of their dates is false.
  bool has_false_date = false;

  std::vector<Commit> judged() const;
};

CommitChoice choose_by_deadline(const History& history, const course::Deadline& deadline);

/// Lists a commit as not judged, for its student and for the teacher.
void leave_commit_out(const std::string& id, const std::string& reason, const History& history,
                      std::vector<Remark>& for_student, std::vector<Remark>& for_teacher);

}  // namespace judge::classroom
