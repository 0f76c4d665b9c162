#pragma once

#include <string>
#include <vector>

#include "generators/draft/write/desk.hpp"

namespace judge::gen::drafting {

struct WrittenBounds {
  std::string low;
  std::string high;
  /// The fields that each of them uses.
  std::vector<std::size_t> low_fields;
  std::vector<std::size_t> high_fields;

  /// The bounds, written as the value of a key in YAML.
  std::string text() const { return yaml_expression(low == high ? low : low + ".." + high); }
};

/// What is being bounded.
struct Subject {
  /// What tells it from all others: "n", "length(s)".
  std::string term;
  /// "n", "the length of s".
  std::string in_words;
  /// The name that the schema gives its field.
  std::string field;
  bool is_length = false;
  int decimals = 0;
  /// Fields from this item on cannot bound it, as the cells of a grid cannot know their row.
  std::size_t first_hidden_item = SIZE_MAX;
};

/// The least of 1, 2, 5, 10, 20, ... that is not below the value, or only of the powers of ten.
Int round_up(Int value, bool is_power = false);

/// The extremes of the tests. An answer may move each out to a round number.
WrittenBounds constant_bounds(Desk& desk, const Subject& subject, Range seen);
/// Like constant_bounds, but a bound may also be an earlier field, as in l..n.
WrittenBounds bounds_of(Desk& desk, const Subject& subject, std::size_t field,
                        const Quantity& quantity);

/// A limit on a sum over a test, where the bounds alone allow up to `possible`. Empty for none.
std::string cap_on(Desk& desk, const std::string& term, const std::string& in_words, Int seen,
                   Int possible);
/// The most times that the bounds let an item come in one input.
Int most_occurrences(const Facts& facts, std::size_t item);

}  // namespace judge::gen::drafting
