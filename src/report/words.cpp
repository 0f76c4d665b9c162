#include "report/words.hpp"

#include <fmt/chrono.h>

#include <ctime>

namespace judge::report {

std::string_view status_name(engine::Finding::Status status) {
  constexpr std::string_view names[] = {"ok", "warning", "missing", "failed"};
  return names[static_cast<int>(status)];
}

std::string hand_in_stamp(const classroom::HandInTime& time) {
  const std::time_t seconds = time.since_epoch.count();
  return fmt::format("{:%FT%T}{}", fmt::gmtime(seconds), time.is_instant ? "Z" : "");
}

std::optional<Verdict> group_verdict(const SubmissionResult& result,
                                     const authoring::TestColumn& group) {
  if (result.tests.empty()) return std::nullopt;
  for (const size_t index : group.tests) {
    const std::optional<Verdict> verdict = result.tests[index].verdict;
    if (verdict && verdict != Verdict::ac) return verdict;
  }
  return result.tests[group.tests.front()].verdict;
}

}  // namespace judge::report
