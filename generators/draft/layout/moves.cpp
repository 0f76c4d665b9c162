// What may come next in a layout, and what it costs. The costs say how unusual each thing is in
// the inputs of real problems, on a scale where a line costs 10.

#include "generators/draft/layout/moves.hpp"

#include "base/strings.hpp"

namespace judge::gen::drafting {
namespace {

using Rule = Count::Rule;

constexpr int line_cost = 10;
constexpr int single_cost = 8;
constexpr int list_cost = 10;
constexpr int repeat_cost = 10;
constexpr int keyed_cost = 25;
constexpr int varied_cost = 60;
constexpr int text_cost = 95;
constexpr int open_cost = 55;
constexpr int terminator_cost = 35;
/// The cost of a line that is left out when its list is empty.
constexpr int absence_cost = 20;
/// The cost of a field that holds both numbers and words.
constexpr int mixture_cost = 25;

constexpr size_t most_singles = 12;
constexpr size_t most_singles_before_list = 4;
constexpr size_t most_items = 40;
constexpr size_t most_items_in_repeat = 12;
constexpr size_t deepest_repeat = 3;
constexpr size_t most_counters = 10;
constexpr size_t longest_terminator = 2 * most_singles;

/// n, n-1, n+1, 2*n and their like, with what each costs beyond n itself.
constexpr struct {
  int factor;
  int offset;
  int cost;
} multiples[] = {{1, 0, 0},  {1, -1, 8}, {1, 1, 20},  {2, 0, 17}, {1, -2, 28},
                 {1, 2, 28}, {3, 0, 30}, {2, -1, 30}, {2, 1, 32}};

struct PricedCount {
  Count count;
  int cost = 0;
};

bool is_usual_terminator(std::string_view line) {
  const std::vector<std::string> tokens = split_words(line);
  return !tokens.empty() && std::ranges::all_of(tokens, [](const std::string& token) {
    return token == "0" || token == "-1";
  });
}

class Moves {
 public:
  Moves(const Layout& layout, const std::vector<Cursor>& cursors)
      : layout_(layout), cursors_(cursors), around_(repeats_around(layout, layout.size())) {}

  std::vector<Move> list() {
    if (!around_.empty() && around_.back() + 1 < layout_.size()) {
      moves_.push_back({layout_});
      moves_.back().layout[around_.back()].end = layout_.size();
    }
    if (is_full()) return std::move(moves_);
    if (!around_.empty() && layout_[around_.back()].count->is_at_most_one) {
      if (around_.back() + 1 == layout_.size()) add_list_that_may_be_absent();
      return std::move(moves_);
    }
    if (std::ranges::all_of(cursors_, &Cursor::lines_left)) add_lines();
    if (around_.size() < deepest_repeat) add_repeats();
    return std::move(moves_);
  }

 private:
  bool is_full() const {
    if (!around_.empty()) return layout_.size() - around_.front() > most_items_in_repeat;
    return layout_.size() >= most_items || std::ranges::any_of(layout_, [](const Item& item) {
             return item.is_repeat() && item.count->rule == Rule::open;
           });
  }

  void add(Item item, int cost) {
    moves_.push_back({layout_, cost});
    moves_.back().layout.push_back(std::move(item));
  }

  static const Outline& outline_at(const Cursor& cursor) {
    return cursor.lines->outline(cursor.at);
  }

  /// A length that is the same in one or two tests may well be so by chance.
  int constant_cost() const { return cursors_.size() >= 3 ? 35 : 70; }

  /// The counts that can be made of earlier numbers, and of the first `singles` on the next line.
  std::vector<PricedCount> stated_counts(size_t singles) const {
    std::vector<Ref> refs = visible_from(layout_, layout_.size());
    for (size_t place = 0; place < singles; ++place) refs.push_back({layout_.size(), place});
    std::erase_if(refs, [&](const Ref& ref) {
      return !std::ranges::all_of(cursors_, [&](const Cursor& cursor) {
        return cursor.evaluate(layout_, {Rule::multiple, ref}).has_value();
      });
    });
    while (refs.size() > most_counters) refs.erase(refs.begin() + most_counters / 2);

    std::vector<PricedCount> counts;
    for (auto ref = refs.begin(); ref != refs.end(); ++ref) {
      const bool is_round = contains(around_, ref->item);
      const int cost = is_round ? 20 : is_counter(*ref) ? 5 : 3;
      for (const auto& [factor, offset, extra] : multiples) {
        counts.push_back({{Rule::multiple, *ref, {}, factor, offset}, cost + extra});
      }
      if (!is_round) {
        counts.push_back({{Rule::power_of_two, *ref}, cost + 35});
        counts.push_back({{Rule::power_of_two, *ref, {}, 1, -1}, cost + 40});
        counts.push_back({{Rule::product, *ref, *ref}, cost + 30});
      }
      for (auto earlier = refs.begin(); earlier != ref; ++earlier) {
        if (contains(around_, earlier->item)) continue;
        counts.push_back({{Rule::difference, *earlier, *ref}, is_round ? 30 : 50});
        if (is_round) {
          counts.push_back({{Rule::difference, *earlier, *ref, 1, 1}, 30});
        } else {
          counts.push_back({{Rule::product, *earlier, *ref}, 32});
          counts.push_back({{Rule::sum, *earlier, *ref}, 60});
        }
      }
    }
    return counts;
  }

  bool is_counter(const Ref& ref) const {
    return std::ranges::any_of(
        layout_, [&](const Item& item) { return item.count && contains(item.count->refs(), ref); });
  }

  /// Adds the line with the kinds of token that it has had so far. In a repeat, later rounds may
  /// differ, so it is also added with no demands.
  void add_fields(size_t singles, const std::optional<Count>& count, int cost) {
    Item item{.singles = singles, .count = count};
    cost += line_cost + single_cost * static_cast<int>(singles) + (count ? list_cost : 0);
    if (!count && singles == 0) return add(item, cost);
    if (!around_.empty()) add(item, cost + mixture_cost + 10);
    for (size_t field = 0; field < singles + (count ? 1 : 0); ++field) {
      const Places places = field < singles ? place_bit(field) : places_from(field);
      const bool has_words = (seen_.words & places) != 0;
      const bool has_numbers = (seen_.numbers & places) != 0;
      if (has_words && has_numbers) cost += mixture_cost;
      if (has_numbers && !has_words) item.never_words |= places;
      if (has_words && !has_numbers) item.never_numbers |= places;
    }
    add(item, cost);
  }

  void add_lines() {
    size_t narrowest = outline_at(cursors_.front()).width;
    for (const Cursor& cursor : cursors_) {
      const Outline& outline = outline_at(cursor);
      narrowest = std::min<size_t>(narrowest, outline.width);
      seen_.width = std::max(seen_.width, outline.width);
      seen_.numbers |= outline.numbers;
      seen_.words |= outline.words;
    }
    const bool is_even = narrowest == seen_.width;
    if (is_even && narrowest <= most_singles) add_fields(narrowest, {}, 0);
    for (size_t singles = 0; singles <= std::min(narrowest, most_singles_before_list); ++singles) {
      // An even line that ends here is one of single values.
      if (is_even && singles == narrowest && singles > 0 && around_.empty()) break;
      add_lists(singles, is_even);
    }
    // One line is no evidence of several shapes, unless its rounds are still to come.
    if (!around_.empty() || !is_even) {
      add({.kind = Item::Kind::keyed}, keyed_cost);
      add({.kind = Item::Kind::varied}, varied_cost);
    }
    // Numbers are never better taken for text.
    if (seen_.words != 0 || seen_.numbers == 0) add({.kind = Item::Kind::text}, text_cost);
  }

  /// It is all that its repeat holds, and has the same count.
  void add_list_that_may_be_absent() {
    Count count = *layout_.back().count;
    count.is_at_most_one = false;
    add({.count = count}, line_cost + list_cost);
  }

  void add_lists(size_t singles, bool is_even) {
    const size_t first_length = outline_at(cursors_.front()).width - singles;
    // Two numbers that follow a 2 are more likely a pair than a list.
    const int doubt = is_even && first_length <= 3 ? 6 : 0;
    for (const PricedCount& each : stated_counts(singles)) {
      if (std::ranges::all_of(cursors_, [&](const Cursor& cursor) {
            return cursor.evaluate(layout_, each.count) == outline_at(cursor).width - singles;
          })) {
        add_fields(singles, each.count, each.cost + doubt);
      }
    }
    // Without a count, only the kind of their tokens could set single values apart from the list.
    const auto has_words = [&](size_t place) { return (seen_.words & place_bit(place)) != 0; };
    if (singles > 0 && has_words(singles - 1) == has_words(singles)) return;
    if (is_even && first_length > 3)
      add_fields(singles, Count{.rule = Rule::constant, .offset = first_length}, constant_cost());
    add_fields(singles, Count{}, open_cost);
    if (first_length == 0 || (seen_.words & places_from(singles)) != 0) return;
    std::string_view line = trim(cursors_.front().lines->text(cursors_.front().at));
    line.remove_prefix(line.size() - std::min(line.size(), longest_terminator));
    const std::string last(line.substr(line.rfind(' ') + 1));
    if (is_usual_terminator(last))
      add_fields(singles, Count{.rule = Rule::until, .terminator = last}, terminator_cost);
  }

  void add_repeat(const Count& count, int cost) {
    const bool starts_round = !around_.empty() && around_.back() + 1 == layout_.size();
    cost += repeat_cost + 5 * static_cast<int>(around_.size()) + (starts_round ? 20 : 0);
    add({.kind = Item::Kind::repeat, .count = count}, cost);
  }

  bool has_room_for(const Count& count) const {
    return std::ranges::all_of(cursors_, [&](const Cursor& cursor) {
      const std::optional<size_t> rounds = cursor.evaluate(layout_, count);
      return rounds && *rounds <= cursor.lines_left();
    });
  }

  /// Whether the count is n or n-1, and may be 0 in one place and above 1 in another.
  bool may_leave_line_out(const Count& count) const {
    if (count.rule != Rule::multiple || count.factor != 1 || count.offset > 0 || count.offset < -1)
      return false;
    // The cursors show only the first round of a repeat, and the 0 may be in a later one.
    if (!around_.empty())
      return count.first.item + 1 == layout_.size() && !layout_.back().is_repeat();
    const auto length_at = [&](const Cursor& cursor) {
      return cursor.evaluate(layout_, count).value_or(1);
    };
    const std::vector<size_t> lengths = transformed(cursors_, length_at);
    return std::ranges::min(lengths) == 0 && std::ranges::max(lengths) > 1;
  }

  /// A few numbers on lines of their own mostly mean different things, with different bounds. So a
  /// repeat of them must cost more than those lines do. But lines of digits that all have one
  /// length may be the rows of a grid.
  int least_cost_of_rounds(size_t rounds) const {
    constexpr size_t few = 6;
    const auto is_uneven = [&](const Cursor& cursor) {
      for (size_t line = cursor.at + 1; line < cursor.at + rounds; ++line) {
        if (cursor.lines->text(line).size() != cursor.lines->text(cursor.at).size()) return true;
      }
      return false;
    };
    if (rounds > few || std::ranges::none_of(cursors_, is_uneven)) return 0;
    const Outline& outline = outline_at(cursors_.front());
    if (outline.width != 1 || outline.words != 0) return 0;
    return (line_cost + single_cost) * static_cast<int>(rounds - 1) - 5;
  }

  void add_open_repeat() {
    const size_t left = cursors_.front().lines_left();
    const auto has_as_many = [&](const Cursor& cursor) { return cursor.lines_left() == left; };
    const bool is_fixed = cursors_.size() > 1 && std::ranges::all_of(cursors_, has_as_many);
    add_repeat({}, std::max(open_cost, is_fixed ? least_cost_of_rounds(left) : 0));
  }

  void add_repeats() {
    for (PricedCount& each : stated_counts(0)) {
      if (has_room_for(each.count)) add_repeat(each.count, each.cost);
      if (!may_leave_line_out(each.count)) continue;
      each.count.is_at_most_one = true;
      if (has_room_for(each.count)) add_repeat(each.count, each.cost + absence_cost);
    }
    if (around_.empty()) add_open_repeat();
    if (!std::ranges::all_of(cursors_, &Cursor::lines_left)) return;
    size_t alike = most_values;
    for (const Cursor& cursor : cursors_) alike = std::min(alike, cursor.lines->alike(cursor.at));
    // The last of those lines may be the next thing already, such as a count.
    for (const size_t rounds : {alike, alike - 1}) {
      if (rounds < 3) continue;
      add_repeat(
          {.rule = Rule::constant, .offset = rounds},
          std::max(constant_cost(), least_cost_of_rounds(rounds)) + (rounds == alike ? 0 : 5));
    }
    add_terminated_repeats();
  }

  /// A terminator is the last line of the test, or the next one that is all zeros or a lone word.
  void add_terminated_repeats() {
    constexpr size_t furthest = 200;
    const Cursor& cursor = cursors_.front();
    const Lines& lines = *cursor.lines;
    if (cursor.at >= lines.filled()) return;
    const auto is_short = [&](size_t line) {
      return lines.text(line).size() <= longest_terminator;
    };
    const auto is_usual = [&](size_t line) {
      if (!is_short(line)) return false;
      const Outline& outline = lines.outline(line);
      if (outline.width == 1 && outline.words != 0)
        return cursors_.size() > 1 || lines.outline(cursor.at) != outline;
      return outline.width <= most_singles && is_usual_terminator(lines.text(line));
    };
    std::vector<size_t> ends{lines.filled() - 1};
    for (size_t line = cursor.at; line < std::min(ends.front(), cursor.at + furthest); ++line) {
      if (!is_usual(line) || (line == cursor.at && lines.outline(line).words != 0)) continue;
      if (!is_short(ends.front()) || !lines.reads(line, lines.text(ends.front())))
        ends.push_back(line);
      break;
    }
    for (const size_t line : ends) {
      if (!is_short(line)) continue;
      if (!is_usual(line) && cursors_.size() < 3) continue;
      add_repeat({.rule = Rule::until, .terminator = join(split_words(lines.text(line)), " ")},
                 is_usual(line) ? terminator_cost : 2 * terminator_cost);
    }
  }

  const Layout& layout_;
  const std::vector<Cursor>& cursors_;
  const std::vector<size_t> around_;
  /// The next lines of all tests, merged: their greatest width, and each place where any has a
  /// number or a word.
  Outline seen_;
  std::vector<Move> moves_;
};

}  // namespace

std::vector<Move> moves_after(const Layout& layout, const std::vector<Cursor>& cursors) {
  return Moves(layout, cursors).list();
}

}  // namespace judge::gen::drafting
