#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace judge::gen::drafting {

/// How far the tests speak for a rule that none of them breaks.
enum class Belief {
  /// It is left out, and not mentioned.
  far_fetched,
  /// It is left out, and the draft says that it may hold.
  possible,
  /// It is stated, and the draft says that it may be chance.
  likely,
  sure,
};

/// What a question is about, in the schema's own terms. It is the same in every draft of a layout.
struct Topic {
  /// A field's name, or a term such as len(s).
  std::string subject;
  /// The rule or the bound, such as "sorted: true" or "..n".
  std::string rule;

  auto operator<=>(const Topic&) const = default;
};

/// Something that the tests leave open. Every answer gives a schema that accepts them all. The
/// first answer usually allows the fewest inputs.
struct Question {
  enum class Kind { rule, upper_bound, lower_bound };
  static constexpr std::size_t holds = 0;
  static constexpr std::size_t does_not_hold = 1;

  Topic key;
  Kind kind = Kind::rule;
  std::size_t options = 2;
  /// The answer that the tests alone suggest.
  std::size_t usual = 0;
  Belief belief = Belief::sure;
  /// Whether leaving the rule out lets others be stated, as for a tree whose edges all have u < v.
  bool has_other_form = false;
  /// If the question is about a bound, this is the field that a draw must put at that bound.
  std::string field;
  /// Whether only an input of the greatest or the least size reaches the bound.
  bool needs_size = false;
};

struct Answer {
  std::size_t option = 0;
  /// Whether the package's programs have shown it, so that no doubt is left.
  bool is_settled = false;
};

/// The answers, by the keys of their questions. A question that is missing here gets its usual
/// answer.
using Answers = std::map<Topic, Answer>;

/// A rule that no test breaks, and that only a validator's refusals speak for.
struct Guess {
  /// Where it goes: under that key of the field's line or of the field, or among the field's keys.
  enum class Place { require, each, occurs, option };

  /// The name of a field or a repeat.
  std::string field;
  Place place = Place::require;
  std::string in_schema;

  bool operator==(const Guess&) const = default;
};

/// What tells one draft for some tests from another.
struct Decisions {
  std::size_t layout = 0;
  Answers answers;
  std::vector<Guess> guesses;
};

struct Draft {
  /// What follows the heading of input.yaml.
  std::string text;
  std::vector<Question> questions;
  /// What the tests could not tell, in whole sentences. The text has them as comments.
  std::vector<std::string> doubts;
};

}  // namespace judge::gen::drafting
