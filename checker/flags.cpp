#include <fmt/core.h>

#include <cmath>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "checker/compare.hpp"
#include "checker/tolerance.hpp"

namespace judge::checker {
namespace {

constexpr std::string_view both_tolerances = "float_tolerance";
constexpr std::string_view absolute_flag = "float_absolute_tolerance";
constexpr std::string_view relative_flag = "float_relative_tolerance";

std::string shown_argument(std::string_view argument) { return printable_line(argument, 60); }

[[noreturn]] void fail_unknown_flag(const std::string& flag) {
  const std::vector<std::string> words = split_words(flag);
  throw Error(
      fmt::format("unknown comparison flag '{}'", shown_argument(flag)),
      words.size() > 1
          ? fmt::format("Make each word an item of the list: [{}].",
                        shown_argument(join(words, ", ")))
          : suggest(flag, {"case_sensitive", "space_change_sensitive", std::string(both_tolerances),
                           std::string(absolute_flag), std::string(relative_flag)}));
}

/// The value that follows the flag at `index`.
double tolerance_after(const std::vector<std::string>& args, size_t index) {
  const std::string& flag = args[index];
  const std::string remedy = fmt::format("Follow it with a number, 0 or more: {} 1e-6.", flag);
  if (index + 1 == args.size()) throw Error(fmt::format("{} has no value", flag), remedy);
  const std::optional<double> value = parse_float_token(args[index + 1]);
  if (!value || !std::isfinite(*value) || *value < 0) {
    throw Error(fmt::format("{} cannot be '{}'", flag, shown_argument(args[index + 1])), remedy);
  }
  return *value;
}

}  // namespace

Comparison parse_comparison(const std::vector<std::string>& args) {
  Comparison comparison;
  std::vector<std::string_view> tolerances;
  for (size_t i = 0; i < args.size(); ++i) {
    const std::string& flag = args[i];
    if (flag == "case_sensitive") {
      comparison.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      comparison.space_change_sensitive = true;
    } else if (flag == "trimmed_lines") {
      comparison.lines = Comparison::Lines::trimmed;
    } else if (flag == "exact_lines") {
      comparison.lines = Comparison::Lines::exact;
    } else if (flag == both_tolerances || flag == absolute_flag || flag == relative_flag) {
      if (contains(tolerances, flag)) {
        throw Error(fmt::format("{} is given twice", flag), "Remove one of them.");
      }
      tolerances.emplace_back(flag);
      if (tolerances.size() > 1 && contains(tolerances, both_tolerances)) {
        throw Error(fmt::format("{} cannot be used with {}", flag, tolerances.front()),
                    fmt::format("{} sets both tolerances. For two values, use {} and {}.",
                                both_tolerances, absolute_flag, relative_flag));
      }
      const double value = tolerance_after(args, i++);
      if (flag != relative_flag) comparison.absolute_tolerance = value;
      if (flag != absolute_flag) comparison.relative_tolerance = value;
    } else {
      fail_unknown_flag(flag);
    }
  }
  return comparison;
}

}  // namespace judge::checker
