#include "package/icpc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/yaml.hpp"

namespace judge::icpc {
namespace {

void check_version(const Yaml& yaml) {
  const Yaml version = yaml["problem_format_version"];
  const std::string remedy =
      "This version of judge reads ICPC packages that say 'problem_format_version: 2025-09'.";
  if (!version) {
    version.fail("a package without problem_format_version is 'legacy', which is not supported yet",
                 remedy);
  }
  if (version.text() != "2025-09") {
    version.fail(
        fmt::format("the package format '{}' is not supported yet", printable_line(version.text())),
        remedy);
  }
}

void check_type(const Yaml& type) {
  const std::vector<std::string> types = {"pass-fail", "scoring", "interactive", "multi-pass",
                                          "submit-answer"};
  // The standard asks for a list, but its own examples write "pass-fail interactive".
  for (const std::string& word : split_words(join(type.texts(), " "))) {
    if (!contains(types, word)) {
      type.fail(fmt::format("unknown type '{}'", printable_line(word)), suggest(word, types));
    }
    if (word == "pass-fail") continue;
    type.fail(fmt::format("{} problems are not supported yet", word),
              word == "scoring"
                  ? "For partial marks, use a pass-fail problem with 'credit:' in judge.yaml."
                  : "This version of judge takes pass-fail problems only.");
  }
}

/// A limit, which the standard writes as a bare number in a fixed unit.
double read_limit(const Yaml& value, std::string_view unit) {
  constexpr double smallest = 0.001;
  constexpr double largest = 1e7;
  const std::optional<double> number = parse_number(value.text());
  if (!number || *number < smallest || *number > largest) {
    value.fail(fmt::format("'{}' cannot be a limit", printable_line(shorten(value.text(), 60))),
               fmt::format("Write a number of {} above zero, without the unit.", unit));
  }
  return *number;
}

Bytes read_size(const Yaml& value, Bytes unit, std::string_view unit_name) {
  return {
      static_cast<std::uint64_t>(read_limit(value, unit_name) * static_cast<double>(unit.count))};
}

void read_limits(const Yaml& map, Problem& problem) {
  map.allow_keys({"time_limit", "time_multipliers", "time_resolution", "memory", "output", "code",
                  "compilation_time", "compilation_memory", "validation_time", "validation_memory",
                  "validation_output", "validation_passes"});
  map["time_multipliers"].allow_keys({"ac_to_time_limit", "time_limit_to_tle"});
  const auto seconds = [&](std::string_view key, Duration& limit) {
    if (const Yaml value = map[key]) {
      limit = scaled(std::chrono::seconds(1), read_limit(value, "seconds"));
    }
  };
  const auto mebibytes = [&](std::string_view key, Bytes& limit) {
    if (const Yaml value = map[key]) limit = read_size(value, mib(1), "MiB");
  };
  seconds("time_limit", problem.limits.time);
  mebibytes("memory", problem.limits.memory);
  mebibytes("output", problem.limits.output);
  seconds("compilation_time", problem.compile_limits.time);
  mebibytes("compilation_memory", problem.compile_limits.memory);
  seconds("validation_time", problem.checker_limits.time);
  mebibytes("validation_memory", problem.checker_limits.memory);
  mebibytes("validation_output", problem.checker_limits.output);
  if (const Yaml code = map["code"]) problem.code_limit = read_size(code, kib(1), "KiB");
}

void read_title(const Yaml& name, Problem& problem) {
  Yaml title = name;
  if (name.is_map()) {
    title = name["en"] || name.entries().empty() ? name["en"] : name.entries().front().value;
  }
  if (title) problem.title = printable_line(trim(title.text()));
}

/// Each of these changes verdicts, so judging without it could be wrong.
void refuse_unsupported_folders(PackageTree& tree) {
  struct Refusal {
    const char* folder;
    const char* message;
    const char* remedy;
  };
  constexpr Refusal refusals[] = {
      {"static_validator", "static validators are not supported yet",
       "Remove the folder to judge on the tests alone."},
      {"output_validators", "this folder belongs to the legacy format",
       "In a 2025-09 package, the validator is the folder output_validator."}};
  for (const Refusal& refusal : refusals) {
    const auto entry = tree.find(refusal.folder);
    if (entry && entry->is_folder && !tree.check_contents(*entry).empty()) {
      throw Error({display_path(entry->path)}, refusal.message, refusal.remedy);
    }
  }
}

void warn_of_unread_time_limit(const PackageTree& tree, Problem& problem) {
  for (const char* name : {".timelimit", "domjudge-problem.ini"}) {
    if (const auto entry = tree.find(name)) {
      problem.warnings.push_back(fmt::format(
          "{} is not read, so the time limit is {}; state limits.time_limit in problem.yaml",
          display_path(entry->path), to_string(problem.limits.time)));
    }
  }
}

}  // namespace

void load(PackageTree& tree, SecretTests secret_tests, Problem& problem) {
  check_root_names(tree, problem);
  const auto file = tree.find("problem.yaml");
  if (!file) {
    throw Error({display_path(tree.root())}, "this folder has no problem.yaml",
                "Give the folder of an ICPC 2025-09 problem package.");
  }
  const Yaml yaml = Yaml::load(file->path);
  check_version(yaml);
  yaml.allow_keys({"problem_format_version", "type", "name", "uuid", "version", "credits", "source",
                   "license", "rights_owner", "embargo_until", "limits", "keywords", "languages",
                   "allow_file_writing", "constants"});
  check_type(yaml["type"]);
  read_title(yaml["name"], problem);
  read_limits(yaml["limits"], problem);
  if (!yaml["limits"]["time_limit"]) warn_of_unread_time_limit(tree, problem);
  problem.languages = split_words(join(yaml["languages"].texts(), " "));
  if (contains(problem.languages, "all")) problem.languages.clear();
  if (const auto schema = tree.find("generators/input.yaml")) problem.schema = schema->path;
  if (const auto recipe = tree.find("generators/tests.yaml")) problem.recipe = recipe->path;

  refuse_unsupported_folders(tree);
  if (const Yaml allowed = yaml["allow_file_writing"]; allowed && !allowed.boolean()) {
    problem.warnings.push_back(
        to_string(allowed.where()) +
        ": allow_file_writing: false is not enforced; a program may write to its working folder, "
        "which is emptied after each test");
  }
  problem.constants = read_constants(yaml["constants"]);
  load_programs(tree, problem);
  load_tests(tree, secret_tests, problem);
}

}  // namespace judge::icpc
