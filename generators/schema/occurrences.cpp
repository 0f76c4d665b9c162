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

std::variant<Frequencies, Variety> counter_for(const Node& field, const Extent& extent) {
  const Extent inner = inside_border(field, extent);
  const Int count = Int{inner.length} * inner.width;
  if (field.counts_different_values()) return Variety(field, extent, count);
  return Frequencies(field, extent, count);
}

}  // namespace

Frequencies::Frequencies(const Node& field, const Extent& extent, Int count)
    : field_(&field),
      values_(extent.values),
      times_(extent.times),
      left_(count),
      least_allowed_(extent.values.low) {
  if (field.quotas.front().characters.empty()) {
    owed_ = saturated_product(values_.size(), std::max<Int>(times_.front().low, 0));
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
  for (const Range times : times_) owed_ += std::max<Int>(times.low, 0);
}

Int Frequencies::group_of(Int value) const {
  return is_for_each_value() ? value : groups_[static_cast<size_t>(value)];
}

Range Frequencies::times_of(Int group) const {
  return times_[is_for_each_value() ? 0 : static_cast<size_t>(group)];
}

Int Frequencies::count_of_group(Int group) const {
  const auto found = counts_.find(group);
  return found == counts_.end() ? 0 : found->second;
}

std::string Frequencies::name_of(Int group) const {
  if (is_for_each_value()) return value_text(*field_, group);
  const auto place = static_cast<size_t>(group);
  if (place >= field_->quotas.size())
    return value_text(*field_, std::ranges::find(groups_, place) - groups_.begin());
  const std::string& characters = field_->quotas[place].characters;
  return fmt::format("{}'{}'", characters.size() > 1 ? "one of " : "",
                     printable_line(characters, 100));
}

bool Frequencies::allows(Int value) const {
  const Int group = group_of(value);
  const Int count = count_of_group(group);
  return count < times_of(group).high && (owed_ < left_ || count < times_of(group).low);
}

Int Frequencies::substitute() {
  if (is_for_each_value() && times_.front().high <= 0) return least_allowed_;
  // A value of a wide range can now be ruled out only by having come, so the search is short.
  while (least_allowed_ < values_.high && !allows(least_allowed_)) ++least_allowed_;
  return least_allowed_;
}

Complaint Frequencies::add(Int value) {
  const Int group = group_of(value);
  const Range times = times_of(group);
  const Int count = ++counts_[group];
  if (count <= times.low) --owed_;
  --left_;
  if (count <= times.high) return {};
  return fmt::format("is {}, but {} may occur at most {}", value_text(*field_, value),
                     name_of(group), times_text(times.high));
}

Complaint Frequencies::finish() const {
  if (owed_ == 0) return {};
  Int group = is_for_each_value() ? values_.low : 0;
  while (count_of_group(group) >= times_of(group).low) ++group;
  return fmt::format("must have {} at least {}, but has it {}", name_of(group),
                     times_text(times_of(group).low), times_text(count_of_group(group)));
}

Variety::Variety(const Node& field, const Extent& extent, Int count)
    : field_(&field), wanted_(extent.times.front()), candidates_(extent.values), left_(count) {}

bool Variety::allows(Int value) const {
  return seen_.contains(value) ? owed() < left_ : !is_full();
}

Int Variety::substitute() {
  if (is_full()) return seen_.empty() ? candidates_.low : *seen_.begin();
  while (candidates_.low < candidates_.high && !allows(candidates_.low)) ++candidates_.low;
  return candidates_.low;
}

Complaint Variety::add(Int value) {
  seen_.insert(value);
  --left_;
  if (std::ssize(seen_) <= wanted_.high) return {};
  return fmt::format("is {}, but {} may have at most {}", value_text(*field_, value), field_->name,
                     different_values_text(wanted_.high));
}

Complaint Variety::finish() const {
  if (owed() == 0) return {};
  return fmt::format("must have at least {}, but has {}", different_values_text(wanted_.low),
                     seen_.size());
}

Occurrences::Occurrences(const Node& field, const Extent& extent)
    : counter_(counter_for(field, extent)) {}

bool Occurrences::allows(Int value) const {
  return std::visit([&](const auto& counter) { return counter.allows(value); }, counter_);
}

Int Occurrences::substitute() {
  return std::visit([](auto& counter) { return counter.substitute(); }, counter_);
}

Complaint Occurrences::add(Int value) {
  return std::visit([&](auto& counter) { return counter.add(value); }, counter_);
}

Complaint Occurrences::finish() const {
  return std::visit([](const auto& counter) { return counter.finish(); }, counter_);
}

}  // namespace judge::gen
