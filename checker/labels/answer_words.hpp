#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

#include "base/hash.hpp"
#include "checker/labels/pieces.hpp"

namespace judge::checker {

/// The words and characters that a problem's answers are made of. They tell which pieces of an
/// output may be meant as an answer.
class AnswerWords {
 public:
  void add_answer(std::string_view answer);

  /// Whether the piece could be an answer or a part of one. Every number could.
  bool may_answer(const Piece& piece) const;

  void add_to(Hasher& hasher) const;

 private:
  bool is_spelled_like_an_answer(std::string_view text) const;

  /// The keys of the answers' pieces, other than numbers.
  std::set<std::string> keys_;
  std::set<char> characters_;
  std::set<std::size_t> word_sizes_;
};

}  // namespace judge::checker
