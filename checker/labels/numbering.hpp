#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "checker/labels/pieces.hpp"

namespace judge::checker {

/// Follows the clauses of one output, to tell which of them hold only numbers that cannot be
/// answers because they repeat the input or count the rounds of a loop.
class Numbering {
 public:
  /// The input must outlive this object. If answers are picked from the input, only the sizes at
  /// its start may be repeated freely: the 3 of "Larger is 3: 8" is as much an answer as the 8.
  Numbering(std::string_view input, bool are_answers_picked);

  /// Whether each number in the clause is in the input, as in "Enter 5 numbers:", or is small
  /// enough to count the clauses of this pattern so far, as in "Number 2:". Call it once for each
  /// clause, in order.
  bool explains(Clause clause, const std::string& pattern);

 private:
  std::set<std::string_view> in_input_;
  std::map<std::string, std::size_t> rounds_;
};

}  // namespace judge::checker
