// The structure of an input: blocks, lines, repeats, one_of, running values, conditions and caps.

#include "generators/draw/walk.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/strings.hpp"
#include "generators/draw/random.hpp"

namespace judge::gen {
namespace {

/// ", with u = 3 and v = 3"
std::string known_values(const Model& model, const State& state, const Expression& expression) {
  std::vector<std::string> parts;
  for (const size_t id : expression.fields()) {
    const Node& node = model.nodes[id];
    if (node.is_field() && node.kind != Kind::scalar) continue;
    parts.push_back(fmt::format("{} = {}", node.kind == Kind::repeat ? node.index_name : node.name,
                                value_text(node, state.variables[id].value)));
  }
  return parts.empty() ? "" : ", with " + join(parts, " and ");
}

/// Whether a program could take the line for the one that ends the repeat.
bool is_last_line(const Node& repeat, std::string_view line) {
  if (!repeat.has_spare_zeros) return line == repeat.until;
  return without_spare_zeros(line) == without_spare_zeros(repeat.until.value_or(""));
}

/// The values of these single values and strings, as one text.
std::string values_as_text(const Model& model, const State& state,
                           const std::vector<size_t>& fields) {
  std::string text;
  for (const size_t id : fields) {
    append_number(text, state.variables[id].value);
    text += '\n';
    if (model.nodes[id].kind != Kind::string) continue;
    for (const Int character : state.variables[id].elements) text += static_cast<char>(character);
  }
  return text;
}

}  // namespace

Walk::Walk(const Model& model, Source& source, Choices* record, size_t most)
    : model_(model), source_(source), record_(record), most_(most) {
  state_.variables.resize(model.nodes.size());
  state_.rounds.resize(model.nodes.size());
  state_.totals.resize(model.caps.size());
  rounds_seen_.resize(model.nodes.size());
}

bool Walk::run() {
  text_.clear();
  changes_.clear();
  size_ = 0;
  return visit_with_retries(model_.nodes.front());
}

bool Walk::reject(const Node& node, Blame blame, const std::string& why) {
  source_.reject(node, blame, why);
  return false;
}

bool Walk::visit(const Node& node) {
  return (!node.after || write_text(node, *node.after)) && visit_kind(node) &&
         check_conditions(node) && (!node.is_field() || add_to_caps(node)) &&
         (node.updates.empty() || assign(node, node.updates));
}

bool Walk::visit_with_retries(const Node& node) {
  const size_t text_size = text_.size();
  const size_t spans = record_ == nullptr ? 0 : record_->size();
  const size_t logged = changes_.size();
  const size_t position = source_.position();
  const size_t size = size_;
  const size_t setbacks = setbacks_;
  // Trying each shape of a one_of once is no setback.
  const size_t tries_per_setback = node.kind == Kind::one_of ? node.children.size() : 1;
  bool passed = false;
  for (size_t failures = 1; !(passed = visit(node)); ++failures) {
    if (!source_.retry(node, failures, position)) break;
    text_.resize(text_size);
    if (record_ != nullptr) record_->resize(spans);
    for (; changes_.size() > logged; changes_.pop_back()) {
      *changes_.back().first = changes_.back().second;
    }
    size_ = size;
    setbacks_ = setbacks + failures / tries_per_setback;
  }
  setbacks_ = setbacks;
  return passed;
}

bool Walk::visit_kind(const Node& node) {
  place_ = 0;
  switch (node.kind) {
    case Kind::scalar:
      return visit_scalar(node);
    case Kind::array:
    case Kind::string:
    case Kind::grid:
      return visit_sequence(node);
    case Kind::tree:
    case Kind::graph:
      return visit_edges(node);
    case Kind::line:
      return visit_children(node) && end_line(model_.nodes[node.children.back()]);
    case Kind::block:
      return visit_block(node);
    case Kind::repeat:
      return visit_repeat(node);
    default:
      return visit_one_of(node);
  }
}

bool Walk::visit_children(const Node& node) {
  return std::ranges::all_of(node.children, [&](size_t id) {
    const Node& child = model_.nodes[id];
    return node.kind == Kind::line || child.kind == Kind::repeat ? visit(child)
                                                                 : visit_with_retries(child);
  });
}

bool Walk::visit_block(const Node& block) {
  const bool is_one_string = model_.nodes[block.parent].is_on_one_line;
  const size_t start =
      text_.size() + (is_one_string ? gap(model_.nodes[block.children.front()]).size() : 0);
  open_span(block);
  source_.enter_block();
  ++depth_;
  const bool passed = visit_children(block);
  --depth_;
  source_.leave();
  return passed && check_round(block, std::string_view(text_).substr(start));
}

bool Walk::check_round(const Node& block, std::string_view text) {
  const Node& holder = model_.nodes[block.parent];
  if (holder.until && (text.empty() || is_last_line(holder, text.substr(0, text.find('\n'))))) {
    return reject(block, Blame::node,
                  fmt::format("a round of {} would be taken for its end", holder.name));
  }
  if (!holder.is_distinct) return true;
  if (!holder.is_on_one_line) text = trim(text);
  const std::string key = values_as_text(model_, state_, holder.distinct_fields);
  // A round is remembered by 96 bits of its hash, which stay below largest_value.
  if (rounds_seen_[holder.id].insert(hash_prefix(key.empty() ? text : key, 12))) return true;
  if (!key.empty()) {
    const auto name_of = [&](size_t id) { return model_.nodes[id].name; };
    return reject(block, Blame::node,
                  fmt::format("an earlier round of {} has the same {}", holder.name,
                              join(transformed(holder.distinct_fields, name_of), " and ")));
  }
  return reject(block, Blame::node,
                fmt::format("this came before, but {} must be distinct", holder.name));
}

bool Walk::visit_repeat(const Node& repeat) {
  if (!assign(repeat, repeat.starts)) return false;
  const std::optional<size_t> rounds = choose_length(repeat);
  if (!rounds) return false;
  if (repeat.length.is_fixed && size_ + *rounds > most_) spend(repeat, *rounds);
  // This is worked out now, because the rounds may change a running value that it depends on.
  const Int fewest = repeat.length.low.evaluate(state_.variables).value_or(0);
  state_.rounds[repeat.id] = *rounds;
  if (repeat.is_distinct) rounds_seen_[repeat.id].reset(repeat.length.is_fixed ? *rounds : 0);
  for (const size_t cap : repeat.caps) state_.totals[cap] = 0;

  open_span(repeat);
  ++depth_;
  size_t done = 0;
  bool passed = true;
  for (; passed && done < *rounds && (repeat.length.is_fixed || !source_.has_ended(repeat));
       ++done) {
    spend(repeat, 1);
    state_.variables[repeat.id].value = done + 1;
    passed = visit_with_retries(model_.nodes[repeat.children.front()]);
  }
  --depth_;
  source_.leave();
  if (!passed) return false;

  if (done < fewest) {
    return reject(repeat, Blame::node,
                  fmt::format("{} has {}, but must have at least {}", repeat.name,
                              count_of(done, repeat.is_on_one_line ? "string" : "round"),
                              number_text(fewest)));
  }
  if (repeat.until && !(write_text(repeat, *repeat.until) && end_line(repeat))) return false;
  return std::ranges::all_of(repeat.caps, [&](size_t cap) { return check_cap(cap, Blame::node); });
}

bool Walk::visit_one_of(const Node& one_of) {
  const Range shapes{0, static_cast<Int>(one_of.children.size()) - 1};
  const std::optional<Int> shape = source_.choose(one_of, shapes);
  if (!shape) return false;
  if (Span* span = open_span(one_of, shapes)) span->values = {*shape};
  ++depth_;
  const bool passed = visit(model_.nodes[one_of.children[static_cast<size_t>(*shape)]]);
  --depth_;
  source_.leave();
  return passed;
}

bool Walk::check_conditions(const Node& node) {
  for (const Condition& condition : node.conditions) {
    const std::optional<Int> holds = condition.holds.evaluate(state_.variables);
    if (holds == 1) continue;
    return reject(node, node.kind == Kind::scalar ? Blame::value : Blame::node,
                  fmt::format("{} {}{}", condition.holds.text(),
                              holds ? "does not hold" : "cannot be worked out",
                              known_values(model_, state_, condition.holds)));
  }
  return true;
}

bool Walk::assign(const Node& node, const std::vector<Assignment>& assignments) {
  std::vector<Int> values;
  for (const Assignment& each : assignments) {
    const std::optional<Int> value = evaluate(node, each.value);
    if (!value) return false;
    values.push_back(*value);
  }
  for (size_t i = 0; i < values.size(); ++i) {
    change(state_.variables[assignments[i].running].value, values[i]);
  }
  return true;
}

void Walk::change(Int& kept, Int value) {
  changes_.emplace_back(&kept, std::exchange(kept, value));
}

bool Walk::add_to_caps(const Node& field) {
  for (const size_t cap : field.caps) {
    const std::optional<Int> term = evaluate(field, model_.caps[cap].term);
    if (!term) return false;
    Int& total = state_.totals[cap];
    change(total, total + Range{-largest_value, largest_value + 1}.clamp(*term));
    if (model_.caps[cap].never_falls && !check_cap(cap, Blame::value)) return false;
  }
  return true;
}

bool Walk::check_cap(size_t cap, Blame blame) {
  const Cap& rule = model_.caps[cap];
  const Node& field = model_.nodes[rule.field];
  const std::optional<Int> limit = evaluate(field, rule.limit);
  if (!limit) return false;
  return state_.totals[cap] <= *limit ||
         reject(field, blame,
                fmt::format("the sum of {} reaches {}, but must be at most {}", rule.term.text(),
                            number_text(state_.totals[cap]), bound_text(rule.limit, *limit)));
}

std::optional<Int> Walk::evaluate(const Node& node, const Expression& expression) {
  const std::optional<Int> value = expression.evaluate(state_.variables);
  if (value && magnitude(*value) <= largest_value) return value;
  reject(node, Blame::node,
         fmt::format("{} is beyond 10^30 or divides by zero{}", expression.text(),
                     known_values(model_, state_, expression)));
  return {};
}

std::optional<Range> Walk::evaluate(const Node& node, const Bounds& bounds) {
  const std::optional<Int> low = evaluate(node, bounds.low);
  const std::optional<Int> high = low ? evaluate(node, bounds.high) : std::nullopt;
  if (!high) return {};
  return Range{*low, *high};
}

void Walk::spend(const Node& node, Int values) {
  if (size_ + values > most_) throw TooLarge(node, size_ + values);
  size_ += static_cast<size_t>(values);
}

Span* Walk::open_span(const Node& node, Range range) {
  if (record_ == nullptr) return nullptr;
  return &record_->emplace_back(Span{.node = node.id, .depth = depth_, .range = range});
}

bool Walk::write_text(const Node& node, std::string_view text) {
  if (!source_.pass_text(node, text)) return false;
  append_text(node, text);
  return true;
}

bool Walk::end_line(const Node& node) {
  text_ += '\n';
  return source_.end_line(node);
}

}  // namespace judge::gen
