#include "generators/draft/layout/layout.hpp"

#include "base/strings.hpp"

namespace judge::gen::drafting {
namespace {

constexpr size_t most_keyed_shapes = 12;
constexpr size_t most_varied_shapes = 4;
constexpr size_t longest_key = 20;
constexpr size_t bytes_per_step = 32;

}  // namespace

std::vector<Ref> Count::refs() const {
  if (rule >= Rule::sum) return {first, second};
  if (rule >= Rule::multiple) return {first};
  return {};
}

std::vector<size_t> repeats_around(const Layout& layout, size_t item) {
  std::vector<size_t> repeats;
  for (size_t id = 0; id < item; ++id) {
    if (layout[id].is_repeat() && (layout[id].end == 0 || layout[id].end > item))
      repeats.push_back(id);
  }
  return repeats;
}

std::vector<Ref> visible_from(const Layout& layout, size_t item) {
  std::vector<Ref> refs;
  for (size_t id = 0; id < item; ++id) {
    const Item& each = layout[id];
    if (each.is_repeat() && each.end != 0 && each.end <= item) {
      id = each.end - 1;
    } else if (each.is_repeat()) {
      refs.push_back({id});
    }
    for (size_t place = 0; place < each.singles; ++place) refs.push_back({id, place});
  }
  return refs;
}

std::optional<size_t> Cursor::evaluate(const Layout& layout, const Count& count) const {
  const auto value_of = [&](const Ref& ref) -> std::optional<Int> {
    if (ref.item < layout.size() && layout[ref.item].is_repeat()) return last[ref.item];
    const size_t line = ref.item < layout.size() ? last[ref.item] : at;
    const std::optional<Int> value = as_integer(lines->token(line, ref.place));
    return value && magnitude(*value) <= most_values ? value : std::nullopt;
  };
  using Rule = Count::Rule;
  const std::optional<Int> first = count.rule >= Rule::multiple ? value_of(count.first) : 0;
  const std::optional<Int> second = count.rule >= Rule::sum ? value_of(count.second) : 0;
  if (!first || !second) return {};
  Int value = *first * count.factor + *second;
  if (count.rule == Rule::difference) value = *first - *second;
  if (count.rule == Rule::product) value = *first * *second;
  if (count.rule == Rule::power_of_two) {
    if (!Range{0, 30}.contains(*first)) return {};
    value = Int{1} << *first;
  }
  value += count.offset;
  if (!Range{0, most_values}.contains(value)) return {};
  return static_cast<size_t>(count.is_at_most_one ? std::min<Int>(value, 1) : value);
}

Matcher::Outcome Matcher::read_start(const Lines& lines) {
  cursor_.lines = &lines;
  cursor_.at = 0;
  cursor_.last.resize(layout_.size());
  return read_items(0, layout_.size());
}

bool Matcher::read_whole(const Lines& lines) {
  return read_start(lines) == Outcome::fits && cursor_.at >= lines.filled();
}

Matcher::Outcome Matcher::read_items(size_t first, size_t end) {
  for (size_t id = first; id < end; ++id) {
    const Item& item = layout_[id];
    if (!item.is_repeat()) {
      if (!read_line(id)) return Outcome::misfits;
      continue;
    }
    const Outcome outcome = read_repeat(id);
    if (outcome != Outcome::fits || item.end == 0) return outcome;
    id = item.end - 1;
  }
  return Outcome::fits;
}

Matcher::Outcome Matcher::read_repeat(size_t id) {
  const Item& repeat = layout_[id];
  const Count& count = *repeat.count;
  const Lines& lines = *cursor_.lines;
  const auto stated = count.is_stated() ? cursor_.evaluate(layout_, count) : std::nullopt;
  if (count.is_stated() && (!stated || *stated > cursor_.lines_left())) return Outcome::misfits;
  size_t rounds = 0;
  const auto goes_on = [&] {
    if (stated) return rounds < *stated;
    if (count.rule == Count::Rule::open) return cursor_.at < lines.filled();
    return cursor_.lines_left() == 0 || !lines.reads(cursor_.at, count.terminator);
  };
  if (repeat.end == 0) {
    cursor_.last[id] = 1;
    if (!goes_on()) return Outcome::is_absent;
    const Outcome outcome = read_items(id + 1, layout_.size());
    return outcome == Outcome::fits && stated && !has_room_for_rounds(id, *stated - 1)
               ? Outcome::misfits
               : outcome;
  }

  // Lines with one outline all fit if one does, which makes the search quick on long tests.
  const Item& body = layout_[id + 1];
  const bool may_skip = watcher_ == nullptr && repeat.end == id + 2 && !body.count &&
                        body.kind == Item::Kind::fields && count.rule != Count::Rule::until;
  while (goes_on()) {
    cursor_.last[id] = ++rounds;
    if (watcher_ != nullptr) watcher_->on_round(id, rounds);
    const size_t start = cursor_.at;
    if (read_items(id + 1, repeat.end) != Outcome::fits || cursor_.at == start)
      return Outcome::misfits;
    if (!may_skip) continue;
    const size_t skipped = std::min(lines.alike(start) - 1, stated.value_or(lines.size()) - rounds);
    cursor_.at += skipped;
    rounds += skipped;
  }
  if (count.rule == Count::Rule::until) ++cursor_.at;
  if (count.rule == Count::Rule::open) note_length(id, rounds);
  if (watcher_ != nullptr) watcher_->on_repeat_end(id, rounds);
  return Outcome::fits;
}

/// Refutes most wrong guesses at a repeat long before it is closed.
bool Matcher::has_room_for_rounds(size_t repeat, size_t rounds) const {
  size_t lines = 0;
  for (size_t id = repeat + 1; id < layout_.size(); ++id) {
    if (!layout_[id].is_repeat()) {
      ++lines;
    } else if (layout_[id].end == 0) {
      break;
    } else {
      id = layout_[id].end - 1;
    }
  }
  return lines * rounds <= cursor_.lines_left();
}

bool Matcher::read_line(size_t id) {
  ++steps_;
  if (cursor_.lines_left() == 0) return false;
  cursor_.last[id] = cursor_.at;
  std::optional<size_t> shape = 0;
  if (layout_[id].kind == Item::Kind::text) {
    note_length(id, cursor_.lines->outline(cursor_.at).width);
  } else if (layout_[id].kind != Item::Kind::fields) {
    shape = shape_of_line(id);
  } else if (!has_fields(id)) {
    return false;
  }
  if (!shape) return false;
  if (layout_[id].kind != Item::Kind::text && cursor_.lines->has_odd_spaces(cursor_.at))
    ++variety_[id].odd_lines;
  if (watcher_ != nullptr) watcher_->on_line(id, *shape, cursor_.lines->text(cursor_.at));
  ++cursor_.at;
  return true;
}

bool Matcher::has_fields(size_t id) {
  const Item& item = layout_[id];
  const Outline& outline = cursor_.lines->outline(cursor_.at);
  if ((outline.words & item.never_words) != 0 || (outline.numbers & item.never_numbers) != 0)
    return false;
  if (!item.count) return outline.width == item.singles;
  if (outline.width < item.singles) return false;
  const size_t length = outline.width - item.singles;
  if (item.count->is_stated()) return cursor_.evaluate(layout_, *item.count) == length;
  if (item.count->rule == Count::Rule::open) {
    note_length(id, length);
    return true;
  }
  std::string_view rest = cursor_.lines->text(cursor_.at);
  steps_ += rest.size() / bytes_per_step;
  for (size_t place = 0; place < outline.width; ++place, ++steps_) {
    if (take_token(rest) == item.count->terminator && place >= item.singles)
      return place + 1 == outline.width;
  }
  return false;
}

std::optional<size_t> Matcher::shape_of_line(size_t id) {
  const Outline& outline = cursor_.lines->outline(cursor_.at);
  const bool is_keyed = layout_[id].kind == Item::Kind::keyed;
  const std::string_view key = is_keyed ? cursor_.lines->token(cursor_.at, 0) : "";
  if (outline.width == 0 || outline.width > last_place) return {};
  if (is_keyed && key.size() > ((outline.numbers & 1) != 0 ? 1 : longest_key)) return {};
  std::vector<LineShape>& shapes = variety_[id].shapes;
  size_t shape = 0;
  while (shape < shapes.size() &&
         (is_keyed ? shapes[shape].key != key : shapes[shape].outline != outline)) {
    ++shape;
  }
  if (shape == (is_keyed ? most_keyed_shapes : most_varied_shapes)) return {};
  if (shape == shapes.size()) shapes.push_back({std::string(key), outline});
  if (shapes[shape].outline.width != outline.width) return {};
  ++shapes[shape].uses;
  if (!is_keyed) note_length(id, shape);
  return shape;
}

void Matcher::note_length(size_t id, size_t length) {
  Variety& variety = variety_[id];
  if (variety.last_length && variety.last_length != length) ++variety.changes;
  variety.last_length = length;
}

}  // namespace judge::gen::drafting
