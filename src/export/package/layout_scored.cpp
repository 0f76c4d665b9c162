// Turns a tree of score groups, or a course's credit, into one level of groups that are added up.

#include <algorithm>
#include <map>
#include <set>

#include "base/strings.hpp"
#include "engine/score/score.hpp"
#include "export/package/layout.hpp"

namespace judge::exporting {
namespace {

using package::ScoreGroup;

void collect_indices(const ScoreGroup& group, std::set<size_t>& indices) {
  for (const package::ScoredTest& test : group.tests) indices.insert(test.index);
  for (const ScoreGroup& part : group.groups) collect_indices(part, indices);
}

std::vector<PlacedTest> unnamed(const std::set<size_t>& indices) {
  std::vector<PlacedTest> tests(indices.size());
  std::ranges::transform(indices, tests.begin(), [](size_t index) { return PlacedTest{index}; });
  return tests;
}

class Flattener {
 public:
  Flattener(const Problem& problem, Version version, Layout layout)
      : problem_(problem), version_(version), layout_(std::move(layout)) {}

  Layout flatten() {
    index_by_name(*problem_.scoring);
    add(*problem_.scoring, {});
    return std::move(layout_);
  }

 private:
  void index_by_name(const ScoreGroup& group) {
    by_name_[group.name] = &group;
    for (const ScoreGroup& part : group.groups) index_by_name(part);
  }

  void add(const ScoreGroup& group, std::vector<std::string> needs) {
    append(needs, group.needs);
    const bool is_minimum = group.combine == Combine::min && !group.tests.empty();
    if (group.combine == Combine::all_or_nothing || is_minimum) {
      std::set<size_t> indices;
      collect_indices(group, indices);
      const bool has_parts = is_minimum && layout_.checker_scores;
      return keep({group.name, unnamed(indices), has_parts ? Combine::min : Combine::all_or_nothing,
                   is_minimum ? group.tests.front().worth : group.worth},
                  needs);
    }
    // In the standard, all tests of a group are worth the same. So each run of tests with equal
    // worth becomes a group.
    const double share =
        group.combine == Combine::mean ? 1 / static_cast<double>(group.tests.size()) : 1;
    for (auto test = group.tests.begin(); test != group.tests.end();) {
      const std::optional<double> each = test->worth;
      DataGroup run{.name = group.name, .combine = Combine::sum, .worth = each};
      for (; test != group.tests.end() && test->worth == each; ++test) {
        run.tests.push_back({test->index});
      }
      if (each) {
        run.worth =
            package::without_rounding_error(*each * share * static_cast<double>(run.tests.size()));
      }
      keep(std::move(run), needs);
    }
    for (const ScoreGroup& part : group.groups) add(part, needs);
  }

  void keep(DataGroup group, const std::vector<std::string>& needs) {
    const auto is_sample = [&](const PlacedTest& test) {
      return problem_.tests[test.index].is_sample();
    };
    if (std::ranges::all_of(group.tests, is_sample) && (group.worth == 0 || !group.worth)) return;
    std::set<std::string> seen;
    std::set<size_t> indices;
    for (const PlacedTest& test : group.tests) indices.insert(test.index);
    for (const std::string& name : needs) require(name, group, indices, seen);
    if (group.combine != Combine::sum) group.tests = unnamed(indices);
    layout_.groups.push_back(std::move(group));
  }

  /// Makes `group` depend on the named group. If require_pass cannot name that one, its tests are
  /// repeated in `group` instead.
  void require(const std::string& name, DataGroup& group, std::set<size_t>& indices,
               std::set<std::string>& seen) {
    if (!by_name_.contains(name) || !seen.insert(name).second) return;
    const auto earlier = std::ranges::find(layout_.groups, name, &DataGroup::name);
    const bool can_be_named = name == "sample" || (earlier != layout_.groups.end() &&
                                                   earlier->combine == Combine::all_or_nothing);
    if (version_ == Version::modern && can_be_named) return group.needs.push_back(name);
    collect_indices(*by_name_.at(name), indices);
    for (const std::string& next : by_name_.at(name)->needs) require(next, group, indices, seen);
  }

  const Problem& problem_;
  Version version_;
  Layout layout_;
  std::map<std::string, const ScoreGroup*> by_name_;
};

std::vector<PlacedTest> tests_where(const Problem& problem, const auto& is_wanted) {
  std::vector<PlacedTest> tests;
  for (size_t index = 0; index < problem.tests.size(); ++index) {
    if (is_wanted(index)) tests.push_back({index});
  }
  return tests;
}

}  // namespace

std::vector<Layout> scored_layouts(const Problem& problem, const CourseProblem& entry,
                                   Version version, Layout layout) {
  const auto has_share = [&](size_t index) { return engine::has_own_share(problem, index); };
  if (entry.credit.kind == course::Credit::Kind::per_test) {
    layout.groups.push_back(
        {"secret", tests_where(problem, has_share), Combine::sum, entry.points});
    return {layout};
  }
  if (entry.credit.kind == course::Credit::Kind::per_group) {
    double weights = 0;
    for (const auto& group : entry.credit.weights) weights += group.second;
    for (const auto& group : entry.credit.weights) {
      const auto is_in = [&](size_t index) { return problem.tests[index].is_in(group.first); };
      layout.groups.push_back({.name = group.first,
                               .tests = tests_where(problem, is_in),
                               .worth = entry.points * group.second / weights});
    }
    return {layout};
  }
  // Legacy grading can also lose all points for a failed sample, or for any failed test, so there
  // are candidates for those rules too.
  std::vector<Layout> layouts(2, Flattener(problem, version, layout).flatten());
  layouts.back().needs_samples = true;
  if (layout.checker_scores || !problem.scoring) return layouts;
  layout.groups.push_back({.name = "secret",
                           .tests = tests_where(problem, has_share),
                           .worth = layouts.front().total()});
  layouts.push_back(layout);
  layout.needs_samples = true;
  layouts.push_back(layout);
  return layouts;
}

}  // namespace judge::exporting
