#include "export/package/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "base/strings.hpp"
#include "engine/score/score.hpp"

namespace judge::exporting {
namespace {

/// For each test, whether it passes.
using Outcome = std::vector<bool>;

double score_in(const Layout& layout, const Outcome& passed) {
  const auto passing = [&](const DataGroup& group) {
    return static_cast<size_t>(std::ranges::count_if(
        group.tests, [&](const PlacedTest& test) { return passed[test.index]; }));
  };
  std::map<std::string, bool> is_whole{
      {"sample", passing(layout.samples) == layout.samples.tests.size()}};
  if (layout.needs_samples && !is_whole["sample"]) return 0;
  double total = 0;
  for (const DataGroup& group : layout.groups) {
    const bool is_reached =
        std::ranges::all_of(group.needs, [&](const std::string& name) { return is_whole[name]; });
    is_whole[group.name] = is_reached && passing(group) == group.tests.size();
    if (is_reached && group.combine == Combine::sum) {
      total += static_cast<double>(passing(group)) * group.worth_of_test().value_or(1);
    } else if (is_whole[group.name]) {
      total += group.worth.value_or(1);
    }
  }
  return total;
}

/// The outcomes on which two ways of scoring are compared: all tests pass, none does, each group or
/// its first test passes or fails alone, and a few hundred random ones.
std::vector<Outcome> trial_outcomes(const Layout& layout, size_t tests) {
  std::vector<Outcome> outcomes{Outcome(tests, true), Outcome(tests, false)};
  const auto try_alone = [&](const DataGroup& group) {
    if (group.tests.empty()) return;
    for (const bool rest : {true, false}) {
      outcomes.emplace_back(tests, rest)[group.tests.front().index] = !rest;
      Outcome& outcome = outcomes.emplace_back(tests, rest);
      for (const PlacedTest& test : group.tests) outcome[test.index] = !rest;
    }
  };
  try_alone(layout.samples);
  std::ranges::for_each(layout.groups, try_alone);
  std::minstd_rand random(static_cast<unsigned>(tests));
  for (size_t trial = 0; trial < 300; ++trial) {
    Outcome& outcome = outcomes.emplace_back(tests, true);
    for (size_t failure = 0; failure <= trial % 5; ++failure) outcome[random() % tests] = false;
  }
  return outcomes;
}

/// Whether the layout gives the same score as the problem on every trial outcome. If the checker
/// gives the points, each passed test is taken to earn 1.
bool scores_alike(const Problem& problem, const Layout& layout, const Layout& flattened) {
  std::vector<TestResult> results(problem.tests.size());
  for (const Outcome& passed : trial_outcomes(flattened, results.size())) {
    for (size_t index = 0; index < results.size(); ++index) {
      results[index].verdict = passed[index] ? Verdict::ac : Verdict::wa;
      const bool is_awarded = passed[index] && !layout.total();
      results[index].award =
          is_awarded ? engine::Award{engine::Award::Kind::points, 1} : engine::Award{};
    }
    const engine::Grader no_grader = [](const package::ScoreGroup&,
                                        const std::vector<engine::Graded>&) -> engine::Graded {
      throw Error("a grader");
    };
    try {
      const double own = engine::score_groups(problem, results, no_grader).groups.front().score;
      if (std::abs(own - score_in(layout, passed)) > 1e-6) return false;
    } catch (const Error&) {
      return false;
    }
  }
  return !problem.lower_score_is_better;
}

Layout scored_layout(const Problem& problem, const CourseProblem& entry, Version version,
                     const Layout& ungrouped) {
  const std::vector<Layout> layouts = scored_layouts(problem, entry, version, ungrouped);
  for (const Layout& layout : layouts) {
    if (!engine::is_scored_by_package(problem, entry.credit) ||
        scores_alike(problem, layout, layouts.front())) {
      return layout;
    }
  }
  fail_unsayable(
      problem, version, "score as this package does",
      "Give the problem 'credit:' in judge.yaml, which then takes the place of its rules.");
}

/// Tests that no group scores are still judged.
void add_unplaced(const Problem& problem, Layout& layout) {
  std::vector<bool> is_placed(problem.tests.size());
  for (const DataGroup& group : layout.groups) {
    for (const PlacedTest& test : group.tests) is_placed[test.index] = true;
  }
  std::vector<DataGroup> rest;
  for (size_t index = 0; index < problem.tests.size(); ++index) {
    const Test& test = problem.tests[index];
    if (is_placed[index] || test.is_sample()) continue;
    if (rest.empty() || rest.back().name != test.group) rest.push_back({.name = test.group});
    rest.back().tests.push_back({index});
  }
  // The first failing test gives the verdict, so the order of judging is kept.
  for (DataGroup& group : rest) {
    const auto later = std::ranges::find_if(layout.groups, [&](const DataGroup& other) {
      return other.tests.back().index > group.tests.front().index;
    });
    layout.groups.insert(later, std::move(group));
  }
}

/// Multiplies all scores by the least factor that makes them whole, since 2025-09 takes only whole
/// numbers for max_score. Returns the factor, or 0 if there is none.
int scale_to_whole(Layout& layout) {
  constexpr int most_scale = 1000;
  for (int scale = 1; scale <= most_scale; ++scale) {
    const auto is_whole = [&](const DataGroup& group) {
      const double worth = group.worth.value_or(0) * scale;
      return std::abs(worth - std::round(worth)) < 1e-6;
    };
    if (!std::ranges::all_of(layout.groups, is_whole)) continue;
    for (DataGroup& group : layout.groups) {
      if (group.worth) group.worth = std::round(*group.worth * scale);
    }
    return scale;
  }
  return 0;
}

/// Makes the names legal. Tests are judged in the sorted order of their names, so if that differs
/// from the given order, each name gets a number in front.
std::vector<std::string> names_in_order(std::vector<std::string> names) {
  for (std::string& name : names) name = legal_name(name);
  const auto is_out_of_order = [](const std::string& left, const std::string& right) {
    return left >= right || right == "test_group";
  };
  if (std::ranges::adjacent_find(names, is_out_of_order) == names.end()) return names;
  const size_t digits = std::to_string(names.size()).size();
  for (size_t place = 0; place < names.size(); ++place) {
    names[place] = fmt::format("{:0{}}-{}", place + 1, digits, names[place]);
  }
  return names;
}

std::string without_folder(const std::string& name, const std::string& folder) {
  return name.starts_with(folder + "/") ? name.substr(folder.size() + 1) : name;
}

void name_tests(const Problem& problem, DataGroup& group, const std::string& old_name) {
  std::vector<std::string> names;
  for (const PlacedTest& test : group.tests) {
    names.push_back(
        without_folder(without_folder(problem.tests[test.index].name, old_name), "secret"));
  }
  names = names_in_order(std::move(names));
  for (size_t place = 0; place < names.size(); ++place) {
    group.tests[place].name = group.name + "/" + names[place];
  }
}

void name_everything(const Problem& problem, Layout& layout) {
  name_tests(problem, layout.samples, "sample");
  std::vector<std::string> names;
  for (const DataGroup& group : layout.groups) {
    names.push_back(group.name.starts_with("secret/") || group.name == "sample"
                        ? without_folder(group.name, "secret")
                        : "tests");
  }
  const bool is_ungrouped = names == std::vector<std::string>{"tests"};
  names = names_in_order(std::move(names));
  std::map<std::string, std::string> renamed;
  for (size_t place = 0; place < names.size(); ++place) {
    DataGroup& group = layout.groups[place];
    for (std::string& need : group.needs) need = need == "sample" ? need : renamed.at(need);
    const std::string old_name = group.name;
    renamed[old_name] = group.name = is_ungrouped ? "secret" : "secret/" + names[place];
    name_tests(problem, group, old_name);
  }
}

}  // namespace

std::string_view name_of(Version version) {
  return version == Version::legacy ? "legacy" : "2025-09";
}

void fail_unsayable(const Problem& problem, Version version, const std::string& what,
                    const std::string& remedy) {
  throw Error(fmt::format("'{}' cannot be exported: a {} package cannot {}", problem.id,
                          name_of(version), what),
              remedy);
}

std::string legal_name(std::string_view name) {
  std::string legal;
  for (const char c : name) {
    const bool is_plain = is_ascii_letter(c) || is_digit(c) || c == '_';
    legal += is_plain || (c == '.' && !legal.empty()) ? c : legal.empty() ? '_' : '-';
  }
  return legal;
}

std::optional<double> DataGroup::worth_of_test() const {
  if (!worth || combine != Combine::sum) return worth;
  return *worth / static_cast<double>(tests.size());
}

std::optional<double> Layout::total() const {
  double sum = 0;
  for (const DataGroup& group : groups) {
    if (!group.worth) return {};
    sum += *group.worth;
  }
  return package::without_rounding_error(sum);
}

Layout lay_out(const Problem& problem, const CourseProblem& entry, Version version,
               bool checker_scores) {
  Layout layout{.checker_scores = checker_scores};
  for (size_t index = 0; index < problem.tests.size(); ++index) {
    if (problem.tests[index].is_sample()) layout.samples.tests.push_back({index});
  }
  const bool is_by_package = engine::is_scored_by_package(problem, entry.credit);
  layout.keeps_grading =
      is_by_package && version == Version::legacy && problem.format == package::Format::icpc_legacy;
  layout.is_scored = is_by_package || entry.credit.kind == course::Credit::Kind::per_test ||
                     entry.credit.kind == course::Credit::Kind::per_group;
  if (layout.is_scored && !layout.keeps_grading) {
    layout = scored_layout(problem, entry, version, layout);
  }
  add_unplaced(problem, layout);
  if (version == Version::modern) layout.scale = scale_to_whole(layout);
  if (layout.scale == 0) {
    fail_unsayable(problem, version, "give groups these fractions of a point",
                   "Make each group's points whole, or use --format legacy.");
  }
  name_everything(problem, layout);
  return layout;
}

}  // namespace judge::exporting
