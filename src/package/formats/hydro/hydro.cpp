#include "package/formats/hydro/hydro.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::package::hydro {
namespace {

/// judge's id for a language of Hydro's, such as "cc.cc17o2". For any other language it is the name
/// up to the first dot.
std::string language_id(const std::string& name) {
  static const std::map<std::string, std::string> ids = {
      {"cc", "cpp"},  {"py", "python3"},    {"py.py2", "python2"}, {"py.pypy3", "pypy3"},
      {"rs", "rust"}, {"js", "javascript"}, {"pas", "pascal"},     {"kt", "kotlin"}};
  const std::string family = name.substr(0, name.find('.'));
  return ids.contains(name) ? ids.at(name) : ids.contains(family) ? ids.at(family) : family;
}

void check_type(const Yaml& config) {
  const std::string remedy = "Hydro problems of the types default and interactive can be judged.";
  if (const Yaml type = config["type"]) {
    const std::string name = printable_line(type.text());
    if (contains(split_words("communication submit_answer objective remote_judge"), name)) {
      type.fail(fmt::format("{} problems are not supported", name), remedy);
    }
    require_known(type, "type", type.text(), "default interactive");
  }
  if (const Yaml passes = config["multi_pass"]; passes && passes.integer() > 1) {
    passes.fail("Hydro's multi_pass problems are not supported",
                "Multi-pass problems can be judged as ICPC packages.");
  }
  if (const Yaml other = config["redirect"]) {
    other.fail("this problem's data belongs to another one on its site", "Download that one.");
  }
}

/// Hydro ignores keys that it does not know, so real packages have some. Such a key is an error
/// only if it looks like a misspelling of a known one.
void warn_of_unknown_keys(const Yaml& config, Problem& problem) {
  const std::vector<std::string> known = split_words(
      "type subType target score time memory filename checker_type checker interactor manager "
      "validator num_processes user_extra_files judge_extra_files detail answers redirect cases "
      "subtasks langs multi_pass time_limit_rate memory_limit_rate key title name");
  for (const auto& [key, value] : config.entries()) {
    if (contains(known, key.text())) continue;
    const std::string advice = did_you_mean(key.text(), known);
    const std::string fault = fmt::format("unknown key '{}'", printable_line(key.text()));
    if (!advice.empty()) key.fail(fault, advice);
    warn(problem, key.where(), fault + " is not read");
  }
}

/// Hydro's "cc" is C++14 without optimisation. "cc.cc17o2" is C++17 with it.
std::vector<std::string> cpp_options_of(const std::string& name) {
  const bool states_standard = name.starts_with("cc.cc") && name.size() >= 7;
  return {"-std=c++" + (states_standard ? name.substr(5, 2) : "14"),
          name.ends_with("o2") ? "-O2" : "-O0"};
}

Yaml file_of(const Yaml& program) { return program.is_map() ? program.required("file") : program; }

ProgramSource read_program(PackageTree& data, const Yaml& config, const Yaml& program,
                           Protocol protocol) {
  ProgramSource source{.path = named_file(data, file_of(program)), .protocol = protocol};
  source.name = source.path.filename();
  const std::string lang = program.is_map() && program["lang"] ? program["lang"].text() : "auto";
  if (lang != "auto") source.language = language_id(lang);
  source.cpp_options = cpp_options_of(lang);
  for (const Yaml& extra : config["judge_extra_files"].items()) {
    source.resources.push_back(named_file(data, extra));
  }
  return source;
}

/// Reads the checker. If no checker program is needed, returns the flags of the default comparison.
std::vector<std::string> read_checker(PackageTree& data, const Yaml& config, Problem& problem) {
  static const std::map<std::string, Protocol> protocols = {
      {"testlib", Protocol::testlib}, {"lemon", Protocol::lemon}, {"hustoj", Protocol::hustoj},
      {"syzoj", Protocol::syzoj},     {"qduoj", Protocol::qduoj}, {"kattis", Protocol::icpc}};
  const Yaml type = config["checker_type"];
  const Yaml checker = config["checker"];
  const std::string name = type ? type.text() : "default";
  if (name == "default" || name == "strict") {
    if (checker && !file_of(checker).text().empty()) {
      warn(problem, checker.where(),
           "as on Hydro, the checker is not used while checker_type is " + name);
    }
    return {name == "strict" ? "exact_lines" : "trimmed_lines"};
  }
  require_known(type, "checker_type", name,
                "default strict testlib lemon hustoj syzoj qduoj kattis");
  if (!checker) type.fail("this needs a checker", "Name its file, as in 'checker: chk.cpp'.");
  const std::string file = file_of(checker).text();
  if (!contains(file, '.') && !data.find_named(file, checker.where())) {
    if (const auto flags = flags_of_stock_checker(file)) return *flags;
    checker.fail(fmt::format("the stock checker '{}' is not built in", printable_line(file)),
                 fmt::format("Copy {}.cpp from testlib to the test data, and name that file.",
                             printable_line(file)));
  }
  problem.checker = read_program(data, config, checker, protocols.at(name));
  return {};
}

void read_file_name(const Yaml& name, Problem& problem) {
  if (!name || name.text().empty()) return;
  if (contains(name.text(), '/') || printable_line(name.text()) != name.text()) {
    name.fail("this cannot be the name of a file",
              "For sum.in and sum.out, write 'filename: sum'.");
  }
  problem.files = {name.text() + ".in", name.text() + ".out"};
}

/// Several of Hydro's languages may map to one of judge's, which then gets the most generous rate.
void read_rates(const Yaml& map, std::map<std::string, double>& rates) {
  for (const auto& [language, rate] : map.entries()) {
    if (rate.number() <= 0 || rate.number() > 100) {
      rate.fail("this cannot be a rate", "Write a factor above 0 and up to 100, such as 2.");
    }
    double& own = rates[language_id(language.text())];
    own = std::max(own, rate.number());
  }
}

void read_user_files(PackageTree& data, const Yaml& names, Problem& problem) {
  for (const Yaml& name : names.items()) {
    const fs::path path = named_file(data, name);
    if (path.filename() == "compile.sh" || path.filename() == "execute.sh") {
      name.fail("a script that builds or starts the submission is not supported",
                "Remove it. A driver among user_extra_files is compiled with the submission.");
    }
    problem.included["default"].push_back({path.filename(), read_file(path)});
  }
}

void read_title(PackageTree& package, Problem& problem) {
  const auto file = package.find("problem.yaml");
  if (!file) return;
  if (const Yaml title = Yaml::load(file->path)["title"]) {
    problem.title = printable_line(trim(title.text()));
  }
}

}  // namespace

course::LimitOverride read_limits(const Yaml& map, course::LimitOverride outer) {
  // A whole number without a unit is in milliseconds or megabytes. 0 means that no limit is stated.
  const auto with_unit = [](const Yaml& value, const char* unit) {
    const std::string text = to_lower(trim(value.text()));
    return parse_integer(text) ? text + unit : text;
  };
  if (const Yaml time = map["time"]; time && time.text() != "0") {
    std::string text = with_unit(time, "ms");
    if (!text.ends_with('s')) text += 's';
    outer.time = parse_duration(text);
    if (!outer.time || *outer.time < std::chrono::milliseconds(10)) {
      time.fail(fmt::format("'{}' cannot be a time limit", printable_line(time.text(), 60)),
                "Write it as 1s or 500ms. A bare number is in milliseconds.");
    }
  }
  if (const Yaml memory = map["memory"]; memory && memory.text() != "0") {
    outer.memory = parse_bytes(with_unit(memory, "m"));
    if (!outer.memory || *outer.memory < mib(1)) {
      memory.fail(fmt::format("'{}' cannot be a memory limit", printable_line(memory.text(), 60)),
                  "Write it as 256m or 1g.");
    }
  }
  return outer;
}

fs::path named_file(PackageTree& data, const Yaml& name) {
  const auto file = data.find_named(name.text(), name.where());
  if (file) return file->path;
  name.fail(fmt::format("there is no file '{}'", printable_line(name.text())),
            "Put it beside this file, or correct the name.");
}

void load(PackageTree& package, Problem& problem) {
  const auto subfolder = package.find_in_any_case("testdata");
  PackageTree data(subfolder && subfolder->is_folder ? subfolder->path : package.root());
  auto file = find_config(data);
  if (!file) file = find_config(package);
  const Yaml config = file ? Yaml::load(file->path) : Yaml::parse("{}", display_path(data.root()));

  check_type(config);
  warn_of_unknown_keys(config, problem);
  read_title(package, problem);
  problem.limits = read_limits(config, {}).over(problem.limits);
  read_rates(config["time_limit_rate"], problem.time_factors);
  read_rates(config["memory_limit_rate"], problem.memory_factors);
  for (const std::string& name : config["langs"].texts()) {
    const std::string id = language_id(name);
    if (!contains(problem.languages, id)) problem.languages.push_back(id);
  }
  read_user_files(data, config["user_extra_files"], problem);
  if (const Yaml validator = config["validator"]) {
    problem.input_validators = {read_program(data, config, validator, Protocol::testlib)};
  }
  problem.points_scale = 1;
  std::vector<std::string> flags;
  if (config["type"] && config["type"].text() == "interactive") {
    problem.interactor =
        read_program(data, config, config.required("interactor"), Protocol::testlib);
  } else {
    read_file_name(config["filename"], problem);
    flags = read_checker(data, config, problem);
  }
  load_tests(data, config, problem);
  if (problem.checker) return;
  for (Test& test : problem.tests) test.checker_args = flags;
}

}  // namespace judge::package::hydro
