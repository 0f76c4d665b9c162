#include "generators/draft/write/fields.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "generators/draft/write/parts.hpp"
#include "generators/draft/write/spelling.hpp"
#include "generators/recipe/text.hpp"

namespace judge::gen::drafting {
namespace {

Belief by_support(size_t support, Belief if_weak) {
  if (support >= enough_support) return Belief::sure;
  return support > 0 ? if_weak : Belief::far_fetched;
}

constexpr Characters all_digits = characters_from('0', '9');

class FieldWriter {
  using Type = Role::Type;

 public:
  FieldWriter(Desk& desk, size_t id, WrittenLine& line)
      : desk_(desk),
        id_(id),
        field_(desk.facts.fields[id]),
        role_(desk.roles[id]),
        name_(role_.name),
        item_(desk.facts.layout[field_.item]),
        around_(repeats_around(desk.facts.layout, field_.item)),
        line_(line) {}

  void write() {
    if (role_.type == Type::key) {
      const std::string& key = field_.tokens.words->front();
      line_.entries.push_back({name_, field_.tokens.has_integer ? key : yaml_quoted(key)});
      return;
    }
    if (role_.type == Type::parts) return write_parts(desk_, id_, line_);
    if (field_.is_list && role_.type == Type::integer && (write_permutation() || write_parents()))
      return add_entry();
    write_values();
    doubt_spelling();
    if (field_.is_list) write_list();
    if (!field_.is_list && role_.type == Type::integer) write_conditions();
    if (!field_.is_list) doubt_rounds();
    write_caps();
    add_entry();
  }

 private:
  void add_entry() {
    desk_.finish_field(name_, each_, options_);
    line_.entries.push_back({name_, in_braces(options_), comment_});
  }
  void add(const std::string& key, const std::string& value) {
    options_.push_back(key + ": " + value);
  }
  Subject length_subject(const char* what) const {
    return {fmt::format("{}({})", what, name_), fmt::format("the {} of {}", what, name_), name_,
            true};
  }

  void write_values() {
    const TokenFacts& tokens = field_.tokens;
    switch (role_.type) {
      case Type::integer:
        comment_ = seen_in_tests(field_.value.range);
        return add(
            "int",
            kept_in_order(bounds_of(desk_, {name_, name_, name_}, id_, field_.value)).text());
      case Type::real:
        comment_ = seen_in_tests(*tokens.reals(), tokens.decimals);
        return options_.push_back(reals_of(desk_, id_, name_));
      case Type::padded:
        options_ = digits_options(desk_, name_, tokens.runs->front());
        return;
      case Type::character:
        return add("char", alphabet_of(desk_, name_, tokens.characters));
      case Type::word:
        return write_words();
      case Type::joined:
        add("int", constant_bounds(desk_, {name_, name_, name_}, tokens.joined_values).text());
        add("count", length_text("count", field_.count));
        return add("separator", yaml_quoted({&tokens.separator, 1}));
      case Type::numeral:
        desk_.doubt(fmt::format(
            "{} looks like a number, but some test spells it as a schema does not, such as -0.0, "
            "01.5 or with over 18 decimals. So it has a pattern, and no bounds.",
            name_));
        return add("pattern", pattern_of_numerals(tokens));
      case Type::pattern:
        return add("pattern", pattern_of(*tokens.runs));
      case Type::brackets:
        add("brackets", brackets_among(tokens.characters.seen));
        return add("length", length_text("length", field_.length));
      default:
        return write_string();
    }
  }

  std::string length_text(const char* what, const Quantity& length) {
    if (role_.length_from) return desk_.term(*role_.length_from);
    comment_ = fmt::format("a {} of {}", what, seen_in_tests(length.range));
    return bounds_of(desk_, length_subject(what), id_, length).text();
  }

  /// Text that holds numbers is drawn with little regard for them.
  void doubt_spelling() {
    if ((role_.type != Type::string && role_.type != Type::pattern) || role_.length_from) return;
    const Characters seen = field_.tokens.characters.seen;
    if (field_.tokens.are_integers() && !field_.value.range.empty()) {
      desk_.doubt(fmt::format(
          "In every test, {} has only the digits 0 and 1. The draft takes it for a string. If it "
          "is "
          "a number, write '{{int: {}..{}}}' in its place.",
          name_, number_text(field_.value.range.low), number_text(field_.value.range.high)));
    } else if ((seen & all_digits) != 0 && (seen & ~all_digits) != 0) {
      desk_.doubt(
          fmt::format("judge could not tell the parts of {}, so drawn inputs may mix them up or "
                      "put numbers out "
                      "of range. If it has parts, give each a field of its own.",
                      name_));
    }
  }

  void write_words() {
    std::vector<std::string> words = *field_.tokens.words;
    std::ranges::sort(words);
    if (field_.tokens.count < enough_support * words.size()) {
      desk_.doubt(fmt::format("The tests have only {} for {}. If others may come, add them.",
                              count_of(words.size(), "word"), name_));
    }
    add("one_of", "[" + join(transformed(words, yaml_quoted), ", ") + "]");
  }

  void write_string() {
    const TokenFacts& tokens = field_.tokens;
    add("string", alphabet_of(desk_, name_, tokens.characters));
    add("length", length_text("length", field_.length));
    if (field_.is_list || field_.length.range.high < 2) return;
    if (!role_.length_from && field_.length.range.varies() && !field_.length.has_odd) {
      desk_.offer_condition(
          {name_, by_chances(field_.length.count / 2), "the length of " + name_ + " is even",
           fmt::format("len({}) % 2 == 0", name_)},
          "require", line_.conditions);
    }
    if ((tokens.characters.seen & ~all_digits) == 0 && !tokens.has_leading_zero &&
        field_.length.range.low > 0) {
      const std::string condition = fmt::format("len({0}) == 1 or {0}[1] != '0'", name_);
      desk_.offer({name_, by_support(tokens.count, Belief::likely), name_ + " has no leading zero",
                   "require: " + yaml_quoted(condition)},
                  options_);
    }
    const size_t plain = options_.size();
    write_arrangement(Int{26});
    if (options_.size() > plain || field_.once_within == 0 ||
        field_.once_within == tokens.characters.seen) {
      return;
    }
    const std::string once = quoted_characters(field_.once_within);
    desk_.offer({name_, tokens.count >= enough_support ? Belief::sure : Belief::far_fetched,
                 fmt::format("{} has each of {} exactly once", name_, once), "once: " + once},
                options_);
  }

  void write_arrangement(Int choices) {
    const SequenceFacts& within = field_.within;
    // A schema sorts a string in the order of its alphabet, which is that of ASCII only for
    // letters.
    const bool has_order = field_.is_list ? role_.type == Type::integer
                                          : field_.tokens.characters.are_all_from('a', 'z');
    if (has_order && within.rises != within.falls) {
      desk_.offer({name_, never_sure(by_support(within.order_support, Belief::possible)),
                   name_ + (within.rises ? " is sorted" : " is in descending order"),
                   within.rises ? "sorted: true" : "sorted: descending"},
                  options_);
    }
    if (within.has_repeats || within.pairs == 0) return;
    desk_.offer({name_, never_sure(belief_in_distinct(within, choices)),
                 "nothing comes twice in " + name_, "distinct: true"},
                options_);
  }

  /// Writes the list as a field of another kind, if the draft believes that it is one.
  bool replace_list(const std::string& in_words, std::vector<std::string> options,
                    const std::string& values) {
    const auto instead = [&](const std::string& field) {
      return fmt::format("change {} to '{}'", name_, field);
    };
    if (!desk_.believes({.subject = name_,
                         .belief = by_support(2 * field_.within.support, Belief::likely),
                         .in_words = name_ + in_words,
                         .in_schema = options.front(),
                         .to_state = instead(in_braces(options)),
                         .to_drop = instead(in_braces(
                             {"int: " + values, "count: " + desk_.expression(*item_.count)}))})) {
      return false;
    }
    options_ = std::move(options);
    return true;
  }

  bool write_permutation() {
    const SequenceFacts& within = field_.within;
    // A list that only rises is 1 2 3, as people write in a sample.
    if (!item_.count->is_stated() || within.support == 0 || !within.falls) return false;
    const std::string count = desk_.expression(*item_.count);
    if (within.is_permutation[1])
      return replace_list(" is a permutation", {"permutation: " + count}, "1.." + count);
    return within.is_permutation[0] &&
           replace_list(" is a permutation", {"permutation: " + count, "from: 0"},
                        "0.." + count + "-1");
  }

  /// A list of n-1 numbers may give the parent of every vertex of a tree but its root.
  bool write_parents() {
    const SequenceFacts& within = field_.within;
    const Count& count = *item_.count;
    if (within.support == 0 || item_.singles > 0 || count.rule != Count::Rule::multiple ||
        count.factor != 1 || count.offset != -1 ||
        !(within.is_parents[0] || within.is_parents[1])) {
      return false;
    }
    const std::string size = desk_.term(desk_.facts.field_at(count.first));
    std::vector<std::string> options{"tree: " + size, "format: parents"};
    if (!within.is_parents[1]) options.emplace_back("from: 0");
    return replace_list(" gives each vertex of a tree a lower one as its parent",
                        std::move(options),
                        within.is_parents[1] ? "1.." + size : "0.." + size + "-1");
  }

  void write_list() {
    const Count& count = *item_.count;
    if (count.is_stated()) {
      add("count", desk_.expression(count));
    } else {
      add("count", bounds_of(desk_, length_subject("count"), id_, field_.count).text());
      if (count.rule == Count::Rule::until) add("until", count.terminator);
    }
    // Two spellings of a real may be one value.
    if (role_.type == Type::real) return;
    const bool is_integer = role_.type == Type::integer;
    write_arrangement(is_integer ? field_.value.range.size() : 1000);
    if (!is_integer || field_.value.range.empty()) return;

    each_ = conditions_on_value(name_ + "[i]", "each element of " + name_, "each");
    const SequenceFacts& within = field_.within;
    if (!within.has_equal_neighbours && within.has_repeats) {
      desk_.offer_condition(
          {name_, by_chances(field_.value.count / field_.value.range.size()),
           "neighbours in " + name_ + " differ", fmt::format("{0}[i] != {0}[i-1]", name_)},
          "each", each_);
    }
    if (count.factor == 2 && count.offset == 0 && within.is_intervals && within.falls) {
      desk_.offer_condition({name_, by_support(within.support, Belief::likely),
                             name_ + " holds pairs whose second number is not below the first",
                             fmt::format("i % 2 == 1 or {0}[i] >= {0}[i-1]", name_)},
                            "each", each_);
    }
    if (field_.value.range.low >= 0 && within.greatest_sum <= largest_value &&
        within.greatest_sum < field_.value.range.high * field_.count.range.high) {
      const std::string sum = number_text(within.greatest_sum);
      desk_.offer({name_, Belief::far_fetched,
                   fmt::format("the sum of {} is at most {}", name_, sum), "max_sum: " + sum},
                  options_);
    }
  }

  /// `chances` is how often random values would have broken the rule.
  static Belief by_chances(Int chances) {
    return chances >= 20 ? Belief::sure : chances >= 5 ? Belief::likely : Belief::far_fetched;
  }

  std::vector<std::string> conditions_on_value(const std::string& term, const std::string& subject,
                                               const char* key) {
    const Quantity& value = field_.value;
    std::vector<std::string> conditions;
    if (!value.range.varies()) return conditions;
    if (value.range.contains(0) && !value.has_zero) {
      desk_.offer_condition({name_, by_chances(value.count / value.range.size()),
                             subject + " is not 0", term + " != 0"},
                            key, conditions);
    }
    if (value.has_odd != value.has_even) {
      desk_.offer_condition(
          {name_, by_chances(value.count / 4), subject + (value.has_odd ? " is odd" : " is even"),
           term + (value.has_odd ? " % 2 != 0" : " % 2 == 0")},
          key, conditions);
    }
    return conditions;
  }

  void write_conditions() {
    append(line_.conditions, conditions_on_value(name_, name_, "require"));
    for (size_t place = 0; place < field_.partners.size(); ++place) {
      const size_t partner = field_.partners[place];
      const Relation& relation = field_.value.relations[place];
      if (relation.misses < field_.value.count || !relation.gap.contains(0) ||
          desk_.facts.fields[partner].item != field_.item ||
          desk_.roles[partner].type != Type::integer) {
        continue;
      }
      desk_.offer_condition({name_, by_chances(field_.value.count / field_.value.range.size()),
                             fmt::format("{} differs from {}", name_, desk_.name(partner)),
                             fmt::format("{} != {}", desk_.name(partner), name_)},
                            "require", line_.conditions);
    }
  }

  bool is_ordered_over_rounds() const {
    return !around_.empty() && !field_.is_list && role_.type == Type::integer &&
           item_.kind == Item::Kind::fields && field_.across.rises != field_.across.falls;
  }

  /// A running value holds the field's last value. If that must change in every round, the bound
  /// on the other side leaves room for the rounds to come.
  WrittenBounds kept_in_order(WrittenBounds bounds) {
    if (!is_ordered_over_rounds() || bounds.low == bounds.high) return bounds;
    const SequenceFacts& across = field_.across;
    const std::string last = "last_" + name_;
    const Belief belief = never_sure(by_support(across.order_support, Belief::possible));
    const Range seen = field_.value.range;
    const Int start = across.rises ? std::min<Int>(seen.low, 1) : seen.high;
    if (!desk_.believes(
            {.subject = name_,
             .belief = belief,
             .in_words = fmt::format("{} never {} from one round to the next", name_,
                                     across.rises ? "falls" : "rises"),
             .in_schema = last,
             .to_state = fmt::format(
                 "add 'running: {{{0}: {1}}}' to the repeat and 'set: {{{0}: {2}}}' to this line, "
                 "and change the {3} bound of {2} to {0}",
                 last, number_text(start), name_, across.rises ? "lower" : "upper"),
             .to_drop = fmt::format("change the bounds of {} to {}", name_, bounds.text())})) {
      return bounds;
    }
    const Count& rounds = *desk_.facts.layout[around_.back()].count;
    const bool is_strict =
        !across.has_equal_neighbours && rounds.is_stated() &&
        desk_.believes({name_, belief, name_ + " changes from one round to the next",
                        plus(last, across.rises ? 1 : -1), last});
    const Int step = !is_strict ? 0 : across.rises ? 1 : -1;
    line_.starts.push_back(last + ": " + number_text(start - step));
    line_.updates.push_back(last + ": " + name_);
    std::string& near = across.rises ? bounds.low : bounds.high;
    near = fmt::format("{}({}, {})", across.rises ? "max" : "min", near, plus(last, step));
    if (!is_strict) return bounds;
    // If the other bound itself changes from round to round, a test may not leave that room.
    const auto is_in_repeat = [&](size_t field) {
      return desk_.facts.fields[field].item >= around_.back();
    };
    if (std::ranges::none_of(across.rises ? bounds.high_fields : bounds.low_fields, is_in_repeat)) {
      const std::string index = desk_.term(desk_.facts.field_at({around_.back()}));
      std::string& far = across.rises ? bounds.high : bounds.low;
      far += fmt::format("{}({}-{})", across.rises ? '-' : '+', desk_.expression(rounds), index);
    }
    return bounds;
  }

  /// A schema can say that whole rounds differ, but not that one of their fields does.
  void doubt_rounds() {
    if (around_.empty() || field_.across.has_repeats || is_ordered_over_rounds()) return;
    const std::vector<size_t>* line = desk_.facts.only_line_of(around_.back());
    if (line != nullptr && line->size() == 1) return;
    const Int choices = role_.type == Type::integer ? field_.value.range.size() : 1000;
    if (role_.type != Type::real && belief_in_distinct(field_.across, choices) == Belief::sure) {
      desk_.doubt(fmt::format(
          "In every test, {} differs in all rounds. The draft does not demand that.", name_));
    }
  }

  void write_caps() {
    const Int times = most_occurrences(desk_.facts, field_.item);
    const std::string sum = "sum(" + name_ + ")";
    const auto cap = [&](const std::string& summed, const Quantity& size) {
      return cap_on(desk_, sum, "the sum of " + summed, size.greatest_total,
                    times * size.range.high);
    };
    const bool is_string = role_.type == Type::string || role_.type == Type::brackets;
    std::string limit;
    if (around_.empty()) {
      if (is_string && field_.is_list) {
        limit =
            cap_on(desk_, sum, "the sum of the lengths of " + name_, field_.length.greatest_total,
                   field_.count.range.high * field_.length.range.high);
      }
    } else if (role_.is_counter && role_.type == Type::integer && field_.value.range.low >= 0) {
      limit = cap(name_, field_.value);
    } else if (is_string && !role_.length_from && !field_.is_list) {
      limit = cap("the lengths of " + name_, field_.length);
    } else if (field_.is_list && !item_.count->is_stated() && role_.type <= Type::word) {
      const std::string most = cap("the counts of " + name_, field_.count);
      if (!most.empty()) line_.conditions.push_back(fmt::format("sum(len({})) <= {}", name_, most));
    } else if (const std::string cells = cap_on_cells(desk_, id_); !cells.empty()) {
      line_.conditions.push_back(cells);
    }
    if (!limit.empty()) add("max_sum", limit);
  }

  Desk& desk_;
  const size_t id_;
  const FieldFacts& field_;
  const Role& role_;
  const std::string& name_;
  const Item& item_;
  const std::vector<size_t> around_;
  WrittenLine& line_;
  std::vector<std::string> options_;
  std::vector<std::string> each_;
  std::string comment_;
};

}  // namespace

void write_field(Desk& desk, size_t field, WrittenLine& line) {
  FieldWriter(desk, field, line).write();
}

std::string in_braces(const std::vector<std::string>& options) {
  return "{" + join(options, ", ") + "}";
}

std::string reals_of(Desk& desk, size_t field, const std::string& name) {
  const TokenFacts& tokens = desk.facts.fields[field].tokens;
  const Subject subject{.term = name, .in_words = name, .field = name, .decimals = tokens.decimals};
  return fmt::format("real: {}, decimals: {}",
                     constant_bounds(desk, subject, *tokens.reals()).text(), tokens.decimals);
}

std::string seen_in_tests(Range seen, int decimals) {
  if (seen.empty()) return "no value in the tests";
  const auto text_of = [&](Int value) {
    return decimals == 0 && value > 9999 ? grouped_text(value) : number_text(value, decimals);
  };
  const std::string low = text_of(seen.low);
  if (seen.size() == 1) return low + " in every test";
  return fmt::format("{} to {} in the tests", low, text_of(seen.high));
}

Belief belief_in_distinct(const SequenceFacts& sequences, Int choices) {
  if (sequences.support == 0) return Belief::far_fetched;
  // By chance alone, one pair in `choices` would be equal.
  if (sequences.support >= enough_support)
    return sequences.pairs / 5 >= choices ? Belief::sure : Belief::possible;
  return sequences.pairs >= choices ? Belief::possible : Belief::far_fetched;
}

std::string cap_on_cells(Desk& desk, size_t field) {
  const Facts& facts = desk.facts;
  const FieldFacts& cells = facts.fields[field];
  const std::vector<size_t> around = repeats_around(facts.layout, cells.item);
  const Count& rows = *facts.layout[around.back()].count;
  const std::optional<Count>& list = facts.layout[cells.item].count;
  const auto field_at = [&](const Ref& ref) { return facts.field_at(ref); };
  const std::optional<size_t> source = desk.roles[field].length_from;
  std::vector<size_t> sizes;
  if (cells.is_list) {
    sizes = transformed(list->refs(), field_at);
  } else if (source) {
    sizes = {*source};
  }
  if (sizes.empty() || !rows.is_stated() || rows.is_at_most_one) return {};
  append(sizes, transformed(rows.refs(), field_at));
  size_t last_item = 0;
  for (const size_t size : sizes) {
    if (desk.roles[size].type == Role::Type::round) return {};
    last_item = std::max(last_item, facts.fields[size].item);
  }
  const bool is_nested = around.size() > 1;
  if (last_item >= around.back() || (is_nested && last_item <= around[around.size() - 2]))
    return {};

  const auto factor = [](const std::string& text) {
    return text.find_first_of("+-") == std::string::npos ? text : "(" + text + ")";
  };
  const std::string row_count = factor(desk.expression(rows));
  std::string product =
      row_count + "*" + factor(cells.is_list ? desk.expression(*list) : desk.term(*source));
  if (is_nested) product = "sum(" + product + ")";
  const bool is_counted = cells.is_list || desk.roles[field].type == Role::Type::joined;
  const Quantity& width = is_counted ? cells.count : cells.length;
  const std::string limit = cap_on(desk, product, product, width.greatest_total,
                                   most_occurrences(facts, cells.item) * width.range.high);
  return limit.empty() ? "" : product + " <= " + limit;
}

}  // namespace judge::gen::drafting
