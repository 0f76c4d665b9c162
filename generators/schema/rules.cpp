#include "generators/schema/rules.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::gen {

Extent inside_border(const Node& field, Extent extent) {
  if (!field.border) return extent;
  for (size_t* size : {&extent.length, &extent.width}) *size -= std::min<size_t>(*size, 2);
  return extent;
}

bool is_in_border(const Node& field, const Extent& extent, size_t place) {
  if (!field.border) return false;
  const size_t row = place / extent.width;
  const size_t column = place % extent.width;
  return row == 0 || row + 1 == extent.length || column == 0 || column + 1 == extent.width;
}

std::string value_text(const Node& field, Int value) {
  if (field.notation == Notation::number) return number_text(value, field.decimals);
  return "'" + printable_line(field.symbols[static_cast<size_t>(value)]) + "'";
}

Complaint parse_value(std::string_view token, int decimals, size_t digits, Int& value) {
  const bool is_negative = token.front() == '-';
  if (is_negative) token.remove_prefix(1);
  const size_t point = decimals > 0 ? std::min(token.find('.'), token.size()) : token.size();
  const char* not_a_number =
      decimals > 0 ? "must be a number such as 0.25" : "must be a whole number";
  if (point == 0 || point + 1 == token.size()) return not_a_number;
  value = 0;
  for (size_t i = 0; i < token.size(); ++i) {
    if (i == point) continue;
    if (!is_digit(token[i])) return not_a_number;
    if (value <= largest_value) value = value * 10 + (token[i] - '0');
  }
  const size_t given = token.size() - std::min(token.size(), point + 1);
  if (given > static_cast<size_t>(decimals)) {
    return "may have at most " + count_of(static_cast<size_t>(decimals), "decimal");
  }
  for (size_t i = given; i < static_cast<size_t>(decimals) && value <= largest_value; ++i) {
    value *= 10;
  }
  if (value > largest_value) return "must be within its bounds";
  const bool has_spare_zero = token.front() == '0' && point > std::max<size_t>(digits, 1);
  if (digits > 1 && (point < digits || has_spare_zero)) {
    return fmt::format("must be padded with zeros to {} digits", digits);
  }
  if (has_spare_zero) return "must not start with a zero";
  if (is_negative && value == 0) return "zero has no sign";
  if (is_negative) value = -value;
  return {};
}

Int code_of(std::string_view word) {
  Int code = 0;
  for (const char c : word) code = code * 256 + static_cast<unsigned char>(c);
  return code;
}

Int as_element(const Node& field, Int value) {
  if (field.notation == Notation::number) return value;
  return code_of(field.symbols[static_cast<size_t>(value)]);
}

std::string without_spare_zeros(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const size_t length = is_digit(text[0]) ? text.find_first_not_of(".0123456789") : 1;
    std::string_view part = text.substr(0, length);
    text.remove_prefix(part.size());
    while (part.size() > 1 && part[0] == '0' && is_digit(part[1])) part.remove_prefix(1);
    while (part.size() > 1 && contains(part, '.') && contains("0.", part.back())) {
      part.remove_suffix(1);
    }
    plain += part;
  }
  return plain;
}

std::string bound_text(const Expression& bound, Int value, int decimals) {
  const std::string& written = bound.text();
  std::string number = number_text(value, decimals);
  if (written.empty()) return number;
  const bool is_plain =
      written.find_first_not_of(".0123456789", written[0] == '-' ? 1 : 0) == std::string::npos;
  return is_plain ? written : written + " = " + number;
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
