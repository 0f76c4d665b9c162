#include "engine/score/give_up.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <tuple>

#include "base/strings.hpp"

namespace judge::engine {
namespace {

/// Each sleeping run takes a thread, a sandbox and its share of memory.
constexpr size_t most_sleepers = 8;

bool is_timeout(const TestResult& result) { return result.verdict == Verdict::tle; }

}  // namespace

std::vector<size_t> smallest_first(const Problem& problem) {
  const std::vector<std::uintmax_t> sizes = transformed(problem.tests, [](const Test& test) {
    std::error_code has_no_input;
    const std::uintmax_t size = fs::file_size(test.input, has_no_input);
    return has_no_input ? 0 : size;
  });
  std::vector<size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](size_t test) { return std::tie(sizes[test], problem.tests[test].name); });
  return order;
}

TestsUntilGivingUp::TestsUntilGivingUp(std::vector<size_t> order, size_t give_up_after,
                                       Duration time_limit, Workers& workers, JudgeTest judge)
    : order_(std::move(order)),
      ranks_(order_.size()),
      give_up_after_(give_up_after),
      time_limit_(time_limit),
      workers_(workers),
      judge_(std::move(judge)),
      results_(order_.size()) {
  for (size_t rank = 0; rank < order_.size(); ++rank) ranks_[order_[rank]] = rank;
}

void TestsUntilGivingUp::run_ahead(const std::function<bool(size_t)>& is_needed) {
  std::mutex mutex;
  size_t end = order_.size();
  const auto end_of_needed = [&] {
    const std::lock_guard lock(mutex);
    while (end > 0 && !is_needed(order_[end - 1])) --end;
    return end;
  };
  while (!has_given_up() && tried_ < end_of_needed()) try_next(end_of_needed);
}

std::optional<TestResult> TestsUntilGivingUp::take(size_t test) {
  const size_t rank = ranks_[test];
  while (!has_given_up() && tried_ <= rank) try_next([&] { return rank + 1; });
  if (tried_ <= rank) return std::nullopt;
  if (is_timeout(*results_[rank])) return results_[rank];
  return std::move(results_[rank]);
}

std::vector<size_t> TestsUntilGivingUp::last_timeouts() const {
  if (!has_given_up()) return {};
  const auto end = order_.begin() + static_cast<std::ptrdiff_t>(tried_);
  return {end - static_cast<std::ptrdiff_t>(in_a_row_), end};
}

void TestsUntilGivingUp::try_next(const std::function<size_t()>& end) {
  using namespace std::chrono_literals;
  // After a timeout, start only as many tests as would be tried even if they all timed out too.
  size_t count = end() - tried_;
  Duration sleeper_cpu{};
  if (in_a_row_ > 0) {
    count = std::min(count, give_up_after_ - in_a_row_);
    const Duration used = results_[tried_ - 1]->time;
    if (!has_woken_ && used * 2 < time_limit_) {
      sleeper_cpu = used * 2 + 100ms;
      count = std::min(count, most_sleepers);
    }
  }
  std::atomic<bool> is_new_row = false;
  const auto try_one = [&](size_t step) {
    std::optional<TestResult>& result = results_[tried_ + step];
    if (result || is_new_row || tried_ + step >= end()) return;
    result = judge_(order_[tried_ + step], sleeper_cpu);
    if (result && is_timeout(*result) && in_a_row_ == 0) is_new_row = true;
  };
  const size_t last = tried_ + count;
  if (sleeper_cpu > Duration()) {
    Workers(count).for_each(count, try_one);
  } else {
    workers_.for_each(count, try_one);
  }
  for (; tried_ < results_.size() && results_[tried_] && !has_given_up(); ++tried_) {
    in_a_row_ = is_timeout(*results_[tried_]) ? in_a_row_ + 1 : 0;
  }
  has_woken_ = sleeper_cpu > Duration() && tried_ < last;
}

void remark_on_giving_up(bool may_change_mark, SubmissionResult& result) {
  const GaveUp& gave_up = result.gave_up;
  const std::string what =
      fmt::format("ran out of time on {}, so {} with inputs at least as large {} not run",
                  gave_up.after == 1 ? "a test" : fmt::format("{} tests in a row", gave_up.after),
                  count_of(gave_up.tests, "more test"), gave_up.tests == 1 ? "was" : "were");
  const std::string note = fmt::format("The program {}. Such tests earn nothing.", what);
  result.student_notes.push_back(note);
  result.notes.push_back(note + " 'judge run --in-full' runs them all.");
  result.doubts.push_back(
      {.kind = Doubt::Kind::given_up,
       .cause = "A program was given up after timeouts",
       .reason = what,
       .remedy = may_change_mark ? "'give_up_after' in judge.yaml asks for this. A program may be "
                                   "quicker on a larger input, so its other tests can be run too."
                                 : "'give_up_after' in judge.yaml asks for this. Those tests could "
                                   "not have raised its score.",
       .override_keys = may_change_mark ? "in_full: true" : "",
       .may_change_mark = may_change_mark});
}

}  // namespace judge::engine
