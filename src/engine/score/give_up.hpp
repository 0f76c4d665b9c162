#pragma once

/// Implements `give_up_after`. The tests are tried from the smallest input to the largest, and
/// after that many timeouts in a row the rest are not run.
///
/// Which tests are left out depends only on the verdicts. So a test that cannot change the score is
/// still run if a later one can, because it may lengthen a row of timeouts or break one.

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "engine/result.hpp"
#include "engine/workers.hpp"

namespace judge::engine {

/// The indexes of the problem's tests, ordered by the size of their input and then by name.
std::vector<std::size_t> smallest_first(const Problem& problem);

class TestsUntilGivingUp {
 public:
  /// Judges the test with this index, from any thread. If `sleeper_cpu` is above zero, the program
  /// is expected to sleep (see RunScope), and there is no result if it did not.
  using JudgeTest =
      std::function<std::optional<TestResult>(std::size_t test, Duration sleeper_cpu)>;

  TestsUntilGivingUp(std::vector<std::size_t> order, std::size_t give_up_after, Duration time_limit,
                     Workers& workers, JudgeTest judge);

  /// Tries tests in parallel until it gives up, or until none that is left is needed.
  void run_ahead(const std::function<bool(std::size_t test)>& is_needed);
  /// The result of this test, after trying the tests up to it if that is still to do. Empty if the
  /// program was given up before it. The result is moved out, so only a timeout can be taken twice.
  std::optional<TestResult> take(std::size_t test);
  /// The timeouts after which it gave up. Empty if it has not.
  std::vector<std::size_t> last_timeouts() const;

 private:
  bool has_given_up() const { return in_a_row_ == give_up_after_; }
  /// Tries the next batch of tests, whose ranks are below end(). That bound may fall while they
  /// run.
  void try_next(const std::function<std::size_t()>& end);

  std::vector<std::size_t> order_;
  /// For each test's index, its rank: its position in `order_`.
  std::vector<std::size_t> ranks_;
  std::size_t give_up_after_;
  Duration time_limit_;
  Workers& workers_;
  JudgeTest judge_;
  /// By rank.
  std::vector<std::optional<TestResult>> results_;
  /// How many tests a single worker would have tried by now, and how many of the last of those were
  /// timeouts in a row.
  std::size_t tried_ = 0;
  std::size_t in_a_row_ = 0;
  /// The program was expected to sleep on the next test and did not, so that test must run
  /// normally.
  bool has_woken_ = false;
};

/// Tells the student and the teacher that the result's program was given up.
void remark_on_giving_up(bool may_change_mark, SubmissionResult& result);

}  // namespace judge::engine
