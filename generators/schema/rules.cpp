#include "generators/schema/rules.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::gen {

std::string value_text(const Node& field, Int value) {
  if (field.notation == Notation::number) return number_text(value, field.decimals);
  return "'" + printable_line(field.symbols[static_cast<size_t>(value)]) + "'";
}

std::string bound_text(const Expression& bound, Int value, int decimals) {
  const std::string& written = bound.text();
  std::string number = number_text(value, decimals);
  if (written.empty()) return number;
  const bool is_plain =
      written.find_first_not_of(".0123456789", written[0] == '-' ? 1 : 0) == std::string::npos;
  return is_plain ? written : written + " = " + number;
}

void SequenceRules::start(const Node& field, const Extent& extent) {
  field_ = &field;
  values_ = extent.values;
  left_ = extent.length * extent.width;
  previous_.reset();
  tracks_values_ = field.is_distinct && field.order == Order::any;
  if (tracks_values_ || field.once > 0) seen_.reset(tracks_values_ ? left_ : field.once);
}

Range SequenceRules::open_range() const {
  if (field_->order == Order::any) return values_;
  const Int step = field_->is_distinct ? 1 : 0;
  const Int reserved = step * (left_ - 1);
  if (field_->order == Order::ascending) {
    return {previous_ ? *previous_ + step : values_.low, values_.high - reserved};
  }
  return {values_.low + reserved, previous_ ? *previous_ - step : values_.high};
}

Complaint SequenceRules::add(Int value) {
  const Node& field = *field_;
  const std::optional<Int> previous = std::exchange(previous_, value);
  --left_;
  if (previous && ((field.order == Order::ascending && value < *previous) ||
                   (field.order == Order::descending && value > *previous))) {
    return fmt::format("is {} after {}, but {} must be in {} order", value_text(field, value),
                       value_text(field, *previous), field.name,
                       field.order == Order::ascending ? "ascending" : "descending");
  }
  if (tracks_values_ ? !seen_.insert(value) : field.is_distinct && previous == value) {
    return fmt::format("is {} again, but the values of {} must be distinct",
                       value_text(field, value), field.name);
  }
  if (value > values_.high - field.once && !seen_.insert(value)) {
    return fmt::format("is a second {}, which must occur once", value_text(field, value));
  }
  return {};
}

Complaint SequenceRules::finish() const {
  for (Int value = values_.high - field_->once + 1; value <= values_.high; ++value) {
    if (!seen_.contains(value)) {
      return fmt::format("has no {}, which must occur once", value_text(*field_, value));
    }
  }
  return {};
}

void EdgeRules::start(const Node& field, const Extent& extent) {
  field_ = &field;
  parts_ = vertices_ = extent.length;
  left_ = extent.width;
  arcs_.clear();
  if (!field.graph.has_parallel_edges) pairs_.reset(left_);
  if (field.graph.is_connected) {
    leaders_.resize(vertices_);
    std::iota(leaders_.begin(), leaders_.end(), 0U);
  }
}

std::uint32_t EdgeRules::root_of(std::uint32_t vertex) {
  while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
  return vertex;
}

Complaint EdgeRules::add(std::uint32_t from, std::uint32_t to) {
  const GraphRules& rules = field_->graph;
  --left_;
  if (from == to && (!rules.has_loops || field_->kind == Kind::tree)) {
    return "joins a vertex to itself";
  }
  if (rules.is_acyclic) arcs_.emplace_back(from, to);
  if (!rules.is_directed && from > to) std::swap(from, to);
  if (!rules.has_parallel_edges && !pairs_.insert(Int{from} << 32 | to)) {
    return "repeats an earlier edge";
  }
  if (!rules.is_connected) return {};
  from = root_of(from);
  to = root_of(to);
  if (from != to) {
    leaders_[std::max(from, to)] = std::min(from, to);
    --parts_;
  }
  if (parts_ <= left_ + 1) return {};
  if (field_->kind == Kind::tree) return "closes a cycle, so this is not a tree";
  return fmt::format("leaves {} parts with {} to come, so the graph is not connected", parts_,
                     count_of(left_, "edge"));
}

Complaint EdgeRules::finish() {
  if (arcs_.empty()) return {};
  // Kahn's algorithm, over lists of the arcs that leave each vertex.
  const auto none = static_cast<std::uint32_t>(arcs_.size());
  std::vector<std::uint32_t> first(vertices_, none);
  std::vector<std::uint32_t> next(arcs_.size());
  std::vector<std::uint32_t> incoming(vertices_);
  for (std::uint32_t i = 0; i < none; ++i) {
    next[i] = std::exchange(first[arcs_[i].first], i);
    ++incoming[arcs_[i].second];
  }
  std::vector<std::uint32_t> order;
  for (std::uint32_t vertex = 0; vertex < vertices_; ++vertex) {
    if (incoming[vertex] == 0) order.push_back(vertex);
  }
  for (size_t done = 0; done < order.size(); ++done) {
    for (std::uint32_t i = first[order[done]]; i != none; i = next[i]) {
      if (--incoming[arcs_[i].second] == 0) order.push_back(arcs_[i].second);
    }
  }
  if (order.size() == vertices_) return {};
  return "has a cycle, but must be acyclic";
}

}  // namespace judge::gen
