#pragma once

/// `give_up_after`. The tests are tried in the order of their inputs' size, and after so many
/// timeouts in a row the rest are not run.
///
/// Which tests those are depends only on the verdicts. So a test that cannot change the score is
/// still run if one after it can: it may lengthen a row of timeouts, or break one.

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "engine/result.hpp"
#include "engine/workers.hpp"

namespace judge::engine {

/// The cause of a Doubt.
constexpr const char* given_up = "A program was given up after timeouts";

/// The places of the problem's tests, by the size of their input and then by name.
std::vector<std::size_t> smallest_first(const Problem& problem);

class TestsUntilGivingUp {
 public:
  /// Judges the test at this place, from any thread. With `sleeper_cpu` the program is expected to
  /// sleep, as in RunScope, and there is no result if it did not.
  using JudgeTest =
      std::function<std::optional<TestResult>(std::size_t test, Duration sleeper_cpu)>;

  TestsUntilGivingUp(std::vector<std::size_t> order, std::size_t give_up_after, Duration time_limit,
                     Workers& workers, JudgeTest judge);

  /// Tries tests in parallel until it gives up, or until none that is left is needed.
  void run_ahead(const std::function<bool(std::size_t test)>& is_needed);
  /// Tries the tests up to this one, if that is still to do. Empty if it gives up before it. Only a
  /// timeout can be taken twice.
  std::optional<TestResult> take(std::size_t test);
  /// The timeouts after which it gave up. Empty if it has not.
  std::vector<std::size_t> last_timeouts() const;

 private:
  bool has_given_up() const { return in_a_row_ == give_up_after_; }
  /// Tries some of the tests before the rank that `end` gives, which may fall meanwhile.
  void try_next(const std::function<std::size_t()>& end);

  std::vector<std::size_t> order_;
  /// By the test's place: where it stands in the order.
  std::vector<std::size_t> ranks_;
  std::size_t give_up_after_;
  Duration time_limit_;
  Workers& workers_;
  JudgeTest judge_;
  /// By rank.
  std::vector<std::optional<TestResult>> results_;
  /// How many tests a single worker would have tried by now, and how many timeouts end them.
  std::size_t tried_ = 0;
  std::size_t in_a_row_ = 0;
  /// The next test was tried as a sleeper, and was none.
  bool has_woken_ = false;
};

/// Tells the student and the teacher that the result's program was given up.
void remark_on_giving_up(bool may_change_mark, SubmissionResult& result);

}  // namespace judge::engine
