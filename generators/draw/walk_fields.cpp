// The fields of an input: their sizes, their values and their text.

#include <fmt/core.h>

#include "base/strings.hpp"
#include "generators/draw/walk.hpp"

namespace judge::gen {
namespace {

constexpr size_t longest_text_with_words = size_t{256} << 20;

/// "at most n = 5"
std::string broken_bound(const Bounds& bounds, Range range, Int value, int decimals = 0) {
  const bool is_low = value < range.low;
  std::string bound =
      bound_text(is_low ? bounds.low : bounds.high, is_low ? range.low : range.high, decimals);
  if (range.low == range.high) return bound;
  return (is_low ? "at least " : "at most ") + bound;
}

/// Why the field cannot have that extent, or nothing if it can.
Complaint lack_of_room(const Node& field, const Extent& extent, Int count) {
  const Int vertices = extent.length;
  if (field.kind == Kind::graph) {
    const Int capacity = most_edges(field.graph, vertices).constant().value_or(0);
    const bool has_too_few = field.graph.is_connected && count < vertices - 1;
    if (has_too_few || (count > capacity && (capacity == 0 || !field.graph.has_parallel_edges))) {
      return fmt::format("cannot {} {} and {}", has_too_few ? "be connected with" : "have",
                         count_of(extent.length, "vertex", "vertices"),
                         count_of(extent.width, "edge"));
    }
  }
  const Int needed = field.is_distinct ? count : std::min<Int>(count, 1);
  if (field.has_values() && needed > extent.values.size()) {
    return fmt::format("needs {}, but its bounds leave {}",
                       count_of(static_cast<size_t>(needed), "distinct value"),
                       number_text(extent.values.size()));
  }
  const Extent inner = inside_border(field, extent);
  if (Int{inner.length} * inner.width < field.once)
    return "has no room for the characters that occur once";
  if (field.is_balanced && count % 2 == 1) {
    return fmt::format("has {}, so it cannot be balanced", count_of(extent.length, "character"));
  }
  if (field.pattern && !field.pattern->can_end(Pattern::start, extent.length)) {
    return "cannot match its pattern with " + count_of(extent.length, "character");
  }
  if (field.is_symmetric && extent.length != extent.width) {
    return fmt::format("has {} and {}, so it cannot be symmetric", count_of(extent.length, "row"),
                       count_of(extent.width, "column"));
  }
  return {};
}

}  // namespace

std::string Walk::label(const Node& node) const {
  switch (node.kind) {
    case Kind::scalar:
      return node.name;
    case Kind::grid:
      return fmt::format("{}[{}][{}]", node.name, place_ / columns_ + 1, place_ % columns_ + 1);
    case Kind::tree:
    case Kind::graph:
      if (node.graph.as_parents) {
        return fmt::format("the parent of vertex {} in {}",
                           number_text(place_ + 1 + node.graph.first_vertex), node.name);
      }
      return fmt::format("{} of edge {} of {}", is_vertex(node, place_) ? "an end" : "the weight",
                         place_ / node.values_per_edge() + 1, node.name);
    default:
      return fmt::format("{}[{}]", node.name, place_ + 1);
  }
}

bool Walk::check_value(const Node& field, Int value, Range range) {
  return range.contains(value) ||
         reject(field, Blame::value,
                fmt::format("{} is {}, but must be {}", label(field), value_text(field, value),
                            field.notation == Notation::number
                                ? broken_bound(field.values, range, value, field.decimals)
                                : "one of " + field.values.low.text()));
}

std::string_view Walk::gap(const Node& field) const {
  if (text_.empty() || text_.back() == '\n') return {};
  if (place_ > 0) return field.separator;
  const Node& whole = model_.whole_of(field);
  if (whole.is_on_one_line && state_.variables[whole.id].value > 1) return whole.separator;
  return whole.after ? "" : " ";
}

void Walk::append_text(const Node& node, std::string_view text) {
  text_ += text;
  // The limit on values does not bound the text: a word counts as one value however long it is, and
  // the text between values is not counted.
  if (text.size() > 1 && text_.size() > longest_text_with_words) {
    throw TooLarge(node.where,
                   fmt::format("{} makes the input longer than {} MiB", node.name,
                               longest_text_with_words >> 20),
                   "Use fewer or shorter words.");
  }
}

void Walk::write(const Node& field, Int value) {
  if (const std::string_view text = gap(field); text.size() == 1) {
    text_ += text.front();
  } else if (!text.empty()) {
    append_text(field, text);
  }
  if (field.notation != Notation::number) {
    append_text(field, field.symbols[static_cast<size_t>(value)]);
  } else if (is_vertex(field, place_)) {
    append_number(text_, value);
  } else {
    append_number(text_, value, field.decimals, field.digits);
  }
  if (record_ != nullptr) record_->back().values.push_back(value);
  ++place_;
}

bool Walk::visit_scalar(const Node& field) {
  const std::optional<Range> range = evaluate(field, field.values);
  if (!range) return false;
  if (range->empty()) {
    return reject(field, Blame::node,
                  fmt::format("{} has no possible value: it must be at least {} and at most {}",
                              field.name, bound_text(field.values.low, range->low, field.decimals),
                              bound_text(field.values.high, range->high, field.decimals)));
  }
  spend(field, 1);
  const std::optional<Int> value = source_.choose(field, *range);
  if (!value || !check_value(field, *value, *range)) return false;
  state_.variables[field.id].value = *value;
  if (field.is_indexed) state_.variables[field.id].elements = {as_element(field, *value)};
  open_span(field, *range);
  write(field, *value);
  return true;
}

std::optional<size_t> Walk::choose_length(const Node& node) {
  std::optional<Range> range = evaluate(node, node.length);
  if (!range) return {};
  range->low = std::max(range->low, node.least_length());
  if (range->empty()) {
    reject(node, Blame::node,
           fmt::format("the size of {} cannot be {}", node.name,
                       bound_text(node.length.high, range->high)));
    return {};
  }
  const std::optional<Int> length = source_.choose(node, *range);
  if (!length) return {};
  if (!range->contains(*length)) {
    reject(node, Blame::value,
           fmt::format("{} has {}, but must have {}", node.name,
                       count_of(static_cast<size_t>(*length),
                                node.kind == Kind::string ? "character" : "value"),
                       broken_bound(node.length, *range, *length)));
    return {};
  }
  if (*length > most_) throw TooLarge(node, *length);
  state_.variables[node.id].value = *length;
  return static_cast<size_t>(*length);
}

std::optional<Extent> Walk::measure(const Node& field) {
  const std::optional<size_t> chosen = choose_length(field);
  if (!chosen) return {};
  const Int length = *chosen;
  const std::optional<Int> width =
      field.kind == Kind::tree ? length - 1 : evaluate(field, field.width);
  const std::optional<Range> values = width ? evaluate(field, field.values) : std::nullopt;
  if (!values) return {};
  if (*width < 0) {
    reject(field, Blame::node,
           fmt::format("the size of {} cannot be {}", field.name, bound_text(field.width, *width)));
    return {};
  }
  const Int count = field.has_edges() ? *width : length * *width;
  const Int per_edge = field.graph.as_parents ? 1 : field.values_per_edge();
  // A graph's vertices cost memory even where no edge names them.
  spend(field, std::max(length, field.has_edges() ? count * per_edge : count));
  Extent extent{*values, *chosen, static_cast<size_t>(*width)};
  for (const Quota& quota : field.quotas) {
    const auto times = evaluate(field, Bounds{quota.least, quota.most.value_or(largest_value)});
    if (!times) return {};
    extent.times.push_back(*times);
  }
  if (const Complaint complaint = lack_of_room(field, extent, count)) {
    reject(field, Blame::node, field.name + " " + *complaint);
    return {};
  }
  return extent;
}

bool Walk::visit_sequence(const Node& field) {
  const std::optional<Extent> extent = measure(field);
  if (!extent) return false;
  columns_ = extent->width;
  if (Span* span = open_span(field, extent->values)) span->columns = columns_;
  source_.start(field, *extent);
  sequence_.start(field, *extent, state_.variables);

  for (size_t row = 0; row < extent->length; ++row) {
    for (size_t column = 0; column < columns_; ++column) {
      const std::optional<Int> value = source_.next(field, sequence_.open_range());
      const bool has_own_rule = field.diagonal && row == column;
      if (!value || (!has_own_rule && !check_value(field, *value, extent->values))) return false;
      if (const Complaint complaint = sequence_.add(*value)) {
        return reject(field, Blame::value, label(field) + " " + *complaint);
      }
      write(field, *value);
    }
    if (field.kind == Kind::grid && !end_line(field)) return false;
  }
  if (const Complaint complaint = sequence_.finish()) {
    return reject(field, Blame::node, field.name + " " + *complaint);
  }
  return !field.until || write_text(field, std::string(gap(field)) + *field.until);
}

std::optional<Int> Walk::next_vertex(const Node& field, Range range) {
  const std::optional<Int> vertex = source_.next(field, range);
  if (!vertex) return {};
  if (!range.contains(*vertex)) {
    reject(field, Blame::value,
           fmt::format("{} is {}, but must be in {}..{}", label(field), number_text(*vertex),
                       number_text(range.low), number_text(range.high)));
    return {};
  }
  write(field, *vertex);
  return vertex;
}

bool Walk::visit_parents(const Node& field, const Extent& extent) {
  const Int first = field.graph.first_vertex;
  for (size_t child = 0; child < extent.width; ++child) {
    if (!next_vertex(field, {first, first + child})) return false;
  }
  return end_line(field);
}

bool Walk::visit_edges(const Node& field) {
  const std::optional<Extent> extent = measure(field);
  if (!extent) return false;
  const Int first = field.graph.first_vertex;
  const Range vertices{first, first + extent->length - 1};
  if (Span* span = open_span(field, extent->values)) span->vertices = vertices;
  source_.start(field, *extent);
  if (field.graph.as_parents) return visit_parents(field, *extent);

  edges_.start(field, *extent);
  for (size_t edge = 1; edge <= extent->width; ++edge) {
    const std::optional<Int> from = next_vertex(field, vertices);
    const std::optional<Int> to = from ? next_vertex(field, vertices) : std::nullopt;
    if (!to) return false;
    if (const Complaint complaint = edges_.add(static_cast<std::uint32_t>(*from - first),
                                               static_cast<std::uint32_t>(*to - first))) {
      return reject(field, Blame::node,
                    fmt::format("edge {} of {} {}", edge, field.name, *complaint));
    }
    if (field.graph.is_weighted) {
      const std::optional<Int> weight = source_.next(field, extent->values);
      if (!weight || !check_value(field, *weight, extent->values)) return false;
      write(field, *weight);
    }
    if (!end_line(field)) return false;
  }
  const Complaint complaint = edges_.finish();
  return !complaint || reject(field, Blame::node, field.name + " " + *complaint);
}

}  // namespace judge::gen
