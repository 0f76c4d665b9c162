#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "language/scanner.hpp"

namespace judge::language {

/// Lines are counted from 1.
struct Loop {
  std::size_t first_line = 0;
  std::size_t last_line = 0;

  bool operator==(const Loop&) const = default;
};

/// The loops of a C, C++, Java or Python source, in the order of their first lines. A macro that
/// stands for the head of a loop counts as one, and so does a comprehension.
std::vector<Loop> loops_in(std::string_view source, Syntax syntax);

}  // namespace judge::language
