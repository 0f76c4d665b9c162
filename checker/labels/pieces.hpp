#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace judge::checker {

/// A token, or a part of one that a reader sees as separate: "Sum=3." has four pieces. A number is
/// never cut, and keeps its sign and any letters that touch it.
struct Piece {
  enum class Kind {
    /// Starts with a letter.
    word,
    /// Any other piece with a digit.
    number,
    /// What ends a prompt or a label: one or more of : = ? >
    mark,
    punctuation
  };

  std::string_view text;
  Kind kind = Kind::word;
  bool starts_line = false;

  /// The text in lower case, so that pieces compare equal whatever their case.
  std::string key() const;
};

/// The pieces point into the text.
std::vector<Piece> pieces_of(std::string_view text);

/// A run of pieces that ends with a mark or at the end of a line. It is never empty.
using Clause = std::span<const Piece>;

std::vector<Clause> clauses_of(const std::vector<Piece>& pieces);

inline bool ends_with_mark(Clause clause) { return clause.back().kind == Piece::Kind::mark; }

/// The keys of the clause's pieces, with a space between them.
std::string key_of(Clause clause);

/// The clause's key, with '#' for each number and each other run of digits: "enter number # :".
std::string pattern_of(Clause clause);

/// The runs of digits in a text.
std::vector<std::string_view> digit_runs(std::string_view text);

/// The text from the start of its first piece to the end of its last.
std::string_view text_of(Clause clause);

/// Whether the piece reverses the meaning of what follows it, as "not" and "minus" do.
/// `is_next_to_answer` says that an answer follows it directly.
bool is_negation(const Piece& piece, bool is_next_to_answer);

}  // namespace judge::checker
