#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace judge::gen {

/// A regular expression, or a part of one, as a tree.
struct PatternPart {
  enum class Form { character, sequence, choice, repetition };

  Form form = Form::sequence;
  /// The characters that a single character may be, in the order of ASCII.
  std::string characters;
  std::vector<PatternPart> parts;
  /// How often a repetition has its one part. `most` is empty for * and +.
  std::size_t fewest = 0;
  std::optional<std::size_t> most;
};

/// Reads characters, classes, groups, | and the repetitions ? * + {m} {m,} {m,n}. Whatever else
/// other regular expressions have is an error at `where`.
PatternPart parse_pattern(std::string_view text, const Location& where);

/// A few texts that match. Between them they take each branch, both ends of each range of
/// characters, and the fewest and the most of each repetition.
std::vector<std::string> examples_of(const PatternPart& pattern);

/// The pattern that matches this text alone.
std::string pattern_for(std::string_view text);

}  // namespace judge::gen
