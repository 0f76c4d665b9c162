#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/draft/facts/facts.hpp"

namespace judge::gen::drafting {

/// What a field is taken to be, and what it is called.
struct Role {
  enum class Type {
    integer,
    /// With leading zeros, as in 07.
    padded,
    real,
    character,
    word,
    /// Numbers with punctuation between them, as in 12:30.
    parts,
    /// A list without spaces, as in 3,4,5.
    joined,
    /// A number in a spelling that only a pattern accepts, such as -0.0.
    numeral,
    pattern,
    brackets,
    string,
    /// The first token of a keyed line.
    key,
    round,
  };

  Type type = Type::string;
  std::string name;
  /// Whether it tells the length of a list, a string or a repeat.
  bool is_counter = false;
  /// Whether values that come often reach it and never pass it, as vertices do.
  bool bounds_indexes = false;
  /// The field that a string's length, or a joined list's count, always equals.
  std::optional<std::size_t> length_from;
};

/// One for each of the fields.
std::vector<Role> assign_roles(const Facts& facts);

/// How an expression names the field's value or its length. Empty if none can.
std::string as_term(const Facts& facts, const std::vector<Role>& roles, std::size_t field);

}  // namespace judge::gen::drafting
