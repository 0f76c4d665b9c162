// Two guesses about a rejected output: whether it may hold labels, and whether it seems to hold the
// answer. Neither guess can get the output accepted.

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/strings.hpp"
#include "checker/labels/labels.hpp"
#include "checker/tolerance.hpp"

namespace judge::checker {
namespace {

bool is_value(const Piece& piece) {
  return piece.kind == Piece::Kind::word || piece.kind == Piece::Kind::number;
}

std::vector<Piece> values_in(std::string_view text) {
  std::vector<Piece> pieces = pieces_of(text);
  std::erase_if(pieces, [](const Piece& piece) { return !is_value(piece); });
  return pieces;
}

/// Puts a space between a number and a word that touches it, as in "The sum is3" and "5cm".
std::string with_numbers_apart(std::string_view text) {
  std::string apart;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto has_letters = [&](size_t start) {
      return start + 1 < text.size() && is_ascii_letter(text[start]) &&
             is_ascii_letter(text[start + 1]);
    };
    const bool starts_number = is_digit(text[at]) || text[at] == '-';
    if (at > 1 && starts_number && has_letters(at - 2)) apart += ' ';
    if (at > 0 && is_digit(text[at - 1]) && has_letters(at)) apart += ' ';
    apart += text[at];
  }
  return apart;
}

/// The values of an input. Each can account for one copy of itself in the output.
class InputCopies {
 public:
  explicit InputCopies(std::string_view input) {
    for (const Piece& piece : values_in(input)) ++left_[name_of(piece)];
  }

  bool take(const Piece& piece) {
    size_t& left = left_[name_of(piece)];
    if (left == 0) return false;
    --left;
    return true;
  }

 private:
  /// Numbers are matched by value, because a program may read 2.5 and print 2.50.
  static std::string name_of(const Piece& piece) {
    const std::optional<double> number = parse_float_token(piece.text);
    return number ? fmt::format("{:f}", *number) : piece.key();
  }

  std::unordered_map<std::string, size_t> left_;
};

bool are_all_copies(const std::vector<Piece>& offered, std::string_view input) {
  InputCopies copies(input);
  return std::ranges::all_of(offered, [&](const Piece& piece) { return copies.take(piece); });
}

/// Whether the answer's values appear among the offered ones in order, with the answer's last value
/// at the very end. Every other offered value must be a copy of the input or a loop's counter.
bool ends_with_answer(const std::vector<Piece>& offered, const std::vector<Piece>& answer,
                      std::string_view input, const Comparison& comparison) {
  std::vector<const Piece*> others;
  size_t missing = answer.size();
  for (size_t at = offered.size(); at-- > 0;) {
    if (missing > 0 && !compare(answer[missing - 1].text, offered[at].text, comparison)) {
      --missing;
    } else if (missing == answer.size()) {
      return false;
    } else {
      others.push_back(&offered[at]);
    }
  }
  if (missing > 0) return false;
  InputCopies copies(input);
  std::erase_if(others, [&](const Piece* piece) { return copies.take(*piece); });
  // A single extra number is not taken for a counter, since it could as well be a second answer.
  const auto is_count = [&](const Piece* piece) {
    return others.size() > 1 && std::ranges::all_of(piece->text, is_digit) &&
           parse_float_token(piece->text) <= static_cast<double>(offered.size());
  };
  return std::ranges::all_of(others, is_count);
}

}  // namespace

bool may_hold_labels(std::string_view output, std::string_view answer, bool has_one_answer) {
  if (output.find_first_not_of("0123456789+-. \t\r\n") == std::string_view::npos) return false;
  const std::vector<Piece> printed = pieces_of(output);
  const std::vector<Piece> expected = pieces_of(answer);
  // A label makes the output longer than the answer by a piece, unless it touches a number.
  if (has_one_answer && printed.size() <= expected.size() &&
      pieces_of(with_numbers_apart(output)).size() <= expected.size()) {
    return false;
  }
  std::set<std::string> known;
  for (const Piece& piece : expected) {
    if (piece.kind != Piece::Kind::number) known.insert(piece.key());
  }
  return std::ranges::any_of(printed, [&](const Piece& piece) {
    return piece.kind != Piece::Kind::number && !known.contains(piece.key());
  });
}

bool seems_to_hold_answer(const Specimen& specimen, const Labels& labels,
                          const AnswerWords& answer_words, const Comparison& comparison) {
  std::vector<Piece> answer = values_in(specimen.answer);
  if (answer.empty() || labels.is_constant) return false;
  // Only whole clauses are removed. Single words stay, since the answer may be among them.
  Labels whole_clauses = labels;
  whole_clauses.words.clear();
  std::string text = remove_labels(specimen.output, specimen.input, whole_clauses).answers;
  if (with_numbers_apart(specimen.answer) == specimen.answer) text = with_numbers_apart(text);

  std::set<std::string> expected;
  for (const Piece& piece : answer) expected.insert(piece.key());
  const auto may_answer = [&](const Piece& piece) {
    return answer_words.may_answer(piece) || expected.contains(piece.key());
  };
  const std::vector<Piece> pieces = pieces_of(text);
  std::vector<Piece> offered;
  for (size_t at = 0; at < pieces.size(); ++at) {
    const bool is_next_to_answer = at + 1 < pieces.size() && may_answer(pieces[at + 1]);
    if (may_answer(pieces[at])) {
      if (is_value(pieces[at])) offered.push_back(pieces[at]);
    } else if (is_value(pieces[at]) && is_negation(pieces[at], is_next_to_answer)) {
      return false;
    }
  }

  if (offered.size() > answer.size() && are_all_copies(offered, specimen.input)) return false;
  const auto is_the_answer = [&](const Piece& piece) {
    return !compare(answer.front().text, piece.text, comparison);
  };
  // The answer may be there several times, because two branches of the program may both print it.
  if (answer.size() == 1 && !offered.empty() && std::ranges::all_of(offered, is_the_answer)) {
    return true;
  }
  if (ends_with_answer(offered, answer, specimen.input, comparison)) return true;
  // The answer may also come first, as in "3 is the sum of 1 and 2".
  std::ranges::reverse(offered);
  std::ranges::reverse(answer);
  return ends_with_answer(offered, answer, specimen.input, comparison);
}

}  // namespace judge::checker
