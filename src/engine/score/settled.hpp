#pragma once

#include <cstddef>
#include <vector>

#include "course/course.hpp"
#include "engine/result.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// The tests that can no longer change the score, because of failures on earlier tests.
class SettledTests {
 public:
  SettledTests(const Problem& problem, const course::Credit& credit);

  void add_failure(std::size_t test, Award award);
  void settle_all_after(std::size_t test);
  bool contains(std::size_t test) const;

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Group {
    std::size_t parent = none;
    std::vector<std::size_t> needed_by;
    /// Whether one failure anywhere in it settles it.
    bool needs_all = false;
    /// When a part of the group is rejected: whether that settles the later parts, and whether the
    /// group is rejected too.
    bool stops_at_failure = false;
    bool passes_rejection_on = true;
    /// Whether the group scores the minimum of its tests, and no test can earn less than a failed
    /// one.
    bool is_least_test = false;
    /// The first test that kept the group from passing in full, and the first that settled its
    /// score.
    std::size_t failed_at = none;
    std::size_t settled_at = none;
  };

  void add_groups(const package::ScoreGroup& group, std::size_t parent, bool has_grader,
                  std::vector<const package::ScoreGroup*>& added);
  void fail_group(std::size_t group, std::size_t test);
  bool is_settled_in(std::size_t place, std::size_t test) const;

  std::vector<Group> groups_;
  /// For each test, the groups that hold it directly.
  std::vector<std::vector<std::size_t>> places_;
  std::size_t first_failure_ = none;
  std::size_t last_wanted_ = none;
};

}  // namespace judge::engine
