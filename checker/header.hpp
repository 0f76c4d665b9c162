#pragma once

#include <string_view>

namespace judge::embedded {

/// The bytes of judge_checker.hpp, which is put beside a package's C++ checker to compile it.
std::string_view checker_header();

}  // namespace judge::embedded

namespace judge::checker {
using embedded::checker_header;
}  // namespace judge::checker
