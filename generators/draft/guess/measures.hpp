#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "generators/draft/facts/tokens.hpp"
#include "generators/draft/questions.hpp"
#include "generators/draw/choices.hpp"

namespace judge::gen::drafting {

/// The point in an input at which a field has just been read.
class Moment {
 public:
  Moment(const Node& field, const Span& span, std::vector<Variable>& known)
      : variables(known), field_(field), span_(span) {}

  /// How often each of the field's values occurs, outside its border.
  const std::map<Int, Int>& counts();
  /// How many values it could have had.
  Int possible_values() const { return span_.range.size(); }

  std::vector<Variable>& variables;

 private:
  const Node& field_;
  const Span& span_;
  std::optional<std::map<Int, Int>> counts_;
};

/// A number that can be taken of an input, and the rule that it never exceeds some limit. Every
/// kind of guess has this form: a condition is 1 where it fails, and a floor is a cap on the
/// negated number.
struct Measure {
  /// It is taken each time that this field has been read.
  std::size_t field = 0;
  std::function<Int(Moment&)> take;
  std::function<Guess(Int limit)> rule_for;
  /// Whether the inputs decide the limit. Otherwise it is 0.
  bool has_free_limit = false;
  /// A schema can have only one rule of a kind on the same values of a field. Two measures of one
  /// field cannot both give a rule if these overlap.
  Characters quota_on = 0;
  /// The repeat whose rounds the rule would make distinct. A repeat can have only one such rule, so
  /// two measures with the same repeat cannot both give theirs.
  std::optional<std::size_t> distinct_in;

  bool excludes(const Measure& other) const {
    return (field == other.field && (quota_on & other.quota_on) != 0) ||
           (distinct_in && distinct_in == other.distinct_in);
  }
};

/// The measures for a draft, with the plainer rules before the more far-fetched.
std::vector<Measure> measures_for(const Model& model);

}  // namespace judge::gen::drafting
