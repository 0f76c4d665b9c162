#include "generators/draft/guess/measures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/strings.hpp"
#include "generators/draft/guess/conditions.hpp"
#include "generators/draft/write/spelling.hpp"
#include "generators/draw/random.hpp"
#include "generators/recipe/text.hpp"
#include "generators/schema/parse/expression_parser.hpp"
#include "generators/schema/rules.hpp"

namespace judge::gen::drafting {
namespace {

using Place = Guess::Place;
using Take = std::function<Int(Moment&)>;

/// With more characters, only those that are no letter or digit get a quota of their own.
constexpr size_t most_characters_with_quotas = 12;
constexpr size_t most_characters_in_sets = 8;
constexpr int most_exact_count = 4;
constexpr size_t most_compared_fields = 5;
/// A wide input has thousands of possible conditions, and the later fields go without.
constexpr size_t most_measures = 20'000;

/// The greatest that the number is at any place of the list or grid where it can be worked out.
Take over_elements(size_t list, Take take) {
  return [list, take = std::move(take)](Moment& moment) {
    Variable& own = moment.variables[list];
    Int greatest = -unbounded;
    for (own.place = 1; own.place <= own.value; ++own.place) {
      for (own.column = 1; own.column <= own.width; ++own.column) {
        const Int value = take(moment);
        if (value != unbounded) greatest = std::max(greatest, value);
      }
    }
    return greatest;
  };
}

Take value_of(const Expression& term) {
  return [term](Moment& moment) { return term.evaluate(moment.variables).value_or(unbounded); };
}

Take count_of_characters(const Node& field, Characters characters) {
  return [characters, symbols = field.symbols](Moment& moment) {
    Int total = 0;
    for (const auto& [value, times] : moment.counts()) {
      if ((character_bit(symbols[static_cast<size_t>(value)][0]) & characters) != 0) total += times;
    }
    return total;
  };
}

class MeasureLister {
 public:
  explicit MeasureLister(Model model) : model_(std::move(model)) {}

  std::vector<Measure> list() {
    for (const Node& node : model_.nodes) {
      if (plain_.size() + compound_.size() + limits_.size() > most_measures) break;
      if (node.kind == Kind::repeat && !node.is_on_one_line) add_distinct_fields(node);
      if (!node.is_field() || node.has_edges()) continue;
      if (model_.whole_of(node).is_on_one_line) {
        add_line_length(node);
        continue;
      }
      add_conditions(node);
      add_sum_over_rounds(node);
      add_quotas(node);
    }
    append(plain_, compound_);
    append(plain_, limits_);
    return std::move(plain_);
  }

 private:
  Expression parsed(const Node& field, const std::string& text, Place place, bool is_condition) {
    const Scope scope{model_, model_.block_of(field.id), field.id + 1,
                      place == Place::each ? &field : nullptr};
    const Yaml source = Yaml::parse(yaml_quoted(text), "a guess");
    return is_condition ? parse_condition(source, scope) : parse_whole_number(source, scope);
  }

  static Measure measure_of(const Node& field, Place place, const Expression& number) {
    return {field.id,
            place == Place::each ? over_elements(field.id, value_of(number)) : value_of(number)};
  }

  static auto fixed_rule(const Node& node, Place place, const std::string& text) {
    return [guess = Guess{node.name, place, text}](Int /*limit*/) { return guess; };
  }

  /// The rule is `before`, the limit times `sign`, and `after`.
  static auto free_rule(const Node& field, Place place, const std::string& before, int sign,
                        const std::string& after = {}) {
    return [=, name = field.name](Int limit) {
      return Guess{name, place, before + number_text(sign * limit) + after};
    };
  }

  void add_conditions(const Node& field) {
    const PossibleConditions possible = conditions_on(model_, field);
    const auto add = [&](std::vector<Measure>& measures, const auto& texts, Place place) {
      for (const std::string& text : texts) {
        measures.push_back(measure_of(field, place, 1 - parsed(field, text, place, true)));
        measures.back().rule_for = fixed_rule(field, place, text);
      }
    };
    add(plain_, possible.plain, Place::require);
    add(plain_, possible.on_elements, Place::each);
    add(compound_, possible.compound, Place::require);
    for (const std::string& term : possible.bounded) add_limits(field, term, Place::require);
    for (const std::string& term : possible.bounded_elements) add_limits(field, term, Place::each);
  }

  void add_limits(const Node& field, const std::string& term, Place place) {
    const Expression number = parsed(field, term, place, false);
    for (const int sign : {1, -1}) {
      Measure& measure = limits_.emplace_back(measure_of(field, place, sign * number));
      measure.rule_for = free_rule(field, place, term + (sign > 0 ? " <= " : " >= "), sign);
      measure.has_free_limit = true;
    }
  }

  /// The sum of a number over the rounds so far, in a repeat that no other holds. Otherwise null.
  Take total_of(const Node& field, const Expression& number) const {
    if (!field.repeat || model_.nodes[*field.repeat].repeat ||
        model_.nodes[model_.block_of(field.id)].parent != *field.repeat) {
      return {};
    }
    return
        [repeat = *field.repeat, take = value_of(number), total = Int{0}](Moment& moment) mutable {
          if (moment.variables[repeat].value == 1) total = 0;
          return total += take(moment);
        };
  }

  void add_sum_over_rounds(const Node& field) {
    if (field.kind != Kind::scalar || field.notation != Notation::number || field.decimals > 0 ||
        model_.widest(field.values).low < 0) {
      return;
    }
    const Take total = total_of(field, Expression::of_field(Expression::Op::variable, field.id));
    if (!total) return;
    const Node& repeat = model_.nodes[*field.repeat];
    const std::string sum = fmt::format("sum({}) <= ", field.name);
    for (const std::string& number : numbers_before(model_, repeat)) {
      const Take most = value_of(parsed(field, number, Place::require, false));
      plain_.push_back({field.id, [=](Moment& moment) { return total(moment) - most(moment); },
                        fixed_rule(field, Place::require, sum + number)});
    }
    limits_.push_back({field.id, total, free_rule(field, Place::require, sum, 1), true});
  }

  /// Words may be limited by the length of their line. Each takes one place for what follows it.
  void add_line_length(const Node& word) {
    const Take total = total_of(word, Expression::of_field(Expression::Op::variable, word.id) + 1);
    if (!total) return;
    limits_.push_back(
        {word.id, [total](Moment& moment) { return total(moment) - 1; },
         free_rule(word, Place::option, fmt::format("require: \"sum(len({}) + 1) <= ", word.name),
                   1, " + 1\""),
         true});
  }

  void add_quotas(const Node& field) {
    if (field.kind == Kind::scalar || field.decimals > 0 || field.is_distinct ||
        field.order != Order::any || field.is_symmetric || field.diagonal || field.pattern ||
        field.is_balanced) {
      return;
    }
    if (field.once == 0) {
      add_quotas_for_each_value(field);
      add_different_values(field);
    }
    if (field.notation != Notation::character) return;
    const size_t free = field.symbols.size() - field.once;
    Characters all = 0;
    for (size_t value = 0; value < free; ++value) all |= character_bit(field.symbols[value][0]);
    for (size_t value = 0; value < free && free > 1; ++value) {
      const char c = field.symbols[value][0];
      if (free > most_characters_with_quotas && (is_ascii_letter(c) || is_digit(c))) continue;
      add_quotas_for(field, character_bit(c));
      if (free > 2) add_quotas_for(field, all & ~character_bit(c));
    }
    if (free <= most_characters_in_sets) add_exact_counts(field, free);
  }

  /// A few places may hold any character of a set, such as an arrow for where a robot starts.
  void add_exact_counts(const Node& field, size_t free) {
    for (unsigned subset = 1; subset + 1 < 1U << free; ++subset) {
      Characters characters = 0;
      for (size_t value = 0; value < free; ++value) {
        if ((subset >> value & 1U) != 0) characters |= character_bit(field.symbols[value][0]);
      }
      const Take count = count_of_characters(field, characters);
      for (int times = 1; times <= most_exact_count; ++times) {
        const std::string rule = fmt::format("{}: {}", quoted_characters(characters), times);
        compound_.push_back({field.id, [=](Moment& now) { return magnitude(count(now) - times); },
                             fixed_rule(field, Place::occurs, rule), false, characters});
      }
    }
  }

  void add_different_values(const Node& field) {
    add_ranges(
        field, [](Moment& moment) { return Int{std::ssize(moment.counts())}; }, Place::option,
        "different: ", ~Characters{0});
  }

  void add_quotas_for_each_value(const Node& field) {
    const auto missing = [](Moment& moment) {
      return moment.possible_values() - std::ssize(moment.counts());
    };
    const auto commonest = [](Moment& moment) {
      Int most = 0;
      for (const auto& [value, count] : moment.counts()) most = std::max(most, count);
      return most;
    };
    const Characters all = ~Characters{0};
    plain_.push_back(
        {field.id, missing, fixed_rule(field, Place::option, "occurs: 1.."), false, all});
    limits_.push_back(
        {field.id, commonest, free_rule(field, Place::option, "occurs: ..", 1), true, all});
  }

  void add_quotas_for(const Node& field, Characters characters) {
    add_ranges(field, count_of_characters(field, characters), Place::occurs,
               quoted_characters(characters) + ": ", characters);
  }

  /// The rules that bound a count by a constant or by an earlier number. Each starts with `key`.
  void add_ranges(const Node& field, const Take& count, Place place, const std::string& key,
                  Characters characters) {
    const auto add = [&](std::vector<Measure>& measures, Take take, auto rule, bool is_free) {
      measures.push_back({field.id, std::move(take), std::move(rule), is_free, characters});
    };
    add(
        compound_, [count](Moment& moment) { return -count(moment); },
        free_rule(field, place, key, -1, ".."), true);
    add(limits_, count, free_rule(field, place, key + "..", 1), true);
    for (const std::string& number : numbers_before(model_, field)) {
      const Take wanted = value_of(parsed(field, number, Place::require, false));
      const auto excess = [=](Moment& moment) { return count(moment) - wanted(moment); };
      add(
          compound_, [excess](Moment& moment) { return magnitude(excess(moment)); },
          fixed_rule(field, place, key + number), false);
      add(
          compound_, [excess](Moment& moment) { return -excess(moment); },
          fixed_rule(field, place, fmt::format("{}{}..", key, number)), false);
      add(compound_, excess, fixed_rule(field, place, fmt::format("{}..{}", key, number)), false);
    }
  }

  void add_distinct_fields(const Node& repeat) {
    std::vector<size_t> fields;
    for (const Node& node : model_.nodes) {
      if ((node.kind == Kind::scalar || node.kind == Kind::string) &&
          model_.block_of(node.id) == repeat.children.front() &&
          fields.size() < most_compared_fields) {
        fields.push_back(node.id);
      }
    }
    // The more fields a rule compares, the less it demands.
    for (auto size = static_cast<int>(fields.size()); size > 0; --size) {
      for (unsigned subset = 1; subset < 1U << fields.size(); ++subset) {
        if (std::popcount(subset) != size) continue;
        std::vector<size_t> compared;
        for (size_t place = 0; place < fields.size(); ++place) {
          if ((subset >> place & 1U) != 0) compared.push_back(fields[place]);
        }
        add_distinct(repeat, compared);
      }
    }
  }

  void add_distinct(const Node& repeat, const std::vector<size_t>& fields) {
    const auto is_repeat = [fields, id = repeat.id, seen = IntSet()](Moment& moment) mutable {
      if (moment.variables[id].value == 1) seen.reset(1);
      std::string key;
      for (const size_t field : fields) {
        const Variable& variable = moment.variables[field];
        key += number_text(variable.value) + '\n';
        for (const Int element : variable.elements) key += static_cast<char>(element);
      }
      return Int{seen.insert(hash_prefix(key, 12)) ? 0 : 1};
    };
    const auto name_of = [&](size_t id) { return model_.nodes[id].name; };
    const std::string rule =
        fmt::format("distinct: [{}]", join(transformed(fields, name_of), ", "));
    plain_.push_back({.field = fields.back(),
                      .take = is_repeat,
                      .rule_for = fixed_rule(repeat, Place::option, rule),
                      .distinct_in = repeat.id});
  }

  /// A copy, since parsing a condition marks the fields that it indexes.
  Model model_;
  std::vector<Measure> plain_;
  std::vector<Measure> compound_;
  std::vector<Measure> limits_;
};

}  // namespace

const std::map<Int, Int>& Moment::counts() {
  if (counts_) return *counts_;
  std::map<Int, Int>& counts = counts_.emplace();
  const Extent extent{.length = span_.values.size() / std::max<size_t>(span_.columns, 1),
                      .width = span_.columns};
  for (size_t place = 0; place < span_.values.size(); ++place) {
    if (!is_in_border(field_, extent, place)) ++counts[span_.values[place]];
  }
  return counts;
}

std::vector<Measure> measures_for(const Model& model) { return MeasureLister(model).list(); }

}  // namespace judge::gen::drafting
