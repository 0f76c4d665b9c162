// Scoring as 2025-09 has it: max_score, score_aggregation and require_pass.

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/formats/icpc/parts.hpp"

namespace judge::package::icpc {
namespace {

using Combine = ScoreGroup::Combine;

Yaml settings_of(const DataNode& node) {
  return node.settings.value_or(Yaml::parse("", display_path(node.path / "test_group.yaml")));
}

/// The folder's tests, together with those of all its subfolders, in order.
std::vector<size_t> tests_below(const DataNode& node) {
  std::vector<size_t> tests = node.tests;
  for (const DataNode& folder : node.folders) {
    std::ranges::copy(tests_below(folder), std::back_inserter(tests));
  }
  std::ranges::sort(tests);
  return tests;
}

/// Refuses a key of scoring in a folder where it would be ignored, since marks would then differ
/// from what the author meant.
void refuse_scoring_keys(const DataNode& node) {
  for (const char* key : {"max_score", "score_aggregation", "require_pass"}) {
    if (const Yaml value = settings_of(node)[key]) {
      value.fail(fmt::format("'{}' has no meaning in this folder", key),
                 "Only data/secret and the folders directly in it are scored.");
    }
  }
}

void refuse_scoring_keys_below(const DataNode& node) {
  for (const DataNode& folder : node.folders) {
    refuse_scoring_keys(folder);
    refuse_scoring_keys_below(folder);
  }
}

/// Reads a folder's keys of scoring. `group` holds the defaults.
ScoreGroup read_group(const DataNode& node, ScoreGroup group) {
  const Yaml settings = settings_of(node);
  group.name = node.name;
  group.where = settings.where();
  if (const Yaml rule = settings["score_aggregation"]) {
    require_known(rule, "rule", rule.text(), "pass-fail sum min");
    group.combine = rule.text() == "sum"   ? Combine::sum
                    : rule.text() == "min" ? Combine::min
                                           : Combine::all_or_nothing;
  }
  if (const Yaml most = settings["max_score"]) {
    group.worth = parse_number(most.text());
    if (most.text() != "unbounded" && !(group.worth >= 0 && group.worth <= 1e15)) {
      most.fail(fmt::format("a group cannot be worth '{}'", printable_line(most.text())),
                "Write a number, 0 or more, or 'unbounded'.");
    }
  }
  if (group.combine == Combine::all_or_nothing) group.awards = ScoreGroup::Awards::refused;
  return group;
}

void require_worth(const ScoreGroup& group) {
  if (group.worth) return;
  throw Error(group.where, fmt::format("the group '{}' has no max_score", group.name),
              "Say what it is worth, such as 'max_score: 30'.");
}

void add_tests(const DataNode& node, ScoreGroup& group) {
  const std::vector<size_t> tests = tests_below(node);
  if (tests.empty()) {
    throw Error(group.where, fmt::format("the group '{}' has no tests", group.name),
                "Give it some, or remove its folder.");
  }
  std::optional<double> each = group.worth;
  if (each && group.combine == Combine::sum) *each /= static_cast<double>(tests.size());
  for (const size_t index : tests) group.tests.push_back({index, each});
}

std::vector<std::string> read_needs(const DataNode& node, const std::vector<ScoreGroup>& earlier) {
  const Yaml value = settings_of(node)["require_pass"];
  std::vector<std::string> known = {"sample"};
  for (const ScoreGroup& group : earlier) known.push_back(group.name);
  std::vector<std::string> needs = value.texts();
  for (std::string& name : needs) {
    if (contains(known, "secret/" + name) && name != "sample") name.insert(0, "secret/");
    if (contains(known, name)) continue;
    value.fail(fmt::format("no earlier group is called '{}'", printable_line(name)),
               suggest(name, known));
  }
  return needs;
}

void add_groups(const DataNode& node, const Problem& problem, ScoreGroup& secret) {
  std::vector<size_t> strays = node.tests;
  for (const DataNode& folder : node.folders) {
    refuse_scoring_keys_below(folder);
    if (!folder.settings) {
      std::ranges::copy(tests_below(folder), std::back_inserter(strays));
      continue;
    }
    ScoreGroup group = read_group(folder, {.combine = Combine::all_or_nothing});
    if (secret.combine == Combine::all_or_nothing) {
      if (group.combine != Combine::all_or_nothing) {
        throw Error(group.where, "this group is not pass-fail, but data/secret is",
                    "Remove score_aggregation from one of the two.");
      }
    } else if (secret.worth || group.combine == Combine::all_or_nothing) {
      require_worth(group);
    }
    group.needs = read_needs(folder, secret.groups);
    add_tests(folder, group);
    secret.groups.push_back(std::move(group));
  }
  if (secret.groups.empty() || strays.empty()) return;
  throw Error({display_path(problem.tests[strays.front()].input)},
              "this test is in no group, so it has no worth",
              "Move it into a folder of data/secret that has a test_group.yaml.");
}

void check_total(const ScoreGroup& secret, Problem& problem) {
  const std::optional<double> total = sum_of_parts(secret);
  if (!total || !secret.worth || *total == *secret.worth) return;
  const std::string fact =
      fmt::format("the groups come to {}, but data/secret has max_score {}", *total, *secret.worth);
  if (*total > *secret.worth) {
    throw Error(secret.where, fact, fmt::format("Write 'max_score: {}' in this file.", *total));
  }
  warn(problem, secret.where, fmt::format("{}; {} counts as full marks", fact, *total));
}

}  // namespace

void load_scoring(const DataNode& data, Problem& problem) {
  const DataNode& samples = data.folders.at(0);
  const DataNode& secrets = data.folders.at(1);
  refuse_scoring_keys(data);
  refuse_scoring_keys(samples);
  refuse_scoring_keys_below(samples);
  ScoreGroup sample{.name = "sample",
                    .combine = Combine::all_or_nothing,
                    .worth = 0,
                    .awards = ScoreGroup::Awards::ignored};
  for (const size_t index : tests_below(samples)) sample.tests.push_back({index, 0});

  ScoreGroup secret = read_group(secrets, {.combine = Combine::sum, .worth = 100});
  if (secret.combine == Combine::all_or_nothing) require_worth(secret);
  secret.needs = read_needs(secrets, {});
  add_groups(secrets, problem, secret);
  if (secret.groups.empty()) {
    add_tests(secrets, secret);
  } else {
    check_total(secret, problem);
  }
  problem.scoring = ScoreGroup{.name = "data", .groups = {std::move(sample), std::move(secret)}};
}

}  // namespace judge::package::icpc
