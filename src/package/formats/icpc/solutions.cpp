// The filed solutions, and what is expected of each.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "package/formats/icpc/parts.hpp"

namespace judge::package::icpc {
namespace {

using TimeBound = Expectation::TimeBound;

/// The verdicts that these names cover. The format knows only four. Its tools report too much
/// memory as a crash, and too much output as a crash or a wrong answer.
std::vector<Verdict> verdicts_named(const std::vector<std::string>& names) {
  std::vector<Verdict> verdicts;
  for (const Verdict verdict : {Verdict::ac, Verdict::wa, Verdict::tle, Verdict::rte}) {
    if (contains(names, to_string(verdict))) verdicts.push_back(verdict);
  }
  if (contains(names, "RTE")) verdicts.push_back(Verdict::mle);
  if (contains(names, "RTE") || contains(names, "WA")) verdicts.push_back(Verdict::ole);
  return verdicts;
}

std::vector<Verdict> read_verdicts(const Yaml& value) {
  const std::vector<std::string> names = value.texts();
  for (const std::string& name : names) require_known(value, "verdict", name, "AC WA TLE RTE");
  if (names.empty()) value.fail("this list has no verdicts", "Name some, or remove the key.");
  return verdicts_named(names);
}

TimeBound implied_bound(const Expectation& rule) {
  if (!rule.permitted.empty() && !contains(rule.permitted, Verdict::tle)) return TimeBound::lower;
  return rule.required == std::vector{Verdict::tle} ? TimeBound::upper : TimeBound::none;
}

/// What a folder such as wrong_answer expects. Packages in a draft format get the legacy rules,
/// because the tools of their time checked them by those.
Expectation rule_of_folder(const std::string& folder, const Dialect& dialect) {
  struct Defaults {
    std::string_view folder;
    std::string_view permitted;
    std::string_view legacy_permitted;
    std::string_view required;
  };
  constexpr Defaults table[] = {{"accepted", "AC", "AC", ""},
                                {"wrong_answer", "AC WA", "AC WA", "WA"},
                                {"time_limit_exceeded", "AC TLE", "AC WA TLE", "TLE"},
                                {"run_time_error", "AC RTE", "", "RTE"},
                                {"rejected", "", "", "WA TLE RTE"},
                                {"brute_force", "AC TLE RTE", "AC TLE RTE", "TLE RTE"}};
  const bool is_modern = dialect.format == Format::icpc_2025;
  Expectation rule{.origin = "the folder " + folder};
  for (const Defaults& row : table) {
    if (row.folder != folder) continue;
    rule.permitted = verdicts_named(split_words(is_modern ? row.permitted : row.legacy_permitted));
    rule.required = verdicts_named(split_words(row.required));
  }
  if (folder == "partially_accepted") rule.score = Expectation::Score::partial;
  if (is_modern || folder != "wrong_answer") rule.time_bound = implied_bound(rule);
  return rule;
}

void read_expected_score(const Yaml& value, const Dialect& dialect, Expectation& rule) {
  if (!dialect.is_scoring) {
    value.fail("'score' is for scoring problems, but this one is pass-fail", "Remove it.");
  }
  const std::vector<Yaml> ends = value.is_list() ? value.items() : std::vector{value, value};
  if (ends.size() != 2 || ends[0].number() > ends[1].number()) {
    value.fail("this is not a score", "Write a number, or the least and the most: [20, 40].");
  }
  rule.score = Expectation::Score::in_range;
  rule.least_score = ends[0].number();
  rule.most_score = ends[1].number();
}

constexpr std::string_view rule_keys = "permitted required score message use_for_time_limit";

/// Returns `rule`, with whatever `keys` states put in place of what it held.
Expectation read_rule(const Yaml& glob, const Yaml& keys, const Dialect& dialect,
                      Expectation rule) {
  const auto is_stated = [&](const std::string& key) { return static_cast<bool>(keys[key]); };
  if (std::ranges::none_of(split_words(rule_keys), is_stated)) return rule;
  rule.origin = fmt::format("submissions.yaml:{}", glob.where().line);
  if (const Yaml value = keys["permitted"]) rule.permitted = read_verdicts(value);
  if (const Yaml value = keys["required"]) rule.required = read_verdicts(value);
  if (const Yaml value = keys["score"]) read_expected_score(value, dialect, rule);
  if (const Yaml value = keys["message"]) rule.message = value.text();
  if (keys["permitted"] || keys["required"]) rule.time_bound = implied_bound(rule);
  if (const Yaml use = keys["use_for_time_limit"]) {
    if (use.text() == "lower" || use.text() == "upper") {
      rule.time_bound = use.text() == "lower" ? TimeBound::lower : TimeBound::upper;
    } else if (!use.boolean()) {
      rule.time_bound = TimeBound::none;
    }
  }
  return rule;
}

/// Reads the rules on particular tests. Every key that is not a known one is a pattern over tests,
/// and holds a map.
std::vector<Expectation> read_rules_on_tests(const Yaml& keys, const Dialect& dialect) {
  const std::string known = std::string(rule_keys) + " language entrypoint authors model_solution";
  std::vector<Expectation> rules;
  for (const auto& [key, value] : keys.entries()) {
    if (value && !value.is_map()) require_known(key, "key", key.text(), known);
    if (contains(split_words(known), key.text())) continue;
    value.allow_keys(split_words(rule_keys));
    rules.push_back(read_rule(key, value, dialect, {.tests = expand_braces(key)}));
  }
  return rules;
}

/// Applies submissions.yaml. A solution's first expectation is that of its folder, which an entry
/// for exactly that folder changes. Any other entry adds an expectation.
void apply_submission_rules(const Yaml& file, const Dialect& dialect,
                            std::vector<FiledSolution>& solutions) {
  for (const auto& [glob, keys] : file.entries()) {
    const std::vector<std::string> patterns = expand_braces(glob);
    const std::vector<Expectation> on_tests = read_rules_on_tests(keys, dialect);
    const Expectation on_all = read_rule(glob, keys, dialect, {});
    for (FiledSolution& solution : solutions) {
      if (!matches_pattern(patterns, solution.source.name)) continue;
      if (const Yaml value = keys["language"]) solution.source.language = value.text();
      if (const Yaml value = keys["entrypoint"]) solution.source.entry_point = value.text();
      if (const Yaml value = keys["model_solution"]) solution.is_model = value.boolean();
      std::vector<Expectation>& rules = solution.expectations;
      if (glob.text() == solution.folder) {
        rules.front() = read_rule(glob, keys, dialect, rules.front());
      } else {
        rules.push_back(on_all);
      }
      append(rules, on_tests);
    }
  }
}

/// DOMjudge's "@EXPECTED_RESULTS@: CORRECT, TIMELIMIT" in a comment.
void read_expected_results(const fs::path& file, std::vector<Expectation>& rules) {
  const std::map<std::string, std::string> codes = {
      {"accepted", "AC"},     {"correct", "AC"},
      {"wrong_answer", "WA"}, {"wrong-answer", "WA"},
      {"no-output", "WA"},    {"output-limit", "WA"},
      {"timelimit", "TLE"},   {"time_limit_exceeded", "TLE"},
      {"run-error", "RTE"},   {"run_time_error", "RTE"}};
  constexpr std::string_view tag = "@expected_results@:";
  const std::string text = to_lower(read_file(file));
  const size_t found = text.find(tag);
  if (found == std::string::npos) return;
  const size_t start = found + tag.size();
  std::vector<std::string> names;
  for (const std::string& word :
       split_words(replace_all(text.substr(start, text.find('\n', start) - start), ",", " "))) {
    if (codes.contains(word)) names.push_back(codes.at(word));
  }
  if (names.empty()) return;
  Expectation rule{.origin = "@EXPECTED_RESULTS@"};
  if (!contains(names, "AC")) rule.required = verdicts_named(names);
  names.emplace_back("AC");
  rule.permitted = verdicts_named(names);
  rules.push_back(std::move(rule));
}

bool asks_nothing(const Expectation& rule) {
  return rule.permitted.empty() && rule.required.empty() && rule.message.empty() &&
         rule.score == Expectation::Score::any && rule.time_bound == TimeBound::none;
}

}  // namespace

std::vector<std::string> expand_braces(const Yaml& glob) {
  constexpr size_t most_patterns = 10'000;
  std::vector<std::string> patterns;
  std::vector<std::string> pending = {glob.text()};
  while (!pending.empty()) {
    std::string pattern = std::move(pending.back());
    pending.pop_back();
    const size_t close = pattern.find('}');
    const size_t open = close == std::string::npos ? close : pattern.rfind('{', close);
    if (open == std::string::npos) {
      while (pattern.ends_with('/')) pattern.pop_back();
      patterns.push_back(std::move(pattern));
      continue;
    }
    for (const std::string& choice : split(pattern.substr(open + 1, close - open - 1), ',')) {
      pending.push_back(
          fmt::format("{}{}{}", pattern.substr(0, open), trim(choice), pattern.substr(close + 1)));
    }
    if (patterns.size() + pending.size() > most_patterns) {
      glob.fail("this pattern has too many alternatives", "Use * in place of some braces.");
    }
  }
  return patterns;
}

void load_solutions(PackageTree& tree, const Dialect& dialect, Problem& problem) {
  const std::vector<std::string> classic =
      split_words("accepted wrong_answer time_limit_exceeded run_time_error");
  for (const PackageTree::Entry& folder : tree.entries_of("submissions")) {
    if (!folder.is_folder) continue;
    for (const PackageTree::Entry& entry : tree.list(folder.path).entries) {
      if (entry.name.ends_with(".disabled") || entry.name == "__pycache__") continue;
      FiledSolution solution{.source = {.name = folder.name + "/" + entry.name,
                                        .path = entry.path,
                                        .is_solution = true},
                             .folder = folder.name,
                             .expectations = {rule_of_folder(folder.name, dialect)}};
      for (const fs::path& file : tree.check_contents(entry)) {
        if (!contains(classic, folder.name)) read_expected_results(file, solution.expectations);
      }
      solution.source.language = language_by_shebang(entry, dialect);
      problem.solutions.push_back(std::move(solution));
    }
  }
  if (const auto rules = tree.find("submissions/submissions.yaml")) {
    apply_submission_rules(Yaml::load(rules->path), dialect, problem.solutions);
  }
  for (FiledSolution& solution : problem.solutions) {
    std::erase_if(solution.expectations, asks_nothing);
  }
}

}  // namespace judge::package::icpc
