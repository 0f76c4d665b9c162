#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/mutate/mutants/mutations.hpp"

namespace judge::authoring::mutants {

/// Here a token of the kind `line_end` is a boundary. One stands on each side of a macro's body,
/// and one ends each Python statement.
struct Token : language::Token {
  /// For a bracket, including a template's angle bracket, the index of the matching one.
  std::size_t partner = 0;
  bool is_in_macro = false;

  bool is_boundary() const { return kind == Kind::line_end; }
};

/// The tokens of a source. Comments are left out, and so are all directives except #define.
class Tokens {
 public:
  Tokens(std::string_view source, Syntax syntax);

  Syntax syntax() const { return syntax_; }
  std::size_t size() const { return tokens_.size(); }
  /// An index beyond either end gives a boundary.
  const Token& operator[](std::size_t index) const;

  /// The index after this token or, if it opens a bracket, after the one that closes it.
  std::size_t after(std::size_t index) const;
  /// The first index from `from` on that holds one of `stops`, a closing bracket or a boundary.
  /// Whatever stands in nested brackets is skipped.
  std::size_t find_end(std::size_t from, std::string_view stops) const;
  /// Searches backwards as find_end does forwards, and returns the index after the stop or the
  /// opening bracket.
  std::size_t find_start(std::size_t from, std::string_view stops) const;
  /// Whether any token in [from, to) is one of `choices`.
  bool holds(std::size_t from, std::size_t to, std::string_view choices) const;
  /// Whether a value ends with this token, so that an operator after it has two operands.
  bool ends_value(std::size_t index) const;

  std::string_view text(std::size_t from, std::size_t to) const;
  /// Replaces the tokens in [from, to), and keeps the number of lines.
  Edit replace(std::size_t from, std::size_t to, std::string replacement) const;
  /// The text on one short line, in quotes.
  std::string quoted(std::size_t from, std::size_t to) const;

 private:
  void pair_brackets();
  void pair_angle_brackets(std::size_t open);

  std::string_view source_;
  Syntax syntax_;
  std::vector<Token> tokens_;
};

constexpr std::string_view c_type_words =
    "int long short char bool float double unsigned signed void auto const constexpr static size_t "
    "int64_t uint64_t __int128 string struct class enum typedef using namespace template";

void add_operator_mutations(const Tokens& tokens, std::vector<Mutation>& mutations);
void add_dropping_mutations(const Tokens& tokens, std::vector<Mutation>& mutations);
void add_narrowing_mutations(const Tokens& tokens, std::vector<Mutation>& mutations);

}  // namespace judge::authoring::mutants
