// The limits of problem.yaml, and DOMjudge's own files.

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/formats/icpc/parts.hpp"

namespace judge::package::icpc {
namespace {

/// A limit, which the standard writes as a bare number in a fixed unit.
double limit_in(std::string_view text, const Location& where, std::string_view unit) {
  constexpr double smallest = 0.001;
  constexpr double largest = 1e7;
  const std::optional<double> number = parse_number(text);
  if (!number || *number < smallest || *number > largest) {
    throw Error(where, fmt::format("'{}' cannot be a limit", printable_line(text, 60)),
                fmt::format("Write a number of {} above zero, without the unit.", unit));
  }
  return *number;
}

Duration seconds_in(std::string_view text, const Location& where) {
  return scaled(std::chrono::seconds(1), limit_in(trim(text), where, "seconds"));
}

Bytes read_size(const Yaml& value, Bytes unit, std::string_view unit_name) {
  return {static_cast<std::uint64_t>(limit_in(value.text(), value.where(), unit_name) *
                                     static_cast<double>(unit.count))};
}

void read_multiplier(const Yaml& value, double& multiplier) {
  if (!value) return;
  multiplier = value.number();
  if (multiplier < 1 || multiplier > 1000) {
    value.fail(fmt::format("a multiplier cannot be {}", value.text()),
               "Write a number from 1 to 1000.");
  }
}

void read_time_rule(const Yaml& map, const Dialect& dialect, TimeRule& rule) {
  if (dialect.is_legacy()) rule = {.above_accepted = 5, .below_too_slow = 2};
  read_multiplier(map["time_multiplier"], rule.above_accepted);
  read_multiplier(map["time_safety_margin"], rule.below_too_slow);
  const Yaml multipliers = map["time_multipliers"];
  multipliers.allow_keys({"ac_to_time_limit", "time_limit_to_tle"});
  read_multiplier(multipliers["ac_to_time_limit"], rule.above_accepted);
  read_multiplier(multipliers["time_limit_to_tle"], rule.below_too_slow);
}

std::size_t read_passes(const Yaml& value) {
  if (!value) return 2;
  if (value.integer() < 2 || value.integer() > 1000) {
    value.fail(fmt::format("there cannot be {} passes", value.text()),
               "Write a whole number from 2 to 1000.");
  }
  return static_cast<std::size_t>(value.integer());
}

void take_time_limit(std::string_view text, const Location& where, Problem& problem) {
  if (!problem.awaits_time_limit) return;
  problem.limits.time = seconds_in(text, where);
  problem.awaits_time_limit = false;
}

void read_ini_line(std::string_view line, const Location& where, Problem& problem) {
  if (line.empty() || contains(std::string_view(";#["), line.front())) return;
  const size_t equals = line.find('=');
  if (equals == std::string_view::npos) {
    throw Error(where, "this line has no '='", "Write it as: timelimit = 2");
  }
  const std::string key = to_lower(trim(line.substr(0, equals)));
  std::string_view value = trim(line.substr(equals + 1));
  const bool is_quoted = value.starts_with('"') || value.starts_with('\'');
  value = is_quoted ? value.substr(1, value.find(value.front(), 1) - 1)
                    : trim(value.substr(0, value.find(';')));
  if (value.empty()) return;
  if (key == "timelimit") {
    take_time_limit(value, where, problem);
  } else if (key == "name") {
    if (problem.title == problem.id) problem.title = printable_line(value);
  } else if (key == "special_run" || key == "special_compare") {
    if (problem.checker || problem.interactor || value == "run" || value == "compare") return;
    throw Error(where,
                fmt::format("'{}' is a program on a DOMjudge server, and is not in this package",
                            printable_line(value, 60)),
                "Put it in output_validators/ and write 'validation: custom' in problem.yaml.");
  } else if (!did_you_mean(key, {"timelimit"}).empty()) {
    throw Error(where, fmt::format("unknown key '{}'", printable_line(key)),
                "Did you mean 'timelimit'?");
  }
}

}  // namespace

void read_limits(const Dialect& dialect, Problem& problem) {
  const Yaml map = dialect.yaml["limits"];
  std::string keys =
      "time_limit memory output code compilation_time compilation_memory validation_time "
      "validation_memory validation_output validation_passes generator_time visualizer_time";
  if (dialect.format != Format::icpc_2025) keys += " time_multiplier time_safety_margin";
  if (!dialect.is_legacy()) keys += " time_multipliers time_resolution";
  map.allow_keys(split_words(keys));
  const auto seconds = [&](std::string_view key, Duration& limit) {
    if (const Yaml value = map[key]) limit = seconds_in(value.text(), value.where());
  };
  const auto mebibytes = [&](std::string_view key, Bytes& limit) {
    if (const Yaml value = map[key]) limit = read_size(value, mib(1), "MiB");
  };
  seconds("time_limit", problem.limits.time);
  problem.awaits_time_limit = !map["time_limit"];
  mebibytes("memory", problem.limits.memory);
  if (!map["memory"] && dialect.format != Format::icpc_2025) problem.customary_memory = gib(1);
  mebibytes("output", problem.limits.output);
  seconds("compilation_time", problem.compile_limits.time);
  mebibytes("compilation_memory", problem.compile_limits.memory);
  seconds("validation_time", problem.checker_limits.time);
  mebibytes("validation_memory", problem.checker_limits.memory);
  mebibytes("validation_output", problem.checker_limits.output);
  if (const Yaml code = map["code"]) problem.code_limit = read_size(code, kib(1), "KiB");
  read_time_rule(map, dialect, problem.time_rule);
  seconds("time_resolution", problem.time_rule.resolution);
  if (dialect.is_multi_pass) problem.most_passes = read_passes(map["validation_passes"]);
}

void read_domjudge_files(const PackageTree& tree, Problem& problem) {
  if (const auto file = tree.find(".timelimit")) {
    take_time_limit(read_typed_file(file->path), {display_path(file->path), 1}, problem);
  }
  if (const auto file = tree.find("domjudge-problem.ini")) {
    int number = 0;
    for (const std::string& line : split_lines(read_typed_file(file->path))) {
      read_ini_line(trim(line), {display_path(file->path), ++number}, problem);
    }
  }
}

}  // namespace judge::package::icpc
