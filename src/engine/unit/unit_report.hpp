#pragma once

/// Reads what an adapter printed among the output of the code under test. That code could print the
/// same, so only the line with the password, which it cannot know, counts in its favour.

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
  /// The framework said so with the password, and told of no failure and no skip.
  bool has_passed = false;
  /// The reason, which may be empty.
  std::optional<std::string> skipped;
  std::vector<UnitFailure> failures;
  /// The processor time that had been used when the student's code was first let in.
  std::optional<Duration> startup;
  std::vector<package::UnitCase> cases;
  /// By a case's id: the name of the file that defines it, where the adapter tells.
  std::map<std::string, std::string> defined_in;
  /// Everything else.
  std::string printed;
};

UnitReport read_unit_report(std::string_view output, std::string_view password);

/// The first few failures, each with its place and that line of the tests. Printable.
std::string describe_failures(const std::vector<UnitFailure>& failures,
                              const package::UnitSide& side);

}  // namespace judge::engine
