#include "generators/draft/write/parts.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "base/strings.hpp"
#include "generators/recipe/text.hpp"

namespace judge::gen::drafting {
namespace {

/// What a number in a date or a time stands for.
struct Unit {
  const char* name = "";
  /// A year has none.
  std::optional<Range> natural;
};

constexpr Unit year_unit{"year"};
constexpr Unit month_unit{"month", Range{1, 12}};
constexpr Unit day_unit{"day", Range{1, 31}};
constexpr Unit hour_unit{"hour", Range{0, 23}};
constexpr Unit minute_unit{"minute", Range{0, 59}};
constexpr Unit second_unit{"second", Range{0, 59}};

class PartsWriter {
 public:
  PartsWriter(Desk& desk, size_t field, WrittenLine& line)
      : desk_(desk),
        name_(desk.name(field)),
        tokens_(desk.facts.fields[field].tokens),
        line_(line) {
    std::string before;
    for (const Run& run : *tokens_.runs) {
      if (run.kind == '0') {
        parts_.push_back({run, std::exchange(before, {})});
      } else {
        before += run.marks;
      }
    }
  }

  void write() {
    if (write_time() || write_date()) return;
    for (size_t place = 0; place < parts_.size(); ++place) {
      const std::string name = fmt::format("{}_{}", name_, place + 1);
      add(parts_[place], name, digits_options(desk_, name, parts_[place].digits));
    }
  }

 private:
  struct Part {
    Run digits;
    /// The signs before it.
    std::string before;
  };

  void add(const Part& part, const std::string& name, std::vector<std::string> options) {
    if (!part.before.empty()) options.push_back("after: " + yaml_quoted(part.before));
    line_.entries.push_back({name, in_braces(options), seen_in_tests(part.digits.value)});
  }

  bool fits(const std::vector<Unit>& units, std::string_view signs) const {
    if (parts_.size() != units.size()) return false;
    const std::string& sign = parts_.back().before;
    if (sign.size() != 1 || !contains(signs, sign.front()) || parts_[1].before != sign)
      return false;
    for (size_t place = 0; place < units.size(); ++place) {
      const Run& run = parts_[place].digits;
      const std::optional<Range>& natural = units[place].natural;
      const bool is_fit = natural ? run.length.high <= 2 && natural->contains(run.value.low) &&
                                        natural->contains(run.value.high)
                                  : run.length == Range{4, 4};
      if (!is_fit) return false;
    }
    return true;
  }

  static bool has_one_digit(const Part& part) { return part.digits.length.low == 1; }

  bool write_time() {
    std::vector<Unit> units{hour_unit, minute_unit};
    if (parts_.size() == 3) units.push_back(second_unit);
    if (!fits(units, ":") || std::any_of(parts_.begin() + 1, parts_.end(), has_one_digit))
      return false;
    write_units(units, "a time of day", true);
    return true;
  }

  bool write_date() {
    for (size_t order = 0; order < date_orders.size(); ++order) {
      const auto [year, month, day] = date_orders[order];
      std::vector<Unit> units(3);
      units[year] = year_unit;
      units[month] = month_unit;
      units[day] = day_unit;
      if (!fits(units, "-/.")) continue;
      const std::vector<std::string> names =
          write_units(units, "a date", std::ranges::none_of(parts_, has_one_digit));
      if (tokens_.has_false_date[order]) return true;
      line_.conditions.push_back(
          fmt::format("{0} <= 30 + ({1} + {1}/8) % 2", names[day], names[month]));
      line_.conditions.push_back(
          fmt::format("{1} != 2 or {0} <= 28 or ({0} == 29 and {2} % 4 == 0 and ({2} % 100 != 0 or "
                      "{2} % 400 == 0))",
                      names[day], names[month], names[year]));
      return true;
    }
    return false;
  }

  /// Returns the fields' names. With `is_padding_usual`, a number that always has two digits is
  /// padded even if no test shows that.
  std::vector<std::string> write_units(const std::vector<Unit>& units, const char* whole,
                                       bool is_padding_usual) {
    std::vector<std::string> names =
        transformed(units, [&](const Unit& unit) { return desk_.new_name(unit.name); });
    const std::string listed = join(names, parts_.back().before);
    // Only the package's programs can show that the natural bounds are too wide.
    const bool is_narrow = desk_.believes(
        {.subject = listed, .in_words = listed + " keeps to the bounds of the tests"});
    if (!is_narrow) {
      desk_.doubt(
          fmt::format("The draft takes {} for {}, so its bounds may be wider than those of "
                      "the tests. If the statement allows less, narrow them.",
                      listed, whole));
    }
    for (size_t place = 0; place < units.size(); ++place) {
      const Part& part = parts_[place];
      if (!units[place].natural) {
        add(part, names[place], digits_options(desk_, names[place], part.digits));
        continue;
      }
      const Range range = is_narrow ? Range{part.digits.value} : *units[place].natural;
      std::vector<std::string> options{
          "int: " + WrittenBounds{number_text(range.low), number_text(range.high)}.text()};
      if (part.digits.is_padded || (is_padding_usual && !has_one_digit(part)))
        options.emplace_back("digits: 2");
      add(part, names[place], std::move(options));
    }
    return names;
  }

  Desk& desk_;
  const std::string& name_;
  const TokenFacts& tokens_;
  WrittenLine& line_;
  std::vector<Part> parts_;
};

}  // namespace

void write_parts(Desk& desk, size_t field, WrittenLine& line) {
  PartsWriter(desk, field, line).write();
}

std::vector<std::string> digits_options(Desk& desk, const std::string& name, const Run& run) {
  if (!run.is_padded)
    return {"int: " + constant_bounds(desk, {name, name, name}, run.value).text()};
  // These bounds are not rounded, since a round number could have more digits than the field.
  return {"int: " + WrittenBounds{number_text(run.value.low), number_text(run.value.high)}.text(),
          "digits: " + number_text(run.length.high)};
}

}  // namespace judge::gen::drafting
