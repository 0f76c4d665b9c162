#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"
#include "package/expectation.hpp"

namespace judge::authoring {

/// Why a filed solution's result is not what the package expects: one printable line for each rule
/// that it breaks, and none if it meets them all. CE and JE meet nothing. The result should come
/// from an entry without `credit`, with no test skipped.
std::vector<std::string> unmet_expectations(const std::vector<package::Expectation>& expectations,
                                            const SubmissionResult& result);

/// The first test whose verdict a rule does not permit, or null.
const TestResult* first_offender(const std::vector<package::Expectation>& expectations,
                                 const SubmissionResult& result);

}  // namespace judge::authoring
