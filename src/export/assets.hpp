#pragma once

#include <string_view>

/// The files of src/export/assets.
namespace judge::embedded {

std::string_view adapter_py();
std::string_view compare_lines_py();
std::string_view run_autograder();
std::string_view setup_sh();
std::string_view statement_css();
std::string_view validator_fields_hpp();
std::string_view validator_reading_hpp();

}  // namespace judge::embedded
