#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"
#include "engine/store/test_data.hpp"
#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Advice on the likely cause of a rejection, drawn from the source and the compiler's log.
/// Mistakes with input and output files are mentioned even if they were forgiven.
std::vector<std::string> hints_for(const Sources& sources, const SubmissionResult& result);

/// Names the files of the judged tests that were not clean text.
std::vector<std::string> data_notes(TestData& data, const Problem& problem,
                                    const std::vector<TestResult>& tests);

/// A doubt if an encoding may explain a failed test: its files or the program's output are not
/// UTF-8, or its input was converted to UTF-8. Sources are compiled as UTF-8, so even a right
/// program may fail such a test.
std::optional<Doubt> legacy_data_doubt(TestData& data, const Problem& problem,
                                       const std::vector<TestResult>& tests);

}  // namespace judge::engine
