// The files that give a test its arguments.

#include <fmt/core.h>

#include "base/strings.hpp"
#include "package/formats/icpc/parts.hpp"

namespace judge::package::icpc {
namespace {

std::vector<std::string> read_arguments(const Yaml& value) {
  // A single text is split into words. Taken as one argument, "float_tolerance 1e-6" would silently
  // mean something else.
  return value.is_scalar() ? split_words(value.text()) : value.texts();
}

/// Arguments for all validators, or a map from their names to arguments.
ValidatorArgs read_validator_args(const Yaml& value) {
  if (!value.is_map()) return {{"", read_arguments(value)}};
  ValidatorArgs by_name;
  for (const auto& [name, args] : value.entries()) by_name[name.text()] = read_arguments(args);
  return by_name;
}

void set_checker_args(const std::vector<std::string>& args, const Location& where,
                      const Dialect& dialect, Test& test) {
  test.checker_args = dialect.validator_flags;
  append(test.checker_args, args);
  test.checker_args_where = where;
}

constexpr std::string_view argument_keys =
    "args input_validator_args output_validator_args input_visualizer_args output_visualizer_args "
    "full_feedback ";

void apply_arguments(const Yaml& yaml, const Dialect& dialect, Test& test) {
  if (const Yaml value = yaml["args"]) test.args = read_arguments(value);
  if (const Yaml value = yaml["output_validator_args"]) {
    set_checker_args(read_arguments(value), value.where(), dialect, test);
  }
  if (const Yaml value = yaml["input_validator_args"]) {
    test.validator_args = read_validator_args(value);
  }
  if (const Yaml value = yaml["full_feedback"]) test.full_feedback = value.boolean();
}

void refuse_keys_of_scoring(const Yaml& yaml, std::string_view keys, const Dialect& dialect) {
  for (const Yaml::Entry& entry : yaml.entries()) {
    const std::string& key = entry.key.text();
    if (dialect.is_scoring || !contains(split_words(keys), key)) continue;
    entry.key.fail(fmt::format("'{}' is for scoring problems, but this one is pass-fail", key),
                   "Write 'type: scoring' in problem.yaml, or remove the key.");
  }
}

/// Legacy flags may also be a map with the keys `name` and `flags`, which applies to one validator.
ValidatorArgs read_legacy_flags(const Yaml& value) {
  if (!value.is_map() || !value["flags"]) return read_validator_args(value);
  value.allow_keys({"name", "flags"});
  return {{value["name"] ? value["name"].text() : "", read_arguments(value["flags"])}};
}

}  // namespace

void apply_settings(const Yaml& yaml, bool is_for_group, const Dialect& dialect, Test& test) {
  const std::string scoring_keys = "max_score score_aggregation require_pass";
  refuse_keys_of_scoring(yaml, scoring_keys, dialect);
  for (const Yaml::Entry& entry : yaml.entries()) {
    if (entry.key.text().starts_with("static_validat")) {
      entry.key.fail("static validators are not supported",
                     "Remove the key to judge on the tests alone.");
    }
    if (is_for_group && (entry.key.text() == "title" || entry.key.text() == "hint")) {
      entry.key.fail("the standard gives a group no " + entry.key.text(),
                     "Put it under the group's name in hints.yaml, beside problem.yaml.");
    }
  }
  yaml.allow_keys(split_words(std::string(argument_keys) + "description " +
                              (is_for_group ? scoring_keys : "hint")));
  if (const Yaml hint = yaml["hint"]) test.hint = hint.text();
  apply_arguments(yaml, dialect, test);
}

void apply_legacy_settings(const Yaml& yaml, const Dialect& dialect, Test& test) {
  if (const Yaml scoring = yaml["scoring"]) {
    scoring.fail("'scoring' belongs to a draft of the format that is not supported",
                 "Rename the file to test_group.yaml, and use max_score and score_aggregation.");
  }
  refuse_keys_of_scoring(yaml, "accept_score reject_score range", dialect);
  yaml.allow_keys(split_words(
      (dialect.is_legacy() ? "" : std::string(argument_keys) + "description ") +
      "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score "
      "reject_score range"));
  if (const Yaml grading = yaml["grading"];
      grading && !dialect.is_scoring && grading.text() != "default") {
    grading.fail("a grader is for scoring problems, but this one is pass-fail",
                 "Write 'type: scoring' in problem.yaml, or remove the key.");
  }
  for (const std::string& flag : words_in(yaml["grader_flags"])) {
    if (!dialect.is_scoring &&
        contains(split_words("ignore_sample always_accept accept_if_any_accepted"), flag)) {
      yaml["grader_flags"].fail(
          "'" + flag + "' is not supported in a pass-fail problem",
          "Remove it, and every test must pass; or write 'type: scoring' in problem.yaml.");
    }
  }
  for (const auto& [key, value] : yaml.entries()) {
    if (key.text() == "input_validator_flags") test.validator_args = read_legacy_flags(value);
    if (key.text() != "output_validator_flags") continue;
    const ValidatorArgs flags = read_legacy_flags(value);
    if (flags.size() != 1 || (!flags.contains("") && dialect.has_several_validators)) {
      value.fail("flags for one of several output validators are not supported",
                 "Give them all the same flags, as one string.");
    }
    set_checker_args(flags.begin()->second, value.where(), dialect, test);
  }
  apply_arguments(yaml, dialect, test);
}

}  // namespace judge::package::icpc
