#include "checker/labels/answer_words.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/strings.hpp"

namespace judge::checker {
namespace {

/// If one word of a pair is an answer, so is the other, even if none of the few tests seen has it.
constexpr std::array<std::array<std::string_view, 2>, 5> opposites{{{"yes", "no"},
                                                                    {"true", "false"},
                                                                    {"even", "odd"},
                                                                    {"valid", "invalid"},
                                                                    {"possible", "impossible"}}};

}  // namespace

void AnswerWords::add_answer(std::string_view answer) {
  for (const Piece& piece : pieces_of(answer)) {
    characters_.insert(piece.text.begin(), piece.text.end());
    if (std::ranges::any_of(piece.text, is_ascii_letter)) word_sizes_.insert(piece.text.size());
    if (piece.kind == Piece::Kind::number) continue;
    const auto [key, is_new] = keys_.insert(piece.key());
    if (!is_new) continue;
    for (const auto& pair : opposites) {
      if (contains(pair, *key)) keys_.insert({std::string(pair[0]), std::string(pair[1])});
    }
  }
}

bool AnswerWords::may_answer(const Piece& piece) const {
  if (piece.kind == Piece::Kind::number) return true;
  const std::string key = piece.key();
  if (keys_.contains(key)) return true;
  constexpr auto odd_numbers = std::to_array<std::string_view>({"nan", "inf", "infinity"});
  if (contains(odd_numbers, std::string_view(key).substr(key.starts_with('-') ? 1 : 0)))
    return true;
  return is_spelled_like_an_answer(piece.text);
}

bool AnswerWords::is_spelled_like_an_answer(std::string_view text) const {
  if (!std::ranges::all_of(text, [&](char c) { return characters_.contains(c); })) return false;
  // A piece without letters may be a row of a figure, such as "*****".
  if (std::ranges::none_of(text, is_ascii_letter)) return text != ".";
  // The answers may be codes that use few different letters, such as the byte "FF". If they use
  // many letters the test is useless, since those could spell any word.
  constexpr std::ptrdiff_t most_letters_of_a_code = 8;
  return word_sizes_.contains(text.size()) &&
         std::ranges::count_if(characters_, is_ascii_letter) <= most_letters_of_a_code;
}

void AnswerWords::add_to(Hasher& hasher) const {
  hasher.add(std::vector<std::string>(keys_.begin(), keys_.end()));
  hasher.add(std::string(characters_.begin(), characters_.end()));
  for (const std::size_t size : word_sizes_) hasher.add(std::uint64_t{size});
}

}  // namespace judge::checker
