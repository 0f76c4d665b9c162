#pragma once

// The checker library compares a program's output with an answer, and puts the first difference
// into words. labels/labels.hpp tells a program's answers from its prompts and labels, and
// judge_checker.hpp is the header with which authors write checkers of their own.
//
// The library works only on texts that it is given. It touches no file, process, network, clock or
// terminal. (judge_checker.hpp does read files, but it is compiled into an author's checker, and
// judge only carries its text.)

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::checker {

/// The flags of the default output validator of the ICPC package format, version 2025-09, and two
/// of our own for the comparisons of other judges.
struct Comparison {
  /// With any value but `free`, lines are compared letter for letter, and the other flags are
  /// ignored.
  enum class Lines {
    free,
    /// The flag trimmed_lines. Spaces at the ends of lines and blank lines at the end of the text
    /// are ignored.
    trimmed,
    /// The flag exact_lines. Only carriage returns at the ends of lines and the last line feed are
    /// ignored.
    exact
  };

  bool case_sensitive = false;
  bool space_change_sensitive = false;
  /// With either set, numbers are compared by value. With both, meeting one is enough.
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  Lines lines = Lines::free;
};

/// Reads `output_validator_args`. An Error from here has no location, so the caller must add it.
Comparison parse_comparison(const std::vector<std::string>& args);

struct Difference {
  /// The offset of the first byte that differs in each text, or the text's size if it has ended.
  std::size_t answer_offset = 0;
  std::size_t output_offset = 0;
  /// One short printable line: "line 2, token 3: expected '07', found '7'".
  std::string message;
  /// The message without the remark in brackets that may end it, such as "(letter case matters)".
  std::string without_remark;
};

/// The first difference that the comparison does not ignore.
std::optional<Difference> compare(std::string_view answer_text, std::string_view output_text,
                                  const Comparison& comparison);

}  // namespace judge::checker
