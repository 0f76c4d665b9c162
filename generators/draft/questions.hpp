#pragma once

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

/// Something that the tests leave open. Every answer gives a schema that accepts them all. The
/// first answer usually allows the fewest inputs.
struct Question {
  enum class Kind { rule, upper_bound, lower_bound };
  static constexpr std::size_t holds = 0;
  static constexpr std::size_t does_not_hold = 1;

  std::string key;
  Kind kind = Kind::rule;
  std::size_t options = 2;
  /// The answer that the tests alone suggest.
  std::size_t usual = 0;
  Belief belief = Belief::sure;
  /// Whether leaving the rule out lets others be stated, as for a tree whose edges all have u < v.
  bool has_other_form = false;
  /// For a bound: the field that a draw must put at it.
  std::string field;
  /// Whether only an input of the greatest or the least size reaches the bound.
  bool needs_size = false;
};

struct Answer {
  std::size_t option = 0;
  /// Whether the package's programs have shown it, so that no doubt is left.
  bool is_settled = false;
};

/// By the questions' keys. A question without one gets its usual answer.
using Answers = std::map<std::string, Answer>;

struct Draft {
  /// What follows the heading of input.yaml.
  std::string text;
  std::vector<Question> questions;
  /// What the tests could not tell, in whole sentences. The text has them as comments.
  std::vector<std::string> doubts;
};

}  // namespace judge::gen::drafting
