#pragma once

#include <string_view>

namespace judge::checker {

/// The bytes of judge_checker.hpp, which is put beside a package's C++ checker to compile it.
std::string_view checker_header();

}  // namespace judge::checker
