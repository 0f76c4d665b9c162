#include "package/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/display.hpp"
#include "base/units.hpp"

namespace judge::package {

double without_rounding_error(double score) {
  return parse_number(fmt::format("{:.14g}", score)).value_or(score);
}

double combined(ScoreGroup::Combine combine, const std::vector<double>& scores) {
  if (scores.empty()) return 0;
  if (combine == ScoreGroup::Combine::min) return std::ranges::min(scores);
  if (combine == ScoreGroup::Combine::max) return std::ranges::max(scores);
  long double sum = std::accumulate(scores.begin(), scores.end(), 0.0L);
  if (combine == ScoreGroup::Combine::mean) sum /= static_cast<long double>(scores.size());
  return without_rounding_error(static_cast<double>(sum));
}

std::optional<double> sum_of_parts(const ScoreGroup& group) {
  if (group.grader_args) return std::nullopt;
  if (group.combine == ScoreGroup::Combine::all_or_nothing) return group.worth.value_or(0);
  std::vector<double> parts;
  bool is_bounded = true;
  const auto add = [&](std::optional<double> most) {
    if (most) parts.push_back(*most);
    is_bounded = is_bounded && most;
  };
  for (const ScoredTest& test : group.tests) add(test.worth);
  for (const ScoreGroup& part : group.groups) add(most_of(part));
  const bool has_bound =
      is_bounded || (group.combine == ScoreGroup::Combine::min && !parts.empty());
  return has_bound ? std::optional(combined(group.combine, parts)) : std::nullopt;
}

std::optional<double> worth_of(const ScoreGroup& group, size_t test) {
  const auto own = std::ranges::find(group.tests, test, &ScoredTest::index);
  if (own != group.tests.end()) return own->worth;
  for (const ScoreGroup& part : group.groups) {
    if (const std::optional<double> worth = worth_of(part, test)) return worth;
  }
  return std::nullopt;
}

std::optional<double> most_of(const ScoreGroup& group) {
  if (group.awards == ScoreGroup::Awards::unbounded && group.worth && !group.tests.empty()) {
    return group.worth;
  }
  const std::optional<double> parts = sum_of_parts(group);
  if (!parts || !group.worth) return parts ? parts : group.worth;
  return std::min(*parts, *group.worth);
}

void check_needs(const std::vector<ScoreGroup>& groups) {
  for (const ScoreGroup& group : groups) {
    std::set<std::string> reached;
    std::vector<const ScoreGroup*> waiting{&group};
    while (!waiting.empty()) {
      const ScoreGroup& next = *waiting.back();
      waiting.pop_back();
      for (const std::string& name : next.needs) {
        const auto needed = std::ranges::find(groups, name, &ScoreGroup::name);
        if (needed == groups.end()) {
          throw Error(next.where,
                      fmt::format("the group {} depends on {}, which does not exist", next.name,
                                  printable_line(name)),
                      "Correct or remove the dependency.");
        }
        if (name == group.name) {
          throw Error(group.where, fmt::format("the group {} depends on itself", name),
                      "Remove a dependency from the circle.");
        }
        if (reached.insert(name).second) waiting.push_back(&*needed);
      }
    }
  }
}

}  // namespace judge::package
