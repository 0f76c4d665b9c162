#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "package/formats/hydro/hydro.hpp"
#include "package/formats/pairs/pairs.hpp"

namespace judge::package::hydro {
namespace {

using Combine = ScoreGroup::Combine;

// In these two structs a score of 0 means that none is stated, as on Hydro.
struct Case {
  TestPair pair;
  course::LimitOverride limits;
  double score = 0;
};

struct Subtask {
  std::int64_t id = 0;
  Location where;
  Combine combine = Combine::min;
  double score = 0;
  course::LimitOverride limits;
  std::vector<std::string> needs;
  std::vector<Case> cases;
};

double read_score(const Yaml& score) {
  if (!score) return 0;
  if (score.number() < 0) score.fail("a score cannot be negative", "Write 0 or more.");
  return score.number();
}

std::vector<Case> read_cases(PackageTree& data, const Yaml& list,
                             const course::LimitOverride& limits) {
  std::vector<Case> cases;
  for (const Yaml& item : list.items()) {
    item.allow_keys({"input", "output", "time", "memory", "score", "id"});
    const auto file = [&](const char* key) {
      const Yaml name = item[key];
      const bool is_absent = !name || name.text().empty() || name.text() == no_test_data;
      return is_absent ? fs::path(no_test_data) : named_file(data, name);
    };
    TestPair pair{.input = file("input"), .answer = file("output")};
    pair.name = (pair.input == no_test_data ? pair.answer : pair.input).stem();
    const auto has_name = [&](const Case& other) { return other.pair.name == pair.name; };
    if (std::ranges::any_of(cases, has_name)) pair.name += fmt::format("-{}", cases.size() + 1);
    cases.push_back({std::move(pair), read_limits(item, limits), read_score(item["score"])});
  }
  return cases;
}

Subtask read_subtask(PackageTree& data, const Yaml& item, std::int64_t place) {
  item.allow_keys({"id", "score", "type", "if", "time", "memory", "cases"});
  Subtask subtask{.id = item["id"] ? item["id"].integer() : place,
                  .where = item.where(),
                  .score = read_score(item["score"]),
                  .limits = read_limits(item, {})};
  if (const Yaml type = item["type"]; type && type.text() != "min") {
    require_known(type, "type of subtask", type.text(), "min max sum");
    subtask.combine = type.text() == "sum" ? Combine::sum : Combine::max;
  }
  for (const std::string& id : item["if"].texts()) subtask.needs.push_back("secret/" + id);
  subtask.cases = read_cases(data, item["cases"], subtask.limits);
  return subtask;
}

/// The subtask that a test's name gives: 2 for both "a2-3" and "2_3".
std::optional<std::int64_t> subtask_in_name(const std::string& name) {
  constexpr const char* digits = "0123456789";
  const size_t mark = name.find_last_not_of(digits);
  if (mark == std::string::npos || mark == 0 || mark + 1 == name.size()) return std::nullopt;
  if (name[mark] != '-' && name[mark] != '_') return std::nullopt;
  const size_t start = name.find_last_not_of(digits, mark - 1) + 1;
  return parse_integer(name.substr(start, mark - start));
}

void add_found_cases(PackageTree& data, std::vector<Subtask>& subtasks, Problem& problem) {
  for (TestPair& pair : find_pairs(data, problem)) {
    const std::optional<std::int64_t> named = subtask_in_name(pair.name);
    auto subtask = std::ranges::find(subtasks, named.value_or(1), &Subtask::id);
    if (subtask == subtasks.end()) {
      subtask = subtasks.insert(subtask, {.id = named.value_or(1),
                                          .where = {shown_path(pair.input)},
                                          .combine = named ? Combine::min : Combine::sum});
    }
    subtask->cases.push_back({std::move(pair), subtask->limits});
  }
}

/// The parts that state no score share evenly what the others leave of the total.
template <typename Part>
void share_out(double total, std::vector<Part>& parts) {
  std::vector<Part*> unscored;
  for (Part& part : parts) {
    total -= part.score;
    if (part.score == 0) unscored.push_back(&part);
  }
  const std::vector<double> shares = even_shares(std::max(total, 0.0), unscored.size());
  for (size_t index = 0; index < shares.size(); ++index) unscored[index]->score = shares[index];
}

ScoreGroup add_subtask(Subtask& subtask, bool is_alone, Problem& problem) {
  const std::string id = std::to_string(subtask.id);
  if (subtask.cases.empty()) {
    throw Error(subtask.where, fmt::format("subtask {} has no cases", id),
                fmt::format("List them under 'cases', or name their files like {}-1.in.", id));
  }
  if (subtask.combine == Combine::sum) share_out(subtask.score, subtask.cases);
  ScoreGroup group{.name = "secret/" + id,
                   .where = subtask.where,
                   .combine = subtask.combine,
                   .needs = subtask.needs,
                   .awards = ScoreGroup::Awards::rounded_down};
  for (const Case& own : subtask.cases) {
    double worth = own.score == 0 && subtask.combine != Combine::sum ? subtask.score : own.score;
    if (subtask.combine == Combine::min) worth = std::min(worth, subtask.score);
    group.tests.push_back({problem.tests.size(), worth});
    problem.tests.push_back(secret_test(own.pair, is_alone ? "" : id));
    problem.tests.back().limits = own.limits;
    if (problem.checker && problem.checker->protocol == Protocol::lemon && worth >= 1) {
      // A Lemon checker must be told the test's real points, because many ignore that argument and
      // print a fixed number.
      problem.tests.back().checker_args = {fmt::format("{:.0f}", worth)};
    }
  }
  return group;
}

}  // namespace

void load_tests(PackageTree& data, const Yaml& config, Problem& problem) {
  std::vector<Subtask> subtasks;
  if (const Yaml cases = config["cases"]; !cases.items().empty()) {
    subtasks.push_back({.id = 1,
                        .where = cases.where(),
                        .combine = Combine::sum,
                        .cases = read_cases(data, cases, {})});
  } else {
    for (const Yaml& item : config["subtasks"].items()) {
      Subtask subtask = read_subtask(data, item, std::ssize(subtasks) + 1);
      if (std::ranges::count(subtasks, subtask.id, &Subtask::id) > 0) {
        item.fail(fmt::format("two subtasks have the id {}", subtask.id), "Give each its own.");
      }
      subtasks.push_back(std::move(subtask));
    }
  }
  if (std::ranges::all_of(subtasks, [](const Subtask& own) { return own.cases.empty(); })) {
    add_found_cases(data, subtasks, problem);
  }
  if (subtasks.empty()) return;
  std::ranges::stable_sort(subtasks, {}, &Subtask::id);
  share_out(100, subtasks);
  ScoreGroup all{.name = "all", .where = config.where()};
  for (Subtask& subtask : subtasks) {
    all.groups.push_back(add_subtask(subtask, subtasks.size() == 1, problem));
  }
  check_needs(all.groups);
  problem.scoring = std::move(all);
}

}  // namespace judge::package::hydro
