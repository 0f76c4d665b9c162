#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/schema/pattern_syntax.hpp"

namespace judge::gen {

/// A regular expression as a deterministic automaton. The libraries for regular expressions only
/// match. To draw, list and shrink texts, we must also know which characters can come next in a
/// text of a given length.
class Pattern {
 public:
  using State = std::uint32_t;
  /// No match goes on from here.
  static constexpr State dead = 0;
  static constexpr State start = 1;

  /// Fails at `where` if the text is no pattern, or if its automaton is too large.
  Pattern(std::string text, const Location& where);

  const std::string& text() const { return text_; }
  const std::vector<std::string>& examples() const { return examples_; }
  /// Every character that it mentions, simplest first: digits, small letters, capitals and signs.
  const std::string& alphabet() const { return alphabet_; }

  std::size_t states() const { return next_.size() / alphabet_.size(); }
  State after(State state, char c) const;
  /// Whether exactly that many more characters can complete a match.
  bool can_end(State state, std::size_t characters) const;
  bool matches(std::string_view text) const;
  /// Whether it matches every text that the other one matches.
  bool includes(const Pattern& other) const;

  std::size_t shortest() const;
  /// Empty if there are matches of any length.
  std::optional<std::size_t> longest() const;

 private:
  void find_endings(std::vector<bool> is_match, const Location& where);

  std::string text_;
  std::vector<std::string> examples_;
  std::string alphabet_;
  /// A row for each state, with a column for each character of the alphabet.
  std::vector<State> next_;
  /// Row k tells from which states exactly k more characters can complete a match. After the last
  /// row, the rows from `cycle_` on repeat for ever.
  std::vector<std::vector<bool>> endings_;
  std::size_t cycle_ = 0;
};

}  // namespace judge::gen
