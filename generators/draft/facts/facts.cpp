#include "generators/draft/facts/facts.hpp"

#include <utility>

#include "base/strings.hpp"

namespace judge::gen::drafting {
namespace {

constexpr size_t most_partners = 8;
/// No test of a likely size has a graph with more.
constexpr Int most_vertices = 10'000'000;

Int hash_of(std::string_view token) { return std::hash<std::string_view>{}(token); }

}  // namespace

const std::vector<size_t>* Facts::only_line_of(size_t repeat) const {
  const bool has_one = layout[repeat].end == repeat + 2 && !items[repeat + 1].shapes.empty() &&
                       layout[repeat + 1].kind <= Item::Kind::text;
  return has_one ? &items[repeat + 1].shapes.front() : nullptr;
}

Observer::Observer(Layout layout)
    : facts_{.layout = std::move(layout)}, matcher_(facts_.layout, this) {
  facts_.items.resize(facts_.layout.size());
  for (size_t item = 0; item < facts_.layout.size(); ++item) {
    const std::vector<size_t> around = repeats_around(facts_.layout, item);
    holders_.push_back(around.empty() ? std::nullopt : std::optional(around.back()));
  }
}

bool Observer::read(const Lines& test) {
  if (!matcher_.read_whole(test)) return false;
  ++facts_.tests;
  const auto end_test = [](Quantity& quantity, Running& running) {
    quantity.greatest_total = std::max(quantity.greatest_total, running.total);
    if (running.least != unbounded) quantity.least_by_test.push_back(running.least);
    running = {};
  };
  for (size_t id = 0; id < recent_.size(); ++id) {
    end_test(facts_.fields[id].value, recent_[id].value);
    end_test(facts_.fields[id].length, recent_[id].length);
    end_test(facts_.fields[id].count, recent_[id].count);
    recent_[id] = {};
  }
  sequence_ = {};
  return true;
}

const std::vector<size_t>& Observer::fields_of(size_t item, size_t shape) {
  std::vector<std::vector<size_t>>& shapes = facts_.items[item].shapes;
  if (shape < shapes.size()) return shapes[shape];
  const Item& line = facts_.layout[item];
  size_t singles = line.kind == Item::Kind::fields ? line.singles : 1;
  if (line.kind == Item::Kind::keyed || line.kind == Item::Kind::varied)
    singles = matcher_.variety()[item].shapes[shape].outline.width;
  const bool has_list = line.kind == Item::Kind::fields && line.count;
  std::vector<size_t> partners = transformed(visible_from(facts_.layout, item),
                                             [&](const Ref& ref) { return facts_.field_at(ref); });
  std::vector<size_t>& fields = shapes.emplace_back();
  for (size_t place = 0; place < singles + (has_list ? 1 : 0); ++place) {
    // The first fields and the nearest are the likeliest to bound this one.
    while (partners.size() > most_partners) partners.erase(partners.begin() + most_partners / 2);
    fields.push_back(facts_.fields.size());
    FieldFacts& field = facts_.fields.emplace_back(
        FieldFacts{.item = item, .is_list = place == singles, .partners = partners});
    for (Quantity* quantity : {&field.value, &field.length, &field.count})
      quantity->relations.resize(partners.size());
    recent_.emplace_back();
    if (line.kind != Item::Kind::keyed || place > 0) partners.push_back(fields.back());
  }
  return fields;
}

void Observer::measure(const FieldFacts& field, Quantity& quantity, Running& running, Int value) {
  ++quantity.count;
  quantity.range.add(value);
  quantity.has_zero = quantity.has_zero || value == 0;
  ((value & 1) != 0 ? quantity.has_odd : quantity.has_even) = true;
  running.total += value;
  running.least = std::min(running.least, value);
  for (size_t place = 0; place < field.partners.size(); ++place) {
    Relation& relation = quantity.relations[place];
    const Int gap = value - recent_[field.partners[place]].latest;
    relation.gap.add(gap);
    if (gap == 0) continue;
    ++relation.misses;
    relation.last_miss = value;
  }
}

void Observer::on_line(size_t item, size_t shape, std::string_view text) {
  const bool is_text = facts_.layout[item].kind == Item::Kind::text;
  const std::vector<size_t>& fields = fields_of(item, shape);
  if (holders_[item] && facts_.only_line_of(*holders_[item]) != nullptr) {
    size_t hash = 0;
    for (std::string_view rest = text, token; !(token = take_token(rest)).empty();)
      hash = hash * 1'000'003 + static_cast<size_t>(hash_of(token));
    round_hashes_.push_back(hash);
  }
  for (const size_t id : fields) {
    if (facts_.fields[id].is_list) {
      read_list(id, text);
    } else {
      read_single(id, is_text ? text : take_token(text));
    }
  }
}

void Observer::read_single(size_t id, std::string_view token) {
  FieldFacts& field = facts_.fields[id];
  Recent& recent = recent_[id];
  const std::optional<Int> value = field.tokens.add(token);
  recent.latest = value.value_or(token.size());
  if (value) measure(field, field.value, recent.value, *value);
  measure(field, field.length, recent.length, token.size());
  if (field.tokens.are_joined)
    measure(field, field.count, recent.count, field.tokens.last_joined_count);
  field.once_within &= field.tokens.last.once();
  field.within.has_repeats = field.within.has_repeats || field.tokens.last.again != 0;
  if (!field.within.rises || !field.within.falls || !field.within.has_equal_neighbours) {
    sequence_.assign(token.begin(), token.end());
    field.within.add(sequence_);
  }
  if (!holders_[field.item]) return;
  if (!token.empty()) field.border |= character_bit(token.front()) | character_bit(token.back());
  if (recent.column.empty()) field.border |= field.tokens.last.seen;
  recent.column.push_back(value ? *value : hash_of(token));
  recent.characters.add(field.tokens.last);
  if (recent.cells.size() >= token.size() * token.size()) field.is_symmetric = false;
  if (field.is_symmetric) recent.cells.insert(recent.cells.end(), token.begin(), token.end());
}

void Observer::read_list(size_t id, std::string_view text) {
  FieldFacts& field = facts_.fields[id];
  Recent& recent = recent_[id];
  const std::string& terminator = facts_.layout[field.item].count->terminator;
  sequence_.clear();
  Extremes lengths;
  Int total_length = recent.length.total;
  for (auto token = take_token(text); !token.empty() && token != terminator;
       token = take_token(text)) {
    const std::optional<Int> value = field.tokens.add(token);
    if (value) measure(field, field.value, recent.value, *value);
    lengths.add(token.size());
    total_length += token.size();
    sequence_.push_back(value ? *value : hash_of(token));
  }
  if (!lengths.empty()) {
    measure(field, field.length, recent.length, lengths.low);
    measure(field, field.length, recent.length, lengths.high);
  }
  recent.length.total = total_length;
  measure(field, field.count, recent.count, sequence_.size());
  field.within.add(sequence_);
  if (holders_[field.item] && (field.is_symmetric || !field.across.has_repeats))
    append(recent.column, sequence_);
}

void Observer::on_round(size_t repeat, size_t round) {
  const size_t id = fields_of(repeat, 0).front();
  recent_[id].latest = round;
  measure(facts_.fields[id], facts_.fields[id].value, recent_[id].value, round);
}

void Observer::on_repeat_end(size_t repeat, size_t rounds) {
  const size_t id = fields_of(repeat, 0).front();
  measure(facts_.fields[id], facts_.fields[id].count, recent_[id].count, rounds);
  ItemFacts& item = facts_.items[repeat];
  if (facts_.layout[repeat].end == repeat + 2) {
    if (!item.rounds.has_repeats) item.rounds.add(round_hashes_);
    round_hashes_.clear();
    if (item.graph) end_edges(repeat);
  }
  for (size_t inner = 0; inner < recent_.size(); ++inner) {
    if (holders_[facts_.fields[inner].item] == repeat) end_rounds(inner, rounds);
  }
}

void Observer::end_rounds(size_t id, size_t rounds) {
  FieldFacts& field = facts_.fields[id];
  Recent& recent = recent_[id];
  field.across.add(recent.column);
  if (rounds > 0) field.border |= field.tokens.last.seen;
  field.once_across &= recent.characters.once();
  field.is_symmetric =
      field.is_symmetric && is_symmetric(field.is_list ? recent.column : recent.cells, rounds);
  recent.column.clear();
  recent.cells.clear();
  recent.characters = {};
}

void Observer::end_edges(size_t repeat) {
  ItemFacts& item = facts_.items[repeat];
  const Item& line = facts_.layout[repeat + 1];
  if (line.count || line.singles < 2 || line.singles > 3) return item.graph.reset();
  const std::vector<size_t>& fields = fields_of(repeat + 1, 0);
  for (const size_t id : {fields[0], fields[1]}) {
    const FieldFacts& end = facts_.fields[id];
    if (!end.tokens.are_integers() || end.value.range.low < 0 ||
        end.value.range.high > most_vertices) {
      return item.graph.reset();
    }
  }
  const GraphFacts::Touched touched =
      item.graph->add(recent_[fields[0]].column, recent_[fields[1]].column);
  const std::vector<size_t>& partners = facts_.fields[fields[0]].partners;
  item.connects.resize(partners.size(), true);
  item.touches_most.resize(partners.size(), true);
  for (size_t place = 0; place < partners.size(); ++place) {
    const Int vertices = recent_[partners[place]].latest;
    if (!touched.are_connected || vertices != touched.vertices) item.connects[place] = false;
    if (4 * Int{touched.vertices} < 3 * vertices) item.touches_most[place] = false;
  }
}

}  // namespace judge::gen::drafting
