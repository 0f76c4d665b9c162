#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"
#include "engine/store/test_data.hpp"
#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Advice on the likely cause of a rejection, from the source and the compiler's log, and the
/// slips with files that were forgiven.
std::vector<std::string> hints_for(const Sources& sources, const SubmissionResult& result);

/// Names the files of the judged tests that were not clean text.
std::vector<std::string> data_notes(TestData& data, const Problem& problem,
                                    const std::vector<TestResult>& tests);

/// If a test that failed has a file in a legacy encoding. Sources are compiled as UTF-8, so even a
/// right program may fail it.
std::optional<Doubt> legacy_data_doubt(TestData& data, const Problem& problem,
                                       const std::vector<TestResult>& tests);

}  // namespace judge::engine
