#pragma once

#include <string>
#include <vector>

namespace judge::classroom {

/// A number of days, as a spreadsheet may save a time.
bool is_serial_time(const std::string& text);

/// Respells the times in one column of a sheet that parse_time could not read singly: serial
/// numbers, and dates such as 01/11/2026 where another cell shows whether the day comes first.
std::vector<std::string> with_plain_times(std::vector<std::string> cells);

}  // namespace judge::classroom
