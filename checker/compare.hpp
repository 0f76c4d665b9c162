#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::checker {

/// The flags of the default output validator of the ICPC package format, version 2025-09, and two
/// of our own for the comparisons of other judges.
struct Comparison {
  /// With any but `free`, lines are compared letter for letter, whatever the other flags say.
  enum class Lines {
    free,
    /// trimmed_lines: but for spaces at their ends, and blank lines at the end of the text.
    trimmed,
    /// exact_lines: but for carriage returns at their ends, and the last line feed.
    exact
  };

  bool case_sensitive = false;
  bool space_change_sensitive = false;
  /// With either set, numbers are compared by value. With both, meeting one is enough.
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  Lines lines = Lines::free;
};

/// Reads `output_validator_args`. Throws an Error without a location, which the caller knows.
Comparison parse_comparison(const std::vector<std::string>& args);

struct Difference {
  /// The first byte that differs, or the text's size where it has ended.
  std::size_t answer_offset = 0;
  std::size_t output_offset = 0;
  /// One short printable line: "line 2, token 3: expected '07', found '7'".
  std::string message;
};

/// The first difference that the comparison does not ignore.
std::optional<Difference> compare(std::string_view answer_text, std::string_view output_text,
                                  const Comparison& comparison);

}  // namespace judge::checker
