#include "checker/labels/numbering.hpp"

#include <algorithm>

#include "checker/tolerance.hpp"

namespace judge::checker {

Numbering::Numbering(std::string_view input) {
  for (const std::string_view digits : digit_runs(input)) in_input_.insert(digits);
}

bool Numbering::explains(Clause clause, const std::string& pattern) {
  const auto round = static_cast<double>(++rounds_[pattern]);
  return std::ranges::all_of(digit_runs(text_of(clause)), [&](std::string_view digits) {
    return in_input_.contains(digits) || parse_float_token(digits) <= round;
  });
}

}  // namespace judge::checker
