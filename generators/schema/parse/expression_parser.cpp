// Decimals are dealt with here, by scaling, so that evaluation only ever sees integers.

#include "generators/schema/parse/expression_parser.hpp"

#include <fmt/core.h>

#include <array>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "generators/schema/rules.hpp"

namespace judge::gen {
namespace {

constexpr size_t longest_expression = 1000;
constexpr int deepest_expression = 64;
constexpr int most_expression_digits = 36;

/// Bounds are often pasted from a statement.
std::string with_ascii_operators(std::string text) {
  constexpr std::pair<std::string_view, std::string_view> spellings[] = {
      {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"−", "-"},  {"×", "*"},
      {"·", "*"},  {"⋅", "*"},  {"**", "^"}, {"…", ".."}, {"\u00A0", " "}};
  for (const auto& [from, to] : spellings) text = replace_all(text, from, to);
  return text;
}

struct Operand {
  Expression value;
  int decimals = 0;
  bool is_condition = false;
};

class ExpressionParser {
 public:
  /// Division keeps `precision` decimals.
  ExpressionParser(std::string_view text, const Yaml& source, const Scope& scope, int precision)
      : written_(trim(text)),
        text_(with_ascii_operators(written_)),
        source_(source),
        scope_(scope),
        precision_(precision) {}

  Expression number(bool rounds_up) {
    const Operand result = numeric(whole());
    if (result.decimals <= precision_) return finish(scaled(result, precision_));
    const Int unit = power_of_ten(result.decimals - precision_);
    return finish((rounds_up ? result.value + (unit - 1) : result.value) / unit);
  }

  Expression whole_number() {
    const Operand result = numeric(whole());
    if (result.decimals > 0) fail("this must be a whole number", "Use ints in it, and no reals.");
    return finish(result.value);
  }

  Expression condition() {
    is_condition_ = true;
    return finish(logical(whole()).value);
  }

 private:
  using Op = Expression::Op;

  [[noreturn]] void fail(const std::string& message, const std::string& remedy) const {
    source_.fail(fmt::format("in '{}': {}", printable_line(written_, 60), message), remedy);
  }

  [[noreturn]] void fail_expecting(std::string_view expected) const {
    fail(at_ == text_.size()
             ? fmt::format("expected {} at the end", expected)
             : fmt::format("expected {} at '{}'", expected, printable_line(text_.substr(at_), 20)),
         at_ == text_.size() && expected == "')'"
             ? "Close the bracket. If YAML cut the text at a comma, quote it."
             : "Write a range as 1..2*10^5, with + - * / % ^, brackets, min and max.");
  }

  Expression finish(const Expression& result) const {
    const std::optional<Int> constant = result.constant();
    if (constant ? magnitude(*constant) > largest_value : result.fields().empty()) {
      fail("this is beyond 10^30, or divides by zero",
           "Describe a longer number as a string of digits.");
    }
    return result.written_as(printable_line(written_));
  }

  Operand whole() {
    if (text_.size() > longest_expression) {
      fail(fmt::format("this is longer than {} characters", longest_expression), "Shorten it.");
    }
    Operand result = disjunction();
    if (!peek().empty()) fail_expecting("an operator");
    return result;
  }

  std::string_view peek() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    return std::string_view(text_).substr(at_);
  }

  bool take(std::string_view token) {
    const std::string_view rest = peek();
    if (!rest.starts_with(token)) return false;
    if (is_name(token) && rest.size() > token.size() && is_name_character(rest[token.size()])) {
      return false;
    }
    at_ += token.size();
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) fail_expecting(fmt::format("'{}'", token));
  }

  Operand numeric(Operand operand) const {
    if (operand.is_condition) {
      fail("expected a number, but this is a condition",
           "Write bounds as low..high, and conditions under 'require'.");
    }
    if (operand.decimals > most_expression_digits) fail("too many decimals", "Use fewer.");
    return operand;
  }

  Operand logical(Operand operand) const {
    if (!operand.is_condition) {
      fail("expected a condition, but this is a number", "Compare it: == != < <= > >=.");
    }
    return operand;
  }

  static Expression scaled(const Operand& operand, int decimals) {
    if (decimals == operand.decimals) return operand.value;
    return operand.value * power_of_ten(decimals - operand.decimals);
  }

  Operand aligned(Op op, const Operand& left, const Operand& right) const {
    const int decimals = std::max(numeric(left).decimals, numeric(right).decimals);
    return {{op, scaled(left, decimals), scaled(right, decimals)}, decimals};
  }

  Operand joined(Op op, const Operand& left, const Operand& right) const {
    return {{op, logical(left).value, logical(right).value}, 0, true};
  }

  Operand disjunction() {
    if (++depth_ > deepest_expression) fail("the brackets are nested too deep", "Simplify it.");
    Operand result = conjunction();
    while (take("||") || take("or")) result = joined(Op::either, result, conjunction());
    --depth_;
    return result;
  }

  Operand conjunction() {
    Operand result = negation();
    while (take("&&") || take("and")) result = joined(Op::both, result, negation());
    return result;
  }

  Operand negation() {
    bool negated = false;
    while (take("not") || take("!")) negated = !negated;
    Operand result = comparison();
    return negated ? Operand{{Op::equal, logical(result).value, {0}}, 0, true} : result;
  }

  /// Comparisons chain, as in 1 <= l <= r.
  Operand comparison() {
    struct Relation {
      std::string_view token;
      Op op;
      bool is_reversed = false;
    };
    static constexpr std::array<Relation, 7> relations{{{"<=", Op::at_most},
                                                        {">=", Op::at_most, true},
                                                        {"<", Op::less},
                                                        {">", Op::less, true},
                                                        {"==", Op::equal},
                                                        {"=", Op::equal},
                                                        {"!=", Op::unequal}}};
    Operand left = sum();
    std::optional<Operand> all;
    while (true) {
      const auto* relation =
          std::ranges::find_if(relations, [&](const Relation& each) { return take(each.token); });
      if (relation == relations.end()) return all.value_or(left);
      const Operand right = sum();
      const Operand link{relation->is_reversed ? aligned(relation->op, right, left).value
                                               : aligned(relation->op, left, right).value,
                         0, true};
      all = all ? joined(Op::both, *all, link) : link;
      left = right;
    }
  }

  Operand sum() {
    Operand result = product();
    while (true) {
      const bool adds = take("+");
      if (!adds && !take("-")) return result;
      result = aligned(adds ? Op::add : Op::subtract, result, product());
    }
  }

  Operand product() {
    Operand result = signed_power();
    while (true) {
      if (take("*")) {
        const Operand right = numeric(signed_power());
        result = numeric({numeric(result).value * right.value, result.decimals + right.decimals});
      } else if (take("/")) {
        const Operand right = numeric(signed_power());
        const int decimals = std::max(precision_, numeric(result).decimals);
        const int needed = numeric({{}, decimals + right.decimals}).decimals;
        result = {scaled(result, needed) / right.value, decimals};
      } else if (take("%")) {
        result = aligned(Op::remainder, result, signed_power());
      } else {
        return result;
      }
    }
  }

  Operand signed_power() {
    bool negated = false;
    while (take("-")) negated = !negated;
    take("+");
    Operand result = atom();
    if (take("^")) result = raised(numeric(result), numeric(signed_power()));
    return negated ? aligned(Op::subtract, {}, result) : result;
  }

  Operand raised(const Operand& base, const Operand& exponent) const {
    const std::optional<Int> constant = exponent.value.constant();
    const Int power = std::clamp<Int>(constant.value_or(0), -100, 100);
    if (exponent.decimals == 0 && power < 0 && base.decimals == 0 && base.value.constant() == 10) {
      return numeric({{1}, static_cast<int>(-power)});
    }
    if (exponent.decimals > 0 || power < 0 || (base.decimals > 0 && !constant)) {
      fail("this power is not exact", "Use a whole exponent of 0 or more.");
    }
    return numeric(
        {{Op::power, base.value, exponent.value}, base.decimals * static_cast<int>(power)});
  }

  Operand atom() {
    for (const std::string_view brackets : {"()", "{}"}) {
      if (!take(brackets.substr(0, 1))) continue;
      Operand inner = disjunction();
      expect(brackets.substr(1));
      return inner;
    }
    const std::string_view rest = peek();
    if (rest.size() >= 3 && (rest[0] == '\'' || rest[0] == '"') && rest[2] == rest[0]) {
      at_ += 3;
      return {{static_cast<unsigned char>(rest[1])}};
    }
    if (rest.starts_with('\'') || rest.starts_with('"')) return quoted_word(rest);
    if (!rest.empty() && is_digit(rest[0])) return literal();
    const std::string word = name();
    if (take("(")) return call(word);
    if (scope_.listed != nullptr && word == scope_.listed->index_name) {
      return {Expression::of_field(Op::place, scope_.listed->id)};
    }
    if (scope_.listed != nullptr && word == scope_.listed->column_name) {
      return {Expression::of_field(Op::column, scope_.listed->id)};
    }
    Node* found = scope_.find(word);
    return found != nullptr ? reference(*found) : package_constant(word);
  }

  Operand quoted_word(std::string_view rest) {
    const size_t close = rest.find(rest[0], 1);
    if (close == rest.npos || !is_condition_) fail_expecting("a number or a field");
    const std::string word(rest.substr(1, close - 1));
    const auto has_word = [&](const Node& node) { return contains(node.symbols, word); };
    if (word.size() > longest_compared_word || std::ranges::none_of(scope_.model.nodes, has_word)) {
      fail(fmt::format("no earlier field can be compared with '{}'", printable_line(word, 60)),
           "Check its spelling. Words can be compared, and strings only character by character.");
    }
    at_ += close + 1;
    return {{code_of(word)}};
  }

  bool digit_at(size_t place) const { return place < text_.size() && is_digit(text_[place]); }

  /// Appends a run of digits to `value`, and returns how many there were.
  int digits(Int& value) {
    int count = 0;
    for (; digit_at(at_) || (text_[at_] == '_' && digit_at(at_ + 1)); ++at_) {
      if (text_[at_] == '_') continue;
      if (value >= power_of_ten(most_expression_digits)) {
        fail("this number is too long", "Describe a longer number as a string of digits.");
      }
      value = value * 10 + (text_[at_] - '0');
      ++count;
    }
    return count;
  }

  Operand literal() {
    Int value = 0;
    digits(value);
    Int exponent = 0;
    if (text_[at_] == '.' && digit_at(at_ + 1)) {
      ++at_;
      exponent = -digits(value);
    }
    if (text_[at_] == 'e' || text_[at_] == 'E') {
      const bool is_negative = text_[++at_] == '-';
      if (is_negative || text_[at_] == '+') ++at_;
      Int stated = 0;
      if (digits(stated) == 0) fail_expecting("an exponent");
      exponent += is_negative ? -stated : stated;
    }
    if (exponent < 0) return numeric({{value}, static_cast<int>(std::min<Int>(-exponent, 100))});
    return {Expression(value) * Expression(Op::power, {10}, {exponent})};
  }

  std::string name() {
    const std::string_view rest = peek();
    std::string word(rest.begin(), std::ranges::find_if_not(rest, is_name_character));
    if (!is_name(word)) fail_expecting("a number or a field");
    at_ += word.size();
    return word;
  }

  Operand package_constant(const std::string& word) const {
    const Constants& constants = scope_.model.constants;
    const auto found = constants.find(word);
    if (found == constants.end()) fail_unknown(word);
    // A constant cannot name a field or another constant.
    Model none{.nodes{Node{}}};
    const Scope nothing{none};
    try {
      return numeric(ExpressionParser(found->second, source_, nothing, precision_).whole());
    } catch (const Error&) {
      fail(fmt::format("the constant {} is '{}', which is not a number", word,
                       printable_line(found->second, 60)),
           "In problem.yaml, write it as 200000, 2e5 or 2*10^5.");
    }
  }

  [[noreturn]] void fail_unknown(const std::string& word) const {
    std::vector<std::string> names = scope_.names();
    for (const auto& [name, value] : scope_.model.constants) {
      if (is_name(name)) names.push_back(name);
    }
    for (const Node& node : scope_.model.nodes) {
      if (!is_condition_ || node.notation != Notation::word || !contains(node.symbols, word))
        continue;
      fail(fmt::format("'{}' is not an earlier field", word), "To compare with a word, quote it.");
    }
    const bool is_index = contains(text_, "[" + word);
    fail(fmt::format("'{}' is not an earlier field", word),
         is_index && scope_.listed == nullptr && word == "i"
             ? "A condition on every element, or on neighbours, goes under 'each'."
         : names.empty() ? "Only fields that come before, and the package's constants, can be used."
                         : suggest(word, names));
  }

  /// What follows an opening square bracket.
  Expression index() {
    const Operand place = numeric(disjunction());
    if (take(",")) fail("each index needs its own brackets", "Write a cell as g[i][j].");
    expect("]");
    if (place.decimals > 0) fail("an index must be whole", "The first element is [1].");
    return place.value;
  }

  Operand reference(Node& node) {
    const bool is_list = node.kind == Kind::array || node.kind == Kind::string;
    const bool can_compare = std::ranges::all_of(node.symbols, [](const std::string& symbol) {
      return symbol.size() <= longest_compared_word;
    });
    if (node.kind == Kind::scalar && node.notation == Notation::word && is_condition_) {
      if (!can_compare) {
        fail(fmt::format("{} has words of more than {} letters, which cannot be compared",
                         node.name, longest_compared_word),
             "Give each word a line of its own, in a one_of.");
      }
      node.is_indexed = true;
      return {Expression::of_field(Op::element, node.id, {1})};
    }
    if ((is_list || node.kind == Kind::grid) && can_compare && take("[")) {
      const Expression place = index();
      node.is_indexed = true;
      if (is_list) return {Expression::of_field(Op::element, node.id, place), node.decimals};
      if (!take("[")) fail("a cell needs a row and a column", "Write " + node.name + "[1][1].");
      return {Expression::of_cell(node.id, place, index()), node.decimals};
    }
    if (node.is_field() && (node.kind != Kind::scalar || node.notation != Notation::number)) {
      fail(fmt::format("'{}' is not a number", node.name),
           "Arrays have len(a), sum(a), min(a), max(a) and a[1]; strings have len(s) and s[1]; "
           "grids have g[1][1].");
    }
    return {Expression::of_field(Op::variable, node.id), node.decimals};
  }

  /// len(a), sum(a), min(a) or max(a), if the one argument is an array or a string.
  std::optional<Operand> aggregate(const std::string& function) {
    const std::string_view rest = peek();
    const size_t close = rest.find(')');
    const Node* node = close == rest.npos ? nullptr : scope_.find(trim(rest.substr(0, close)));
    if (node == nullptr || (node->kind != Kind::array && node->kind != Kind::string)) return {};
    Op op = Op::variable;
    if (function != "len" && function != "length") {
      if (node->notation != Notation::number || function == "abs" || function == "gcd") return {};
      op = function == "sum" ? Op::sum : function == "min" ? Op::least : Op::greatest;
    }
    at_ += close + 1;
    return Operand{Expression::of_field(op, node->id), op == Op::variable ? 0 : node->decimals};
  }

  Operand call(const std::string& function) {
    const std::vector<std::string> known{"min", "max", "abs", "gcd", "len", "length", "sum"};
    if (!contains(known, function)) {
      fail(fmt::format("'{}' is not a function", function), suggest(function, known));
    }
    if (const std::optional<Operand> result = aggregate(function)) return *result;
    if (function != "min" && function != "max" && function != "abs" && function != "gcd") {
      fail(fmt::format("{}() takes the name of an earlier array", function),
           "To cap a sum over a repeat, give the field a max_sum.");
    }
    Operand result = numeric(disjunction());
    if (function == "abs") {
      // Each level doubles the work of evaluating it.
      if (++absolutes_ > 8) fail("abs() is used too often", "Simplify it.");
      result = aligned(Op::max, result, aligned(Op::subtract, {}, result));
    } else {
      const Op op = function == "min" ? Op::min : function == "max" ? Op::max : Op::gcd;
      while (take(",")) result = aligned(op, result, disjunction());
    }
    expect(")");
    return result;
  }

  std::string written_;
  std::string text_;
  const Yaml& source_;
  const Scope& scope_;
  int precision_;
  size_t at_ = 0;
  int depth_ = 0;
  int absolutes_ = 0;
  bool is_condition_ = false;
};

/// Refuses a range that is written with a dash. "1-20" would be a subtraction, but nobody writes
/// -19 that way.
void refuse_dashed_range(const Yaml& value) {
  const std::string text = replace_all(value.text(), "–", "-");
  const size_t dash = text.find('-', 1);
  if (dash == std::string::npos) return;
  const std::string_view low = trim(std::string_view(text).substr(0, dash));
  const std::string_view high = trim(std::string_view(text).substr(dash + 1));
  const std::optional<double> first = parse_number(low);
  if (!first || high.empty()) return;
  const std::optional<double> second = parse_number(high);
  // "100-n" and "100-1" are meant as subtractions, but "1-n" and "1-10^9" are meant as ranges.
  if (second ? *second <= *first : *first > 1) return;
  value.fail(
      fmt::format("'{}' is a subtraction, not a range", printable_line(value.text())),
      fmt::format("Write {}..{}. To subtract, put it in brackets.", low, printable_line(high)));
}

}  // namespace

OpenBounds parse_open_bounds(const Yaml& value, const Scope& scope, int decimals) {
  std::vector<std::string> ends = value.texts();
  if (value.is_scalar()) {
    const std::string text = replace_all(replace_all(ends[0], "…", ".."), "...", "..");
    if (const size_t dots = text.find(".."); dots != std::string::npos) {
      ends = {text.substr(0, dots), text.substr(dots + 2)};
    } else {
      refuse_dashed_range(value);
    }
  } else if (ends.size() != 2) {
    value.fail("expected bounds", "Write low..high, such as 1..10^9.");
  }
  OpenBounds bounds{.is_fixed = ends.size() == 1};
  if (bounds.is_fixed || !trim(ends.front()).empty()) {
    bounds.low = ExpressionParser(ends.front(), value, scope, decimals).number(true);
  }
  if (!trim(ends.back()).empty()) {
    bounds.high = parse_expression(ends.back(), value, scope, decimals);
  }
  return bounds;
}

Bounds parse_bounds(const Yaml& value, const Scope& scope, int decimals) {
  const OpenBounds bounds = parse_open_bounds(value, scope, decimals);
  if (!bounds.low || !bounds.high) value.fail("a bound is missing", "Write both, such as 1..100.");
  return {*bounds.low, *bounds.high, bounds.is_fixed};
}

Expression parse_expression(std::string_view text, const Yaml& source, const Scope& scope,
                            int decimals) {
  return ExpressionParser(text, source, scope, decimals).number(false);
}

Expression parse_whole_number(const Yaml& source, const Scope& scope) {
  return ExpressionParser(source.text(), source, scope, 0).whole_number();
}

Expression parse_condition(const Yaml& source, const Scope& scope) {
  return ExpressionParser(source.text(), source, scope, 0).condition();
}

}  // namespace judge::gen
