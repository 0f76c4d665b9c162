#include "classroom/git/commit_choice.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"

namespace judge::test {
namespace {

using classroom::Commit;

/// The hours are after the deadline, from HEAD down, and each is its commit's id.
classroom::CommitChoice choice_among(const std::vector<int>& hours, course::Deadline deadline) {
  deadline.due = course::Instant(std::chrono::days(20'000));
  classroom::History history;
  for (const int hour : hours)
    history.commits.push_back({std::to_string(hour), deadline.due + std::chrono::hours(hour)});
  return classroom::choose_by_deadline(history, deadline);
}

std::string ids_in(const std::vector<Commit>& commits) {
  return join(transformed(commits, &Commit::id), " ");
}

TEST(CommitChoice, JudgesLateCommitsOnlyWhileTheyCanEarnSomething) {
  const std::vector<int> hours{80, 50, 30, 1, 0, -5};
  EXPECT_EQ(ids_in(choice_among(hours, {}).judged()), "0");
  EXPECT_EQ(ids_in(choice_among(hours, {}).left_out), "80 50 30 1");
  EXPECT_EQ(ids_in(choice_among(hours, {.grace = std::chrono::hours(1)}).judged()), "1");
  EXPECT_EQ(ids_in(choice_among(hours, {.per_day = 0.5}).judged()), "1 0");
  EXPECT_EQ(ids_in(choice_among(hours, {.per_day = 0.1, .max_days = 3}).judged()), "50 30 1 0");
}

TEST(CommitChoice, KeepsTheLastOfEachDayWhenThereAreTooMany) {
  std::vector<int> hours;
  for (int hour = 72; hour > 0; --hour) hours.push_back(hour);
  const classroom::CommitChoice choice = choice_among(hours, {.per_day = 0.1});
  EXPECT_EQ(choice.late.size(), classroom::most_late_commits);
  EXPECT_EQ(choice.late.size() + choice.left_out.size(), hours.size());
  EXPECT_THAT(transformed(choice.late, &Commit::id), testing::IsSupersetOf({"72", "48", "24"}));
}

}  // namespace
}  // namespace judge::test
