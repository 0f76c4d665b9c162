#include "checker/labels/pieces.hpp"

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "checker/cursor.hpp"
#include "checker/tolerance.hpp"

namespace judge::checker {
namespace {

using Kind = Piece::Kind;

constexpr std::string_view marks = ":=?>";
constexpr std::string_view openers = "([\"'$";
constexpr std::string_view closers = ")]\"'%.,;!";

bool is_letter(char32_t point) {
  if (point < 0x80) return is_ascii_letter(static_cast<char>(point));
  // The gaps hold symbols, such as the root sign and the minus sign.
  return (point >= 0xC0 && point < 0x2000) || (point >= 0x3040 && point < 0xFE00);
}

/// Whether the character is a piece by itself. Chinese, Japanese and Korean put no space between a
/// word and a number.
bool stands_alone(char32_t point) {
  constexpr char32_t wide_minus = 0xFF0D;
  return point >= 0x3000 && point < 0xFF20 && point != wide_minus;
}

/// A byte that is not UTF-8 is taken for a letter of some legacy encoding.
CodePoint character_at(std::string_view text) {
  const CodePoint point = first_code_point(text);
  return point.size > 0 ? point : CodePoint{U'é', 1};
}

Kind kind_of(std::string_view text) {
  if (is_ascii_letter(text.front())) return Kind::word;
  if (is_digit(text.front())) return Kind::number;
  const char32_t first = character_at(text).value;
  if (first == U'：' || first == U'？' || first == U'＝') return Kind::mark;
  if (is_letter(first)) return Kind::word;
  return std::ranges::any_of(text, is_digit) ? Kind::number : Kind::punctuation;
}

class TokenCutter {
 public:
  explicit TokenCutter(std::vector<Piece>& pieces) : pieces_(pieces) {}

  void cut(std::string_view token) {
    size_t start = 0;
    for (size_t at = 0; at < token.size();) {
      // Nearly every byte of a long output is one of these, and none of them ends a piece.
      if (is_ascii_letter(token[at]) || is_digit(token[at])) {
        ++at;
        continue;
      }
      const CodePoint point = character_at(token.substr(at));
      const size_t mark = mark_size(token, at);
      if (mark == 0 && !stands_alone(point.value) && !ends_a_number(token, at)) {
        at += point.size;
        continue;
      }
      add_peeled(token.substr(start, at - start));
      const std::string_view text = token.substr(at, std::max<size_t>(mark, point.size));
      pieces_.push_back({text, mark > 0 ? Kind::mark : kind_of(text)});
      start = at += text.size();
    }
    add_peeled(token.substr(start));
  }

 private:
  static size_t mark_size(std::string_view token, size_t at) {
    if (!contains(marks, token[at])) return 0;
    const size_t end = std::min(token.find_first_not_of(marks, at), token.size());
    // Neither the colon of "12:30" nor the equals sign of "!=" is a mark.
    if (at > 0 && token[at] == '=' && token[at - 1] == '!') return 0;
    if (at > 0 && token[at] == ':' && is_digit(token[at - 1]) && end < token.size() &&
        is_digit(token[end]) && is_digit(token.front())) {
      return 0;
    }
    // The dash of "Sum:- 3" belongs to the mark, and is not a minus sign.
    return token.substr(end) == "-" && token[end - 1] == ':' ? end + 1 - at : end - at;
  }

  /// Whether punctuation here separates a number from the next word, as in "min=1,max=5" and
  /// "3.Bye".
  static bool ends_a_number(std::string_view token, size_t at) {
    return contains(std::string_view(",;.!"), token[at]) && at > 0 && is_digit(token[at - 1]) &&
           at + 2 < token.size() && is_ascii_letter(token[at + 1]) &&
           is_ascii_letter(token[at + 2]);
  }

  void add_peeled(std::string_view text) {
    if (text.empty()) return;
    const size_t start = std::min(text.find_first_not_of(openers), text.size());
    const size_t end = std::max(start, text.find_last_not_of(closers) + 1);
    for (const std::string_view part :
         {text.substr(0, start), text.substr(start, end - start), text.substr(end)}) {
      if (!part.empty()) pieces_.push_back({part, kind_of(part)});
    }
  }

  std::vector<Piece>& pieces_;
};

}  // namespace

std::string Piece::key() const { return to_lower(text); }

std::vector<Piece> pieces_of(std::string_view text) {
  std::vector<Piece> pieces;
  TokenCutter cutter(pieces);
  for (TokenCursor cursor{text};;) {
    const size_t space = cursor.at;
    cursor.skip_space();
    if (cursor.ended()) return pieces;
    const bool starts_line = space == 0 || contains(text.substr(space, cursor.at - space), '\n');
    const size_t first = pieces.size();
    cutter.cut(cursor.take_token());
    pieces[first].starts_line = starts_line;
  }
}

std::vector<Clause> clauses_of(const std::vector<Piece>& pieces) {
  std::vector<Clause> clauses;
  size_t start = 0;
  for (size_t end = 1; end <= pieces.size(); ++end) {
    if (end < pieces.size() && !pieces[end].starts_line && pieces[end - 1].kind != Kind::mark) {
      continue;
    }
    clauses.push_back(Clause(pieces).subspan(start, end - start));
    start = end;
  }
  return clauses;
}

std::string key_of(Clause clause) { return join(transformed(clause, &Piece::key), " "); }

std::string pattern_of(Clause clause) {
  const auto plain = [](const Piece& piece) {
    return parse_float_token(piece.text) ? "0" : piece.key();
  };
  std::string pattern;
  bool is_in_number = false;
  for (const char c : join(transformed(clause, plain), " ")) {
    if (!is_digit(c) || !is_in_number) pattern += is_digit(c) ? '#' : c;
    is_in_number = is_digit(c);
  }
  return pattern;
}

std::vector<std::string_view> digit_runs(std::string_view text) {
  std::vector<std::string_view> runs;
  for (const char* start = std::ranges::find_if(text, is_digit); start != text.end();) {
    const char* const end = std::find_if_not(start, text.end(), is_digit);
    runs.emplace_back(start, end);
    start = std::find_if(end, text.end(), is_digit);
  }
  return runs;
}

std::string_view text_of(Clause clause) {
  return {clause.front().text.begin(), clause.back().text.end()};
}

bool is_negation(const Piece& piece, bool is_next_to_answer) {
  constexpr auto always = std::to_array<std::string_view>({"not", "never", "cannot", "neither"});
  // These negate only directly before an answer, since they have other uses: "the no of negative
  // values is 3".
  constexpr auto directly =
      std::to_array<std::string_view>({"no", "non", "minus", "negative", "-", "−", "~", "<"});
  const std::string key = piece.key();
  return contains(always, key) || key.ends_with("n't") || key.ends_with("!=") ||
         (is_next_to_answer && contains(directly, key));
}

}  // namespace judge::checker
