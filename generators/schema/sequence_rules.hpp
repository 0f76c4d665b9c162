#pragma once

#include <optional>
#include <vector>

#include "generators/schema/occurrences.hpp"
#include "generators/schema/pattern.hpp"
#include "generators/schema/rules.hpp"

namespace judge::gen {

/// Checks an array, a string or a grid value by value, and keeps its Variable up to date. It also
/// tells which values can come next, so that drawing, listing and shrinking need not know the
/// rules.
class SequenceRules {
 public:
  void start(const Node& field, const Extent& extent, std::vector<Variable>& variables);

  /// The values that keep the order and leave room for the rest, or the one that a grid's symmetry,
  /// diagonal or border demands.
  Range open_range() const;
  /// Whether a value of the open range can come next.
  bool allows(Int value);
  /// Whether a value can come next. It need not lie in the open range to be asked about.
  bool fits(Int value) { return open_range().contains(value) && allows(value); }
  /// Whether the conditions on each element would hold, whatever the other rules say.
  bool meets_conditions(Int value) { return broken_condition(value) == nullptr; }
  /// The part of the open range that is worth looking in. It may leave out values that are allowed.
  Range promising();
  /// `wanted` if it is allowed, and otherwise an allowed value to use in its place, if one is
  /// found.
  std::optional<Int> nearest(Int wanted);

  Complaint add(Int value);
  Complaint finish() const;

 private:
  Variable& variable() const { return (*variables_)[field_->id]; }
  std::optional<Int> demanded_cell() const;
  const char* reason_for_demand() const;
  /// Whether the next value counts towards a quota.
  bool is_counted() const;
  Complaint bracket_fault(Int value) const;
  Pattern::State state_after(Int value) const;
  /// Whether a condition on each element, or the given part of it, holds with this next value.
  bool holds(const ElementCondition& rule, const Expression& part, Int value);
  const ElementCondition* broken_condition(Int value);
  Complaint order_fault(Int value);

  const Node* field_ = nullptr;
  std::vector<Variable>* variables_ = nullptr;
  Extent extent_;
  std::size_t place_ = 0;
  std::size_t left_ = 0;
  std::optional<Int> previous_;
  /// Only an unsorted, distinct field must remember all its values.
  bool tracks_values_ = false;
  IntSet seen_;
  /// Counts the values so far against the field's quotas. Empty if the field has no quotas.
  std::optional<Occurrences> occurrences_;
  Pattern::State state_ = Pattern::start;
  /// The brackets that are open, or the cells of a symmetric grid so far.
  std::vector<Int> kept_;
};

}  // namespace judge::gen
