#pragma once

/// Reads an adapter's report, which is mixed with the output of the code under test. That code
/// could print the same lines, so a pass counts only if it comes with a password that the code
/// cannot know.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "package/unit_tests.hpp"

namespace judge::engine {

struct UnitFailure {
  /// Otherwise an assertion did not hold.
  bool is_exception = false;
  /// Empty, and 0, if it has no place.
  std::string file;
  std::size_t line = 0;
  std::string text;
};

struct UnitReport {
  /// The adapter reported a pass with the right password, and no failure or skip.
  bool has_passed = false;
  /// Set if the case was skipped. It holds the reason, which may be empty.
  std::optional<std::string> skipped;
  std::vector<UnitFailure> failures;
  /// The processor time that the framework had used before any of the student's code ran.
  std::optional<Duration> startup;
  std::vector<package::UnitCase> cases;
  /// By a case's id: the name of the file that defines it, where the adapter tells.
  std::map<std::string, std::string> defined_in;
  /// The output without the adapter's report.
  std::string printed;
};

UnitReport read_unit_report(std::string_view output, std::string_view password);

/// The first few failures, each with its place and that line of the tests. Printable.
std::string describe_failures(const std::vector<UnitFailure>& failures,
                              const package::UnitSide& side);

}  // namespace judge::engine
