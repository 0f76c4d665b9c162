#pragma once

#include <string>
#include <vector>

#include "generators/draft/write/fields.hpp"

namespace judge::gen::drafting {

/// Writes a token of numbers with signs between them as one field for each number. The numbers of
/// a date or a time get their usual names and bounds.
void write_parts(Desk& desk, std::size_t field, WrittenLine& line);

/// The options of an integer that is spelled as this run of digits is.
std::vector<std::string> digits_options(Desk& desk, const std::string& name, const Run& run);

}  // namespace judge::gen::drafting
