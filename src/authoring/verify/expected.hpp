#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/result.hpp"
#include "package/expectation.hpp"

namespace judge::authoring {

/// Why a filed solution's result is not what the package expects.
struct UnmetExpectations {
  /// One printable line for each rule that it breaks, and none if it meets them all.
  std::vector<std::string> faults;
  /// The first verdict of a test that a rule does not permit.
  std::optional<Verdict> offence;
  /// If the first fault is the verdict of one test, this is that test's message.
  std::string test_message;
};

/// A result of CE or JE meets no expectation. The solution should have been judged on every test,
/// and for a course entry without `credit`.
UnmetExpectations unmet_expectations(const std::vector<package::Expectation>& expectations,
                                     const SubmissionResult& result);

}  // namespace judge::authoring
