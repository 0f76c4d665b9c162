#pragma once

#include <string>
#include <vector>

namespace judge {

/// Respells the times in one column of a sheet that parse_time could not read singly: serial
/// numbers, and dates such as 01/11/2026 where another cell shows whether the day comes first.
std::vector<std::string> with_plain_times(std::vector<std::string> cells);

}  // namespace judge
