#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// The flags of the default output validator of the ICPC package format, version 2025-09.
struct Comparison {
  bool case_sensitive = false;
  bool space_change_sensitive = false;
  /// With either set, numbers are compared by value. With both, meeting one is enough.
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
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

}  // namespace judge
