#pragma once

#include <string>
#include <vector>

#include "generators/draft/write/bounds.hpp"

namespace judge::gen::drafting {

/// A key of a line in the schema, with its value and the comment beside it.
struct Entry {
  std::string key;
  std::string value;
  std::string comment;
};

/// What the fields of one line come to.
struct WrittenLine {
  std::vector<Entry> entries;
  std::vector<std::string> conditions;
  /// The running values that the repeat around it needs, and what the line sets them to.
  std::vector<std::string> starts;
  std::vector<std::string> updates;
};

void write_field(Desk& desk, std::size_t field, WrittenLine& line);

/// "{a: 1, b: 2}"
std::string in_braces(const std::vector<std::string>& options);
/// "real: 0..1, decimals: 3". `name` is that of the schema's field that holds them.
std::string reals_of(Desk& desk, std::size_t field, const std::string& name);
/// "2 to 100 in the tests"
std::string seen_in_tests(Range seen, int decimals = 0);
/// The belief that values from this range never repeat.
Belief belief_in_distinct(const SequenceFacts& sequences, Int choices);
/// A limit on rows times columns, for a list or a string in a repeat. Empty if none is needed.
std::string cap_on_cells(Desk& desk, std::size_t field);

}  // namespace judge::gen::drafting
