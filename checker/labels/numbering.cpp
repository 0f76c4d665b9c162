#include "checker/labels/numbering.hpp"

#include <algorithm>
#include <vector>

#include "base/strings.hpp"
#include "checker/tolerance.hpp"

namespace judge::checker {

Numbering::Numbering(std::string_view input, bool are_answers_picked) {
  const std::vector<std::string_view> numbers = digit_runs(input);
  if (!are_answers_picked) {
    in_input_.insert(numbers.begin(), numbers.end());
    return;
  }
  // If more numbers follow the first line, all of that line may be sizes. Otherwise only the first
  // number may be one.
  const size_t in_first_line = digit_runs(input.substr(0, input.find('\n'))).size();
  const size_t sizes = in_first_line < numbers.size() ? in_first_line : 1;
  const auto values = static_cast<double>(split_words(input).size());
  for (size_t at = 0; at < sizes && at < numbers.size(); ++at) {
    if (parse_float_token(numbers[at]) < values) in_input_.insert(numbers[at]);
  }
}

bool Numbering::explains(Clause clause, const std::string& pattern) {
  const auto round = static_cast<double>(++rounds_[pattern]);
  return std::ranges::all_of(digit_runs(text_of(clause)), [&](std::string_view digits) {
    return in_input_.contains(digits) || parse_float_token(digits) <= round;
  });
}

}  // namespace judge::checker
