#include "generators/schema/occurrences.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::gen {
namespace {

std::string times_text(Int times) { return times == 1 ? "once" : number_text(times) + " times"; }

std::string different_values_text(Int count) {
  return number_text(count) + (count == 1 ? " value" : " different values");
}

}  // namespace

void Occurrences::start(const Node& field, const Extent& extent) {
  field_ = &field;
  values_ = extent.values;
  times_ = extent.times;
  groups_.clear();
  counts_.clear();
  const Extent inner = inside_border(field, extent);
  left_ = Int{inner.length} * inner.width;
  least_allowed_ = values_.low;
  if (field.quotas.front().characters.empty()) {
    owed_ = saturated_product(field_->counts_different_values() ? 1 : values_.size(),
                              std::max<Int>(times_.front().low, 0));
    return;
  }
  for (size_t value = 0; value < field.symbols.size(); ++value) {
    const auto holds_it = [&](const Quota& quota) {
      return contains(quota.characters, field.symbols[value]);
    };
    const auto quota = std::ranges::find_if(field.quotas, holds_it);
    if (quota != field.quotas.end()) {
      groups_.push_back(static_cast<size_t>(quota - field.quotas.begin()));
      continue;
    }
    groups_.push_back(times_.size());
    const bool comes_once = value + field.once >= field.symbols.size();
    times_.push_back(comes_once ? Range{1, 1} : Range{0, largest_value});
  }
  owed_ = 0;
  for (const Range times : times_) owed_ += std::max<Int>(times.low, 0);
}

Int Occurrences::group_of(Int value) const {
  return is_for_each_value() ? value : groups_[static_cast<size_t>(value)];
}

Range Occurrences::times_of(Int group) const {
  return times_[is_for_each_value() ? 0 : static_cast<size_t>(group)];
}

Int Occurrences::count_of_group(Int group) const {
  const auto found = counts_.find(group);
  return found == counts_.end() ? 0 : found->second;
}

std::string Occurrences::name_of(Int group) const {
  if (is_for_each_value()) return value_text(*field_, group);
  const auto place = static_cast<size_t>(group);
  if (place >= field_->quotas.size())
    return value_text(*field_, std::ranges::find(groups_, place) - groups_.begin());
  const std::string& characters = field_->quotas[place].characters;
  return fmt::format("{}'{}'", characters.size() > 1 ? "one of " : "",
                     printable_line(characters, 100));
}

bool Occurrences::allows(Int value) const {
  if (field_->counts_different_values())
    return counts_.contains(value) ? owed_ < left_ : std::ssize(counts_) < times_.front().high;
  const Int group = group_of(value);
  const Int count = count_of_group(group);
  return count < times_of(group).high && (owed_ < left_ || count < times_of(group).low);
}

Int Occurrences::substitute() {
  if (field_->counts_different_values() && !counts_.empty() &&
      std::ssize(counts_) >= times_.front().high)
    return counts_.begin()->first;
  // Otherwise a value of a wide range can be ruled out only by having come, so the search is short.
  if (is_for_each_value() && times_.front().high <= 0) return least_allowed_;
  while (least_allowed_ < values_.high && !allows(least_allowed_)) ++least_allowed_;
  return least_allowed_;
}

Complaint Occurrences::add_to_different_values(Int value) {
  if (counts_[value]++ == 0 && owed_ > 0) --owed_;
  --left_;
  const Int most = times_.front().high;
  if (std::ssize(counts_) <= most) return {};
  return fmt::format("is {}, but {} may have at most {}", value_text(*field_, value), field_->name,
                     different_values_text(most));
}

Complaint Occurrences::add(Int value) {
  if (field_->counts_different_values()) return add_to_different_values(value);
  const Int group = group_of(value);
  const Range times = times_of(group);
  const Int count = ++counts_[group];
  if (count <= times.low) --owed_;
  --left_;
  if (count <= times.high) return {};
  return fmt::format("is {}, but {} may occur at most {}", value_text(*field_, value),
                     name_of(group), times_text(times.high));
}

Complaint Occurrences::finish() const {
  if (field_->counts_different_values()) {
    if (owed_ == 0) return {};
    return fmt::format("must have at least {}, but has {}",
                       different_values_text(times_.front().low), counts_.size());
  }
  if (owed_ == 0) return {};
  Int group = is_for_each_value() ? values_.low : 0;
  while (count_of_group(group) >= times_of(group).low) ++group;
  return fmt::format("must have {} at least {}, but has it {}", name_of(group),
                     times_text(times_of(group).low), times_text(count_of_group(group)));
}

}  // namespace judge::gen
