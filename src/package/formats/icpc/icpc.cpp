#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/formats/icpc/parts.hpp"

namespace judge::package::icpc {
namespace {

Format read_version(const Yaml& version) {
  if (!version || version.text() == "legacy" || version.text() == "legacy-icpc") {
    return Format::icpc_legacy;
  }
  if (version.text() == "2025-09") return Format::icpc_2025;
  if (contains(split_words("2023-07-draft 2023-07 2025-09-draft"), version.text())) {
    return Format::icpc_draft;
  }
  version.fail(fmt::format("unknown package format '{}'", printable_line(version.text())),
               suggest(version.text(), {"2025-09", "2023-07-draft", "legacy", "legacy-icpc"}) +
                   " A newer format needs a newer judge.");
}

/// The drafts are hybrids, and may have the keys of both versions.
void check_keys(const Dialect& dialect) {
  const std::string modern = " version credits embargo_until allow_file_writing constants";
  std::string keys =
      "problem_format_version type name uuid source source_url license rights_owner limits "
      "keywords languages";
  if (dialect.format != Format::icpc_2025) {
    keys += " author validation validator_flags grading scoring libraries";
  }
  for (const Yaml::Entry& entry : dialect.yaml.entries()) {
    if (dialect.is_legacy() && contains(split_words(modern), entry.key.text())) {
      entry.key.fail(fmt::format("a legacy package has no '{}'", entry.key.text()),
                     "If this is a newer one, write 'problem_format_version: 2025-09'.");
    }
  }
  dialect.yaml.allow_keys(split_words(dialect.is_legacy() ? keys : keys + modern));
}

/// The standard asks for a list, but its own examples write "pass-fail interactive".
std::vector<std::string> read_words(const Yaml& value, std::string_view what,
                                    std::string_view known) {
  std::vector<std::string> words = words_in(value);
  for (const std::string& word : words) require_known(value, what, word, known);
  return words;
}

void read_type(Dialect& dialect) {
  const Yaml type = dialect.yaml["type"];
  std::vector<std::string> words =
      read_words(type, "type", "pass-fail scoring interactive multi-pass submit-answer");
  if (contains(words, "submit-answer")) {
    type.fail("submit-answer problems are not supported", "judge takes programs, not answers.");
  }
  dialect.is_scoring = contains(words, "scoring");
  if (dialect.is_scoring && contains(words, "pass-fail")) {
    type.fail("a problem cannot be both pass-fail and scoring", "Keep one.");
  }
  if (const Yaml validation = dialect.yaml["validation"]; validation.is_map()) {
    validation.allow_keys({"interactive", "multi-pass", "scoring"});
    words.emplace_back("custom");
    for (const auto& [key, value] : validation.entries()) {
      if (value.boolean()) words.push_back(key.text() == "scoring" ? "score" : key.text());
    }
  } else {
    std::ranges::copy(
        read_words(validation, "kind of validation", "default custom interactive score multi-pass"),
        std::back_inserter(words));
  }
  dialect.is_interactive = contains(words, "interactive");
  dialect.is_multi_pass = contains(words, "multi-pass");
  dialect.validator_scores = contains(words, "score");
  dialect.has_custom_validation = contains(words, "custom") || dialect.is_interactive ||
                                  dialect.is_multi_pass || dialect.validator_scores;
  if (dialect.validator_scores && !dialect.is_scoring) {
    dialect.yaml["validation"].fail("the validator gives scores, but this problem is pass-fail",
                                    "Write 'type: scoring' too.");
  }
}

void read_title(const Yaml& name, Problem& problem) {
  Yaml title = name;
  if (name.is_map()) {
    title = name["en"] || name.entries().empty() ? name["en"] : name.entries().front().value;
  }
  if (title) problem.title = printable_line(trim(title.text()));
}

void read_file_writing(const Yaml& allowed, Problem& problem) {
  if (!allowed) return;
  problem.checker_sees_files = allowed.boolean() && problem.checker;
  if (allowed.boolean()) return;
  warn(problem, allowed.where(),
       "allow_file_writing: false is not enforced; a program may write to its working folder, "
       "which is emptied after each test");
}

/// problemtools lets a later tolerance replace an earlier one, where 2025-09 calls that an error.
void keep_last_tolerances(std::vector<std::string>& flags) {
  std::vector<std::string> kept;
  std::string absolute;
  std::string relative;
  size_t count = 0;
  for (size_t index = 0; index < flags.size(); ++index) {
    const std::string& flag = flags[index];
    const bool is_absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
    const bool is_relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
    if ((!is_absolute && !is_relative) || index + 1 == flags.size()) {
      kept.push_back(flag);
      continue;
    }
    ++count;
    ++index;
    if (is_absolute) absolute = flags[index];
    if (is_relative) relative = flags[index];
  }
  if (count < 2) return;
  if (!relative.empty()) kept.insert(kept.begin(), {"float_relative_tolerance", relative});
  if (!absolute.empty()) kept.insert(kept.begin(), {"float_absolute_tolerance", absolute});
  flags = std::move(kept);
}

bool has_file(const DataNode& node, std::optional<Yaml> DataNode::*file) {
  return node.*file || std::ranges::any_of(node.folders, [&](const DataNode& folder) {
           return has_file(folder, file);
         });
}

void load_either_scoring(const DataNode& data, const Dialect& dialect, Problem& problem) {
  const bool is_hybrid = dialect.format == Format::icpc_draft &&
                         has_file(data, &DataNode::legacy_settings) &&
                         !has_file(data, &DataNode::settings);
  if (dialect.is_legacy() || is_hybrid) {
    load_legacy_scoring(data, dialect, problem);
  } else {
    load_scoring(data, problem);
  }
}

}  // namespace

Dialect read_dialect(const PackageTree& tree) {
  const auto file = tree.find("problem.yaml");
  // Unit tests need no settings.
  const bool has_unit_tests = tree.find("unit_tests").has_value();
  if (!file && !has_unit_tests && !tree.find("domjudge-problem.ini") && !tree.find(".timelimit")) {
    throw Error({display_path(tree.root())}, "this folder has no problem.yaml",
                "With tests in data/sample/ or data/secret/, it needs that file. Create it "
                "with the one line 'problem_format_version: 2025-09'.");
  }
  Dialect dialect{.yaml = file
                              ? Yaml::load(file->path)
                              : Yaml::parse(has_unit_tests ? "problem_format_version: 2025-09" : "",
                                            display_path(tree.root() / "problem.yaml"))};
  dialect.format = read_version(dialect.yaml["problem_format_version"]);
  check_keys(dialect);
  read_type(dialect);
  if (dialect.is_scoring && has_unit_tests) {
    dialect.yaml["type"].fail("unit tests are not scored by the package",
                              "Remove 'type', and give the problem a 'credit' in judge.yaml.");
  }
  dialect.validator_flags = words_in(dialect.yaml["validator_flags"]);
  return dialect;
}

void load(PackageTree& tree, SecretTests secret_tests, Problem& problem) {
  check_root_names(tree, problem);
  Dialect dialect = read_dialect(tree);
  const Yaml& yaml = dialect.yaml;
  problem.format = dialect.format;
  read_title(yaml["name"], problem);
  read_limits(dialect, problem);
  problem.languages = words_in(yaml["languages"]);
  if (contains(problem.languages, "all")) problem.languages.clear();
  if (const auto recipe = tree.find("generators/tests.yaml")) {
    if (dialect.is_legacy()) {
      throw Error({display_path(recipe->path)}, "a legacy package cannot have a recipe",
                  "Write 'problem_format_version: 2025-09' in problem.yaml.");
    }
    problem.recipe = recipe->path;
  }
  problem.constants = read_constants(yaml["constants"]);

  load_programs(tree, dialect, problem);
  dialect.has_several_validators = !problem.further_checkers.empty();
  read_file_writing(yaml["allow_file_writing"], problem);
  read_domjudge_files(tree, problem);
  const DataNode data = load_tests(tree, dialect, secret_tests, problem);
  if (dialect.format != Format::icpc_2025 && !problem.checker && !problem.interactor) {
    for (Test& test : problem.tests) keep_last_tolerances(test.checker_args);
  }
  // A problem with a recipe may have no secret tests yet. Its groups are known only once the recipe
  // has been run.
  if (dialect.is_scoring && problem.has_secret_tests()) load_either_scoring(data, dialect, problem);
}

}  // namespace judge::package::icpc
