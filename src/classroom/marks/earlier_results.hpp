#pragma once

/// Reads the results.json that an earlier grading left. The file may be very large, so only the
/// parts that a regrade needs are kept in memory.

#include <functional>
#include <string>

#include "base/files.hpp"

namespace judge::classroom {

/// Throws if an earlier results.json has a newer schema, since it must be neither misread nor
/// replaced.
void refuse_newer_results(const fs::path& earlier_results, int known_schema);

/// Returns the JSON of the results with each list of tests emptied. Those lists are nearly all of
/// the file. Throws if the file cannot be read.
std::string read_earlier_results(const fs::path& earlier_results);

/// Empties the lists of tests in the results that `produce` gives piece by piece. Results that are
/// not laid out as judge writes them keep their tests, and only take longer to parse.
std::string without_tests(const std::function<void(const PieceSink&)>& produce);

}  // namespace judge::classroom
