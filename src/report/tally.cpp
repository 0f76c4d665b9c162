#include "report/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/strings.hpp"
#include "report/style.hpp"

namespace judge::report {

Verdicts verdicts_of(const std::vector<TestResult>& tests) {
  Verdicts verdicts(tests.size());
  std::ranges::transform(tests, verdicts.begin(), &TestResult::verdict);
  return verdicts;
}

char letter_of(std::optional<Verdict> verdict) {
  if (!verdict) return '-';
  return verdict == Verdict::ac ? '.' : to_string(*verdict).front();
}

std::string tally_in_words(const Verdicts& verdicts) {
  std::map<Verdict, size_t> counts;
  for (const std::optional<Verdict>& verdict : verdicts) {
    if (verdict) ++counts[*verdict];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size() + 1);
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, in_words(verdict)));
  }
  if (const auto skipped = std::ranges::count(verdicts, std::optional<Verdict>()); skipped > 0) {
    parts.push_back(fmt::format("{} not run", skipped));
  }
  return join(parts, ", ");
}

std::string score_out_of(double score, std::optional<double> most) {
  if (!most || std::isinf(*most)) return format_points(score);
  return fmt::format("{} of {}", format_score(score, *most), format_points(*most));
}

std::vector<engine::GroupScore> telling_groups(const std::vector<engine::GroupScore>& groups) {
  std::vector<engine::GroupScore> telling;
  for (const engine::GroupScore& group : groups) {
    const bool is_the_whole = group.depth == 0 || (group.name == "secret" && group.depth == 1);
    const bool has_say = !is_the_whole || !group.unmet_need.empty();
    if (has_say && !group.name.empty() && group.max_score != 0) telling.push_back(group);
  }
  return telling;
}

}  // namespace judge::report
