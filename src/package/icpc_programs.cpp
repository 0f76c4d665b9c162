#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/yaml.hpp"
#include "package/icpc.hpp"

namespace judge::icpc {
namespace {

std::vector<PackageTree::Entry> entries_of(PackageTree& tree, const fs::path& folder) {
  const auto found = tree.find(folder);
  if (!found || !found->is_folder) return {};
  return tree.list(found->path).entries;
}

void load_checker(PackageTree& tree, Problem& problem) {
  const auto folder = tree.find("output_validator");
  if (!folder) return;
  const std::vector<PackageTree::Entry> inside = entries_of(tree, "output_validator");
  if (inside.empty()) {
    throw Error({display_path(folder->path)}, "this is not a folder with a program in it",
                "Put the validator's source in it, or remove it to compare with the answers.");
  }
  // Packages made for problemtools keep the program one level down.
  const PackageTree::Entry& program =
      inside.size() == 1 && inside.front().is_folder ? inside.front() : *folder;
  tree.check_contents(program);
  problem.checker = ProgramSource{.name = folder->name, .path = program.path};
}

void load_input_validators(PackageTree& tree, Problem& problem) {
  for (const PackageTree::Entry& entry : entries_of(tree, "input_validators")) {
    tree.check_contents(entry);
    problem.input_validators.push_back(
        {.name = "input_validators/" + entry.name, .path = entry.path});
  }
}

void load_included(PackageTree& tree, Problem& problem) {
  for (const PackageTree::Entry& folder : entries_of(tree, "include")) {
    if (!folder.is_folder) {
      if (to_lower(folder.name).starts_with("readme")) continue;
      throw Error({display_path(folder.path)}, "this file is in no language's folder",
                  "Move it to one such as include/cpp/, or to include/default/ for all languages.");
    }
    for (const fs::path& path : tree.check_contents(folder)) {
      if (contains(path, fs::path("__pycache__"))) continue;
      problem.included[folder.name].push_back(
          {path.lexically_relative(folder.path),
           with_constants(decode_data(read_file(path)).text, problem.constants)});
    }
  }
}

/// Turns "a/{b,c}" into "a/b" and "a/c".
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

void apply_submission_rules(const Yaml& rules, std::vector<FiledSolution>& solutions) {
  for (const auto& [glob, rule] : rules.entries()) {
    const std::vector<std::string> patterns = expand_braces(glob);
    for (FiledSolution& solution : solutions) {
      const auto matches = [&](const std::string& pattern) {
        return ::fnmatch(pattern.c_str(), solution.source.name.c_str(),
                         FNM_PATHNAME | FNM_LEADING_DIR) == 0;
      };
      if (std::ranges::none_of(patterns, matches)) continue;
      // Any other key may be a pattern over tests, so none is unknown.
      if (const Yaml value = rule["language"]) solution.source.language = value.text();
      if (const Yaml value = rule["entrypoint"]) solution.source.entry_point = value.text();
      if (const Yaml value = rule["model_solution"]) solution.is_model = value.boolean();
    }
  }
}

void load_solutions(PackageTree& tree, Problem& problem) {
  for (const PackageTree::Entry& folder : entries_of(tree, "submissions")) {
    if (!folder.is_folder) continue;
    for (const PackageTree::Entry& entry : tree.list(folder.path).entries) {
      tree.check_contents(entry);
      problem.solutions.push_back({.source = {.name = folder.name + "/" + entry.name,
                                              .path = entry.path,
                                              .is_solution = true},
                                   .folder = folder.name});
    }
  }
  if (const auto rules = tree.find("submissions/submissions.yaml")) {
    apply_submission_rules(Yaml::load(rules->path), problem.solutions);
  }
}

}  // namespace

void load_programs(PackageTree& tree, Problem& problem) {
  load_checker(tree, problem);
  load_input_validators(tree, problem);
  load_solutions(tree, problem);
  load_included(tree, problem);
}

}  // namespace judge::icpc
