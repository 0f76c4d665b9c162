#include "generators/schema/sequence_rules.hpp"

#include <fmt/core.h>

#include "generators/schema/range_search.hpp"

namespace judge::gen {
namespace {

/// Among the symbols, each opening bracket is followed by its closing one.
bool is_opening(Int bracket) { return bracket % 2 == 0; }

}  // namespace

void SequenceRules::start(const Node& field, const Extent& extent,
                          std::vector<Variable>& variables) {
  field_ = &field;
  variables_ = &variables;
  extent_ = extent;
  place_ = 0;
  left_ = extent.length * extent.width;
  previous_.reset();
  tracks_values_ = field.is_distinct && field.order == Order::any;
  if (tracks_values_ || field.once > 0) seen_.reset(tracks_values_ ? left_ : field.once);
  occurrences_.reset();
  if (!field.quotas.empty()) occurrences_.emplace(field, extent);
  state_ = Pattern::start;
  kept_.clear();

  Variable& own = variable();
  own.width = extent.width;
  own.sum = 0;
  own.least = extent_.values.high;
  own.greatest = extent_.values.low;
  own.elements.clear();
}

std::optional<Int> SequenceRules::demanded_cell() const {
  if (field_->kind != Kind::grid) return {};
  if (is_in_border(*field_, extent_, place_)) return field_->border;
  const size_t row = place_ / extent_.width;
  const size_t column = place_ % extent_.width;
  if (field_->is_symmetric && column < row) return kept_[column * extent_.width + row];
  return column == row ? field_->diagonal : std::nullopt;
}

const char* SequenceRules::reason_for_demand() const {
  if (field_->border) return "as it is on the border";
  return place_ / extent_.width == place_ % extent_.width ? "as it is on the diagonal"
                                                          : "as the grid is symmetric";
}

bool SequenceRules::is_counted() const {
  return occurrences_ && !is_in_border(*field_, extent_, place_);
}

Range SequenceRules::open_range() const {
  if (const std::optional<Int> cell = demanded_cell()) return {*cell, *cell};
  if (field_->order == Order::any) return extent_.values;
  const Int step = field_->is_distinct ? 1 : 0;
  const Int reserved = step * (left_ - 1);
  if (field_->order == Order::ascending) {
    return {previous_ ? *previous_ + step : extent_.values.low, extent_.values.high - reserved};
  }
  return {extent_.values.low + reserved, previous_ ? *previous_ - step : extent_.values.high};
}

Pattern::State SequenceRules::state_after(Int value) const {
  return field_->pattern->after(state_, field_->symbols[static_cast<size_t>(value)][0]);
}

Complaint SequenceRules::bracket_fault(Int value) const {
  if (is_opening(value)) {
    return kept_.size() + 1 < left_ ? Complaint() : "leaves more brackets open than can be closed";
  }
  if (kept_.empty()) return "closes nothing";
  if (kept_.back() + 1 == value) return {};
  return "does not close " + value_text(*field_, kept_.back());
}

bool SequenceRules::holds(const ElementCondition& rule, const Expression& part, Int value) {
  Variable& own = variable();
  own.place = place_ / extent_.width + 1 - rule.ahead;
  own.column = place_ % extent_.width + 1 - rule.columns_ahead;
  const auto exists = [&](const ElementCondition::Neighbour& neighbour) {
    return Range{1, *neighbour.last.evaluate(*variables_)}.contains(
        *neighbour.index.evaluate(*variables_));
  };
  if (!std::ranges::all_of(rule.neighbours, exists)) return true;
  own.elements.push_back(as_element(*field_, value));
  const bool is_true = part.evaluate(*variables_) == 1;
  own.elements.pop_back();
  return is_true;
}

const ElementCondition* SequenceRules::broken_condition(Int value) {
  for (const ElementCondition& rule : field_->each) {
    if (!holds(rule, rule.holds, value)) return &rule;
  }
  return nullptr;
}

bool SequenceRules::allows(Int value) {
  return !(tracks_values_ && seen_.contains(value)) &&
         (!is_counted() || occurrences_->allows(value)) &&
         !(field_->is_balanced && bracket_fault(value)) &&
         (!field_->pattern || field_->pattern->can_end(state_after(value), left_ - 1)) &&
         broken_condition(value) == nullptr;
}

Range SequenceRules::promising() {
  Range range = open_range();
  if (field_->notation != Notation::number || range.empty()) return range;
  for (const ElementCondition& rule : field_->each) {
    for (const Expression& part : rule.one_sided_parts) {
      range = side_that_holds(range, [&](Int value) { return holds(rule, part, value); });
    }
  }
  return range;
}

std::optional<Int> SequenceRules::nearest(Int wanted) {
  if (fits(wanted)) return wanted;
  if (is_counted() && field_->each.empty()) return occurrences_->substitute();
  if (field_->is_balanced && field_->each.empty()) {
    wanted = extent_.values.clamp(wanted);
    return kept_.empty() ? wanted - wanted % 2 : kept_.back() + 1;
  }
  const Range range = promising();
  const auto is_allowed = [&](Int value) { return allows(value); };
  const std::optional<Int> found = nearest_that_holds(range, wanted, is_allowed);
  // A condition on neighbours is most often met close to the value before.
  return found || !previous_ ? found : nearest_that_holds(range, *previous_, is_allowed);
}

Complaint SequenceRules::order_fault(Int value) {
  const Node& field = *field_;
  if (previous_ && ((field.order == Order::ascending && value < *previous_) ||
                    (field.order == Order::descending && value > *previous_))) {
    return fmt::format("is {} after {}, but {} must be in {} order", value_text(field, value),
                       value_text(field, *previous_), field.name,
                       field.order == Order::ascending ? "ascending" : "descending");
  }
  if (tracks_values_ ? !seen_.insert(value) : field.is_distinct && previous_ == value) {
    return fmt::format("is {} again, but the values of {} must be distinct",
                       value_text(field, value), field.name);
  }
  if (field.once > 0 && value > extent_.values.high - field.once && !seen_.insert(value)) {
    return fmt::format("is a second {}, which must occur once", value_text(field, value));
  }
  return {};
}

Complaint SequenceRules::add(Int value) {
  const Node& field = *field_;
  if (Complaint complaint = order_fault(value)) return complaint;
  if (const std::optional<Int> cell = demanded_cell(); cell && cell != value) {
    return fmt::format("is {}, but must be {}, {}", value_text(field, value),
                       value_text(field, *cell), reason_for_demand());
  }
  if (Complaint complaint = is_counted() ? occurrences_->add(value) : Complaint()) return complaint;
  if (const ElementCondition* rule = broken_condition(value)) {
    std::string place = field.index_name + " = " + number_text(variable().place);
    if (field.kind == Kind::grid)
      place += fmt::format(" and {} = {}", field.column_name, number_text(variable().column));
    return fmt::format("is {}, so {} does not hold for {}", value_text(field, value),
                       rule->holds.text(), place);
  }
  if (field.is_balanced) {
    if (const Complaint fault = bracket_fault(value)) {
      return fmt::format("is {}, which {}", value_text(field, value), *fault);
    }
    if (!is_opening(value)) kept_.pop_back();
  }
  if (field.is_symmetric || (field.is_balanced && is_opening(value))) kept_.push_back(value);
  if (field.pattern) {
    state_ = state_after(value);
    if (!field.pattern->can_end(state_, left_ - 1)) {
      return fmt::format("is {}, which does not fit the pattern", value_text(field, value));
    }
  }

  Variable& own = variable();
  own.sum += value;
  own.least = std::min(own.least, value);
  own.greatest = std::max(own.greatest, value);
  if (field.is_indexed) own.elements.push_back(as_element(field, value));
  previous_ = value;
  ++place_;
  --left_;
  return {};
}

Complaint SequenceRules::finish() const {
  for (Int value = extent_.values.high - field_->once + 1; value <= extent_.values.high; ++value) {
    if (!seen_.contains(value)) {
      return fmt::format("has no {}, which must occur once", value_text(*field_, value));
    }
  }
  return occurrences_ ? occurrences_->finish() : Complaint();
}

}  // namespace judge::gen
