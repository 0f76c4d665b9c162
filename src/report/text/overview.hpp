#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"
#include "report/style.hpp"

namespace judge::report {

/// The verdicts of any number of tests in a few lines: a row of marks for each folder of tests.
std::string render_overview(const std::vector<TestResult>& tests, const Style& style);

}  // namespace judge::report
