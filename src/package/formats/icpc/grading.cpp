// Scoring in the legacy format, where a grader combines the results of each folder's tests and
// subfolders.

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/formats/icpc/parts.hpp"

namespace judge::package::icpc {
namespace {

/// The scoring keys of testdata.yaml. A folder inherits each key that it does not state itself.
struct Grading {
  bool stops_at_failure = true;
  bool is_custom = false;
  std::vector<std::string> flags;
  Location flags_where;
  double accept_score = 1;
  double reject_score = 0;
  double least = -HUGE_VAL;
  std::optional<double> most;
};

std::optional<double> parse_bound(const std::string& word) {
  const std::string bare = to_lower(word.starts_with('+') ? word.substr(1) : word);
  if (bare == "inf" || bare == "-inf") return bare == "inf" ? HUGE_VAL : -HUGE_VAL;
  return parse_number(bare);
}

void read_range(const Yaml& range, Grading& grading) {
  const std::vector<std::string> words = words_in(range);
  const std::optional<double> least = words.size() == 2 ? parse_bound(words[0]) : std::nullopt;
  const std::optional<double> most = words.size() == 2 ? parse_bound(words[1]) : std::nullopt;
  if (!least || !most || *least > *most) {
    range.fail("this is not a range", "Write the least and the most score: 0 100, or -inf +inf.");
  }
  grading.least = *least;
  grading.most = std::isinf(*most) ? std::nullopt : most;
}

bool is_first_choice(const Yaml& value, const std::string& first, const std::string& second) {
  require_known(value, "choice", value.text(), first + " " + second);
  return value.text() == first;
}

void read_scores(const Yaml& yaml, Grading& grading) {
  if (const Yaml value = yaml["accept_score"]) grading.accept_score = value.number();
  if (const Yaml value = yaml["reject_score"]) grading.reject_score = value.number();
  if (const Yaml value = yaml["range"]) read_range(value, grading);
}

Grading inherit_grading(const DataNode& node, Grading grading) {
  if (!node.legacy_settings) return grading;
  const Yaml& yaml = *node.legacy_settings;
  read_scores(yaml, grading);
  if (const Yaml value = yaml["on_reject"]) {
    grading.stops_at_failure = is_first_choice(value, "break", "continue");
  }
  if (const Yaml value = yaml["grading"]) {
    grading.is_custom = is_first_choice(value, "custom", "default");
  }
  for (const auto& [key, value] : yaml.entries()) {
    // An empty value replaces the inherited flags too.
    if (key.text() != "grader_flags") continue;
    grading.flags = words_in(value);
    grading.flags_where = key.where();
  }
  return grading;
}

void apply_default_grader(const Grading& grading, ScoreGroup& group) {
  using Combine = ScoreGroup::Combine;
  using Verdicts = ScoreGroup::Verdicts;
  const std::map<std::string, Combine> combines = {
      {"sum", Combine::sum}, {"avg", Combine::mean}, {"min", Combine::min}, {"max", Combine::max}};
  const std::map<std::string, Verdicts> verdicts = {{"worst_error", Verdicts::worst},
                                                    {"no_errors", Verdicts::worst},
                                                    {"first_error", Verdicts::first_failure},
                                                    {"always_accept", Verdicts::always_accepted}};
  for (const std::string& flag : grading.flags) {
    if (combines.contains(flag)) {
      group.combine = combines.at(flag);
    } else if (verdicts.contains(flag)) {
      group.verdicts = verdicts.at(flag);
    } else if (flag == "accept_if_any_accepted") {
      group.is_accepted_if_any_is = true;
    } else if (flag != "ignore_sample") {
      throw Error(grading.flags_where,
                  fmt::format("the default grader has no flag '{}'", printable_line(flag)),
                  suggest(flag, split_words("sum avg min max worst_error first_error always_accept "
                                            "accept_if_any_accepted ignore_sample")));
    }
  }
}

ScoreGroup graded_group(const DataNode& node, const Grading& inherited, const Dialect& dialect,
                        const Problem& problem) {
  const Grading grading = inherit_grading(node, inherited);
  ScoreGroup group{
      .name = node.name.empty() ? "data" : node.name,
      .where = {display_path(node.legacy_settings ? node.path / "testdata.yaml" : node.path)},
      .worth = grading.most,
      .least = grading.least,
      .stops_at_failure = grading.stops_at_failure};
  if (!grading.is_custom) {
    apply_default_grader(grading, group);
  } else if (problem.grader) {
    group.grader_args = grading.flags;
  } else {
    throw Error(group.where, "this asks for a custom grader, but graders/ holds none",
                "Put the grader there, or write 'grading: default'.");
  }

  // A package in a draft format does not say whether its validator gives scores, so any validator
  // may.
  const bool may_score = !dialect.is_legacy() && (problem.checker || problem.interactor);
  if (!dialect.validator_scores && !may_score) group.awards = ScoreGroup::Awards::refused;
  if (may_score) group.awards = ScoreGroup::Awards::unbounded;
  const auto worth = dialect.validator_scores ? std::nullopt : std::optional(grading.accept_score);
  for (const size_t index : node.tests) group.tests.push_back({index, worth, grading.reject_score});

  const bool ignores_sample = !grading.is_custom && contains(grading.flags, "ignore_sample");
  for (const DataNode& folder : node.folders) {
    if (ignores_sample && folder.name == "sample") continue;
    ScoreGroup part = graded_group(folder, grading, dialect, problem);
    if (!part.tests.empty() || !part.groups.empty()) group.groups.push_back(std::move(part));
  }
  return group;
}

}  // namespace

void load_legacy_scoring(const DataNode& data, const Dialect& dialect, Problem& problem) {
  const Yaml stated = dialect.yaml[dialect.yaml["grading"] ? "grading" : "scoring"];
  stated.allow_keys(
      {"objective", "show_test_data_groups", "accept_score", "reject_score", "range", "on_reject"});
  if (const Yaml objective = stated["objective"]) {
    problem.lower_score_is_better = is_first_choice(objective, "min", "max");
  }
  // The oldest packages keep these in problem.yaml.
  Grading grading;
  read_scores(stated, grading);
  if (const Yaml rule = stated["on_reject"]) {
    grading.stops_at_failure = is_first_choice(rule, "first_error", "grade");
  }
  problem.scoring = graded_group(data, grading, dialect, problem);
  problem.scoring->scores_when_rejected = false;
}

}  // namespace judge::package::icpc
