// data/: the tests, their arguments, and how each group is scored.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/strings.hpp"
#include "base/yaml/writing.hpp"
#include "export/package/parts.hpp"

namespace judge::exporting {
namespace {

using Settings = std::map<std::string, YamlDraft>;

void add_settings(Job& job, const std::string& name, const Settings& settings) {
  YamlDraft file;
  for (const auto& [key, value] : settings) file[key] = value;
  job.out.add(name, file.text());
}

std::vector<std::string> checker_args_of(const Job& job, const DataGroup& group, size_t index) {
  std::vector<std::string> args = job.problem.tests[index].checker_args;
  if (!job.layout.checker_scores || !job.problem.scoring || !needs_adapter(job.problem))
    return args;
  const bool needs_own =
      job.problem.points_scale == 0 || job.problem.format == package::Format::hydro;
  const double own = needs_own ? package::worth_of(*job.problem.scoring, index).value_or(0) : 0;
  const bool is_whole = group.combine == Combine::all_or_nothing;
  args.insert(args.begin(),
              {"--worth", fmt::format("{}", own),
               fmt::format("{}", group.worth_of_test().value_or(0)), is_whole ? "all" : "parts"});
  return args;
}

package::ValidatorArgs validator_args_of(const Job& job, const Test& test) {
  package::ValidatorArgs args = test.validator_args;
  const auto group = std::ranges::find_if(
      job.narrowed_groups, [&](const std::string& name) { return test.is_in(name); });
  if (group == job.narrowed_groups.end()) return args;
  const std::vector<std::string> choice{"--group", group->substr(group->find('/') + 1)};
  if (job.problem.input_validators.empty()) return {{"", choice}};
  if (const auto for_all = args.extract("")) {
    for (const ProgramSource& own : job.problem.input_validators) {
      args.emplace(own.path.stem(), for_all.mapped());
    }
  }
  args[std::string(schema_validator_name)] = choice;
  return args;
}

Settings arguments_of(const Job& job, const DataGroup& group, size_t index) {
  const Test& test = job.problem.tests[index];
  const auto spelt = [&](const std::vector<std::string>& args) -> YamlDraft {
    if (!job.is_legacy()) return args;
    if (split_words(join(args, " ")) != args)
      job.refuse("pass an argument with a space", use_modern);
    return join(args, " ");
  };
  const std::string ending = job.is_legacy() ? "_validator_flags" : "_validator_args";
  Settings settings;
  if (const auto args = checker_args_of(job, group, index); !args.empty()) {
    settings["output" + ending] = spelt(args);
  }
  const package::ValidatorArgs validators = validator_args_of(job, test);
  if (validators.contains("")) {
    settings["input" + ending] = spelt(validators.at(""));
  } else if (!job.is_legacy()) {
    for (const auto& [name, args] : validators) settings["input" + ending][name] = args;
  } else if (validators.size() > 1) {
    job.refuse("give several input validators arguments of their own", use_modern);
  } else if (!validators.empty()) {
    settings["input" + ending]["name"] = validators.begin()->first;
    settings["input" + ending]["flags"] = spelt(validators.begin()->second);
  }
  if (job.is_legacy()) return settings;
  if (!test.args.empty()) settings["args"] = test.args;
  if (test.full_feedback != (group.name == "sample"))
    settings["full_feedback"] = test.full_feedback;
  return settings;
}

void add_test_files(Job& job, const Test& test, const std::string& name) {
  const std::string base = "data/" + name;
  job.out.files[base + ".in"] = {.data = test.input};
  job.out.files[base + ".ans"] = {.data = test.answer};
  const char* const endings =
      job.is_legacy() ? ".interaction .desc .png .jpg .jpeg .svg"
                      : ".interaction .out .in.statement .ans.statement .in.download .ans.download "
                        ".png .jpg .jpeg .svg";
  for (const std::string& ending : split_words(endings)) {
    const fs::path file = side_file(job.problem, test, ending);
    if (!file.empty()) job.out.add(base + ending, read_file(file));
  }
  if (job.is_legacy() && !test.hint.empty()) job.out.add(base + ".hint", test.hint);
  if (test.files.empty()) return;
  for (const fs::path& file : package::PackageTree(test.files).files_in(test.files)) {
    job.out.add((base + ".files") / file.lexically_relative(test.files), read_file(file));
  }
}

/// Adds the group's tests, and returns the settings that all of them share.
Settings add_group_tests(Job& job, const DataGroup& group) {
  std::vector<Settings> own;
  for (const PlacedTest& test : group.tests) {
    add_test_files(job, job.problem.tests[test.index], test.name);
    own.push_back(arguments_of(job, group, test.index));
  }
  Settings shared = own.empty() ? Settings() : own.front();
  std::erase_if(shared, [&](const auto& setting) {
    return !std::ranges::all_of(own, [&](const Settings& each) { return contains(each, setting); });
  });
  for (size_t place = 0; place < own.size(); ++place) {
    std::erase_if(own[place], [&](const auto& setting) { return shared.contains(setting.first); });
    if (job.is_legacy() && own[place].contains("output_validator_flags")) {
      job.refuse(fmt::format("give the tests of {} different checker arguments", group.name),
                 use_modern);
    }
    const std::string& hint = job.problem.tests[group.tests[place].index].hint;
    if (!hint.empty()) own[place]["hint"] = hint;
    if (!job.is_legacy() && !own[place].empty()) {
      add_settings(job, "data/" + group.tests[place].name + ".yaml", own[place]);
    }
  }
  return shared;
}

std::string range_up_to(std::optional<double> most) {
  return most ? fmt::format("0 {}", *most) : "0 +inf";
}

Settings legacy_scoring(const DataGroup& group) {
  const bool is_sum = group.combine == Combine::sum;
  return {
      {"on_reject", is_sum ? "continue" : "break"},
      {"grader_flags", is_sum ? "sum first_error accept_if_any_accepted" : "min first_error"},
      {"accept_score", group.worth_of_test().value_or(0)},
      // The bound is rounded up, because graders round to six decimals and could otherwise exceed
      // it.
      {"range", range_up_to(group.worth ? std::optional(std::ceil(*group.worth)) : group.worth)}};
}

Settings modern_scoring(const DataGroup& group) {
  Settings settings{
      {"max_score", group.worth ? YamlDraft(std::llround(*group.worth)) : "unbounded"},
      {"score_aggregation", group.combine == Combine::sum   ? "sum"
                            : group.combine == Combine::min ? "min"
                                                            : "pass-fail"}};
  if (!group.needs.empty()) settings["require_pass"] = group.needs;
  return settings;
}

void add_scoring(const Job& job, std::map<std::string, Settings>& folders) {
  const Layout& layout = job.layout;
  const auto scoring = job.is_legacy() ? legacy_scoring : modern_scoring;
  for (const DataGroup& group : layout.groups) folders[group.name].merge(scoring(group));
  if (!folders.contains("secret")) {
    folders["secret"] = scoring({.tests = {{}}, .combine = Combine::sum, .worth = layout.total()});
    folders["secret"].erase("accept_score");
  }
  if (!job.is_legacy()) {
    if (layout.needs_samples) folders["secret"]["require_pass"] = "sample";
    return;
  }
  // The samples are worth 0, so they add nothing to the score.
  if (!layout.samples.tests.empty()) folders["sample"].merge(scoring(layout.samples));
  folders["."] = {{"on_reject", layout.needs_samples ? "break" : "continue"},
                  {"grader_flags", layout.needs_samples ? "sum" : "ignore_sample"},
                  {"range", range_up_to(layout.total())}};
}

void add_with_own_grading(Job& job) {
  for (const Test& test : job.problem.tests) add_test_files(job, test, test.name);
  package::PackageTree tree(job.problem.folder);
  for (const fs::path& file : tree.files_in(tree.root() / "data")) {
    if (file.filename() != "testdata.yaml") continue;
    job.out.add(file.lexically_relative(tree.root()), read_file(file));
  }
  copy_folder(job, "graders");
}

}  // namespace

void add_tests(Job& job) {
  job.out.encoding = job.problem.encoding;
  if (job.layout.keeps_grading) return add_with_own_grading(job);
  std::map<std::string, Settings> folders{{"sample", add_group_tests(job, job.layout.samples)}};
  for (const DataGroup& group : job.layout.groups)
    folders[group.name] = add_group_tests(job, group);
  if (job.layout.is_scored) add_scoring(job, folders);
  for (const auto& [name, settings] : folders) {
    // In 2025-09 a folder is a group only if it has this file, so there even an empty one is
    // written.
    if (settings.empty() && (job.is_legacy() || !name.starts_with("secret/"))) continue;
    const char* file = job.is_legacy() ? "testdata.yaml" : "test_group.yaml";
    add_settings(job, (fs::path("data") / name / file).lexically_normal(), settings);
  }
}

}  // namespace judge::exporting
