#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "package/formats/pairs/pairs.hpp"
#include "package/loaders.hpp"

namespace judge::package {
namespace {

constexpr double luogu_full_score = 100;

struct LuoguTest {
  TestPair pair;
  double score = 0;
  std::int64_t subtask = 0;
  course::LimitOverride limits;
};

double luogu_number(const Yaml& value, double least, const char* unit) {
  const std::optional<double> number = parse_number(value.text());
  if (!number || *number < least || *number > 1e9) {
    value.fail(fmt::format("'{}' cannot be a number of {}", printable_line(value.text(), 60), unit),
               fmt::format("Write a number from {} up, without a unit.", least));
  }
  return *number;
}

void read_luogu_config(const Yaml& config, std::vector<LuoguTest>& tests) {
  std::map<std::string, LuoguTest*> by_file;
  for (LuoguTest& test : tests) {
    by_file[to_lower(test.pair.input.filename().native())] = &test;
    by_file[to_lower(test.pair.answer.filename().native())] = &test;
  }
  for (const auto& [key, settings] : config.entries()) {
    const auto found = by_file.find(to_lower(key.text()));
    if (found == by_file.end()) {
      key.fail(fmt::format("no test has a file named '{}'", printable_line(key.text())),
               "Add the test's files, or remove this entry.");
    }
    LuoguTest& test = *found->second;
    settings.allow_keys({"timeLimit", "memoryLimit", "score", "subtaskId", "isPretest"});
    if (const Yaml time = settings["timeLimit"]) {
      test.limits.time =
          scaled(std::chrono::milliseconds(1), luogu_number(time, 1, "milliseconds"));
    }
    if (const Yaml memory = settings["memoryLimit"]) {
      // A value below 1024 KB was surely meant in MB. It is refused, since every solution would be
      // MLE.
      test.limits.memory = kib(static_cast<std::uint64_t>(luogu_number(memory, 1024, "KB")));
    }
    if (const Yaml score = settings["score"]) test.score = luogu_number(score, 0, "points");
    if (const Yaml subtask = settings["subtaskId"]) test.subtask = subtask.integer();
  }
}

/// Luogu's data does not say whether a subtask earns the sum or the minimum of its tests' points.
/// Authors who mean the minimum give each test the whole subtask's points. So the minimum is taken
/// if it makes the total 100 and the sum does not.
bool subtasks_take_minimum(const std::vector<ScoreGroup>& subtasks) {
  double of_tests = 0;
  double of_minima = 0;
  for (const ScoreGroup& subtask : subtasks) {
    for (const ScoredTest& test : subtask.tests) of_tests += test.worth.value_or(0);
    of_minima += std::ranges::min(subtask.tests, {}, &ScoredTest::worth).worth.value_or(0);
  }
  const auto is_full = [](double total) { return std::abs(total - luogu_full_score) < 1e-6; };
  return !is_full(of_tests) && is_full(of_minima);
}

void add_luogu_tests(std::vector<LuoguTest> tests, const Location& where, Problem& problem) {
  std::ranges::stable_sort(tests, {}, &LuoguTest::subtask);
  const bool has_subtasks = tests.front().subtask != tests.back().subtask;
  ScoreGroup all{.name = "all", .where = where};
  for (const LuoguTest& own : tests) {
    Test test = secret_test(own.pair, has_subtasks ? std::to_string(own.subtask) : "");
    test.limits = own.limits;
    if (!problem.checker && !problem.interactor) test.checker_args = {"trimmed_lines"};
    if (all.groups.empty() || all.groups.back().name != test.group) {
      all.groups.push_back({.name = test.group, .where = where});
    }
    all.groups.back().tests.push_back({problem.tests.size(), own.score});
    problem.tests.push_back(std::move(test));
  }
  const bool takes_minimum = subtasks_take_minimum(all.groups);
  if (takes_minimum) {
    for (ScoreGroup& subtask : all.groups) subtask.combine = ScoreGroup::Combine::min;
  }
  if (has_subtasks) {
    problem.warnings.push_back(
        fmt::format("{} cannot say how a subtask is scored; each gets the {} of its tests' points",
                    where.file, takes_minimum ? "minimum" : "sum"));
  }
  if (const double total = most_of(all).value_or(0); std::abs(total - luogu_full_score) > 1e-6) {
    problem.warnings.push_back(fmt::format("the points in {} come to {:.10g}, not {}", where.file,
                                           total, luogu_full_score));
  }
  problem.scoring = std::move(all);
}

void load_luogu_programs(PackageTree& tree, Problem& problem) {
  if (const auto file = tree.find_in_any_case("checker.cpp")) {
    const std::string text = read_typed_file(file->path);
    if (!contains(text, "testlib") && !contains(text, "registerTestlibCmd")) {
      throw Error({shown_path(file->path)},
                  "this checker does not use testlib, so there is no telling how to call it",
                  "Say how in a Hydro config.yaml, with 'checker: checker.cpp' and a checker_type: "
                  "testlib, lemon, hustoj, syzoj, qduoj or kattis.");
    }
    // On Luogu an interactor is called checker.cpp too.
    (!contains(text, "registerInteraction") ? problem.checker : problem.interactor) =
        ProgramSource{.name = file->name,
                      .path = file->path,
                      .language = "cpp",
                      .protocol = Protocol::testlib,
                      .cpp_options = {"-std=c++14", "-fno-asm"}};
  }
  if (const auto library = tree.find_in_any_case("interactive_lib.cpp")) {
    std::string text = read_typed_file(library->path);
    if (!trim(text).empty()) problem.included["cpp"] = {{"interactive_lib.cpp", std::move(text)}};
  }
}

}  // namespace

void load_luogu(PackageTree& tree, Problem& problem) {
  problem.points_scale = 1;
  load_luogu_programs(tree, problem);
  const std::vector<TestPair> pairs = find_pairs(tree, problem);
  const std::vector<double> shares = even_shares(luogu_full_score, pairs.size());
  std::vector<LuoguTest> tests;
  tests.reserve(pairs.size());
  for (size_t index = 0; index < pairs.size(); ++index)
    tests.push_back({pairs[index], shares[index]});

  auto config = tree.find_in_any_case("config.yml");
  if (!config) config = tree.find_in_any_case("config.yaml");
  if (config) read_luogu_config(Yaml::load(config->path), tests);
  if (tests.empty()) return;
  add_luogu_tests(std::move(tests), {shown_path(config ? config->path : tree.root())}, problem);
}

}  // namespace judge::package
