#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "checker/labels/pieces.hpp"

namespace judge::checker {

/// Follows the clauses of one output, to tell which have only numbers that are no news.
class Numbering {
 public:
  /// The input must outlive it. Where answers are picked from it, only the sizes that it starts
  /// with are no news: the 3 of "Larger is 3: 8" is as much an answer as the 8.
  Numbering(std::string_view input, bool are_answers_picked);

  /// Whether each number in the output's next clause of this pattern is in the input, as in
  /// "Enter 5 numbers:", or could count such clauses, as in "Number 2:".
  bool explains(Clause clause, const std::string& pattern);

 private:
  std::set<std::string_view> in_input_;
  std::map<std::string, std::size_t> rounds_;
};

}  // namespace judge::checker
