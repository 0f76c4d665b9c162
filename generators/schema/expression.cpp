#include "generators/schema/expression.hpp"

#include <utility>

namespace judge::gen {
namespace {

using Op = Expression::Op;
using Term = Expression::Term;

constexpr Range any_value{-unbounded, unbounded};

Int floor_quotient(Int left, Int right) {
  const Int quotient = left / right;
  return quotient * right != left && (left < 0) != (right < 0) ? quotient - 1 : quotient;
}

/// The result's magnitude is `unbounded` or more after an overflow, or where there is no result.
Int operate(Op op, Int left, Int right) {
  switch (op) {
    case Op::add:
      return left + right;
    case Op::subtract:
      return left - right;
    case Op::multiply:
      return saturated_product(left, right);
    case Op::divide:
      return right == 0 ? unbounded : floor_quotient(left, right);
    case Op::remainder:
      return right == 0 ? unbounded : left - floor_quotient(left, right) * right;
    case Op::power:
      return right < 0 ? unbounded : saturated_power(left, right);
    case Op::min:
      return std::min(left, right);
    case Op::max:
      return std::max(left, right);
    case Op::gcd:
      return greatest_common_divisor(left, right);
    case Op::less:
      return left < right ? 1 : 0;
    case Op::at_most:
      return left <= right ? 1 : 0;
    case Op::equal:
      return left == right ? 1 : 0;
    case Op::unequal:
      return left != right ? 1 : 0;
    case Op::both:
      return left & right;
    default:
      return left | right;
  }
}

bool is_finite(Int value) { return magnitude(value) < unbounded; }
bool is_of_field(const Term& term) { return term.op >= Op::variable && term.op <= Op::element; }

Int part_of(const Variable& variable, Op op, Int place) {
  if (op == Op::variable) return variable.value;
  if (op == Op::sum) return variable.sum;
  if (op == Op::place) return variable.place;
  if (op == Op::column) return variable.column;
  if (op == Op::width) return variable.width;
  if (op != Op::element) {
    if (variable.value == 0) return unbounded;
    return op == Op::least ? variable.least : variable.greatest;
  }
  if (place < 1 || place > variable.elements.size()) return unbounded;
  return variable.elements[static_cast<size_t>(place - 1)];
}

Int cell_of(const Variable& grid, Int row, Int column) {
  if (!Range{1, grid.value}.contains(row) || !Range{1, grid.width}.contains(column))
    return unbounded;
  return part_of(grid, Op::element, (row - 1) * grid.width + column);
}

Int value_of(const Term& term, const std::vector<Variable>& variables) {
  if (term.op == Op::constant) return term.value;
  if (term.op == Op::variable) return variables[term.field].value;
  const Int left = value_of(*term.left, variables);
  if (is_of_field(term)) {
    const Variable& field = variables[term.field];
    return term.right ? cell_of(field, left, value_of(*term.right, variables))
                      : part_of(field, term.op, left);
  }
  if (!is_finite(left)) return unbounded;
  if ((term.op == Op::both && left == 0) || (term.op == Op::either && left == 1)) return left;
  const Int right = value_of(*term.right, variables);
  return is_finite(right) ? operate(term.op, left, right) : unbounded;
}

Range over_corners(Range left, Range right, Int (*combine)(Int, Int)) {
  const auto [low, high] =
      std::minmax({combine(left.low, right.low), combine(left.low, right.high),
                   combine(left.high, right.low), combine(left.high, right.high)});
  return {low, high};
}

Range sum_of_ranges(Range left, Range right) {
  const bool has_low = left.low > -unbounded && right.low > -unbounded;
  const bool has_high = left.high < unbounded && right.high < unbounded;
  return {has_low ? any_value.clamp(left.low + right.low) : -unbounded,
          has_high ? any_value.clamp(left.high + right.high) : unbounded};
}

Range truth(bool certainly, bool possibly) { return {certainly ? 1 : 0, possibly ? 1 : 0}; }

Range operate_on_ranges(Op op, Range left, Range right) {
  const bool overlap = left.low <= right.high && right.low <= left.high;
  const bool finite =
      is_finite(left.low) && is_finite(left.high) && is_finite(right.low) && is_finite(right.high);
  if (finite && left.low == left.high && right.low == right.high) {
    const Int exact = operate(op, left.low, right.low);
    if (is_finite(exact)) return {exact, exact};
  }
  switch (op) {
    case Op::add:
      return sum_of_ranges(left, right);
    case Op::subtract:
      return sum_of_ranges(left, {-right.high, -right.low});
    case Op::multiply:
      return over_corners(left, right, saturated_product);
    case Op::divide:
      return finite && right.low > 0 && right.high > 0 ? over_corners(left, right, floor_quotient)
                                                       : any_value;
    case Op::remainder:
      return finite && right.low > 0 ? Range{0, right.high - 1} : any_value;
    case Op::power:
      return left.low > 0 && right.low >= 0 ? over_corners(left, right, saturated_power)
                                            : any_value;
    case Op::gcd:
      return {0, unbounded};
    case Op::less:
      return truth(left.high < right.low, left.low < right.high);
    case Op::at_most:
      return truth(finite && left.high <= right.low, left.low <= right.high);
    case Op::equal:
      return truth(false, overlap);
    case Op::unequal:
      return truth(!overlap, true);
    default:  // min, max, both and either never fall as an operand rises.
      return {operate(op, left.low, right.low), operate(op, left.high, right.high)};
  }
}

Range range_of(const Term& term, const Outlook& outlook) {
  if (term.op == Op::constant) return {term.value, term.value};
  if (term.op == Op::variable) {
    if (outlook.variables == nullptr || term.field > outlook.next) {
      return outlook.ranges[term.field];
    }
    const Int value = (*outlook.variables)[term.field].value;
    return {value, value};
  }
  const Range left = range_of(*term.left, outlook);
  if (!is_of_field(term)) return operate_on_ranges(term.op, left, range_of(*term.right, outlook));
  const Range right = term.right ? range_of(*term.right, outlook) : Range{0, 0};
  if (term.field >= outlook.next || left.low != left.high || right.low != right.high)
    return any_value;
  const Variable& field = (*outlook.variables)[term.field];
  const Int value =
      term.right ? cell_of(field, left.low, right.low) : part_of(field, term.op, left.low);
  return is_finite(value) ? Range{value, value} : any_value;
}

template <typename Visit>
void for_each_term(const Term& term, const Visit& visit) {
  visit(term);
  if (term.left) for_each_term(*term.left, visit);
  if (term.right) for_each_term(*term.right, visit);
}

}  // namespace

Expression::Expression(Int value) : term_(std::make_shared<Term>(Term{.value = value})) {}

Expression::Expression(Op op, const Expression& left, const Expression& right) {
  const bool is_constant = left.constant() && right.constant();
  const Int value = is_constant ? operate(op, left.term().value, right.term().value) : unbounded;
  term_ = std::make_shared<Term>(is_finite(value)
                                     ? Term{.value = value}
                                     : Term{.op = op, .left = left.term_, .right = right.term_});
}

Expression Expression::of_field(Op op, size_t field, const Expression& place) {
  return Expression(std::make_shared<Term>(Term{.op = op, .field = field, .left = place.term_}));
}

Expression Expression::of_cell(size_t grid, const Expression& row, const Expression& column) {
  return Expression(std::make_shared<Term>(
      Term{.op = Op::element, .field = grid, .left = row.term_, .right = column.term_}));
}

Expression Expression::written_as(std::string text) const {
  Expression copy(term_);
  copy.text_ = std::move(text);
  return copy;
}

std::optional<Int> Expression::constant() const {
  return term_->op == Op::constant ? std::optional(term_->value) : std::nullopt;
}

std::vector<size_t> Expression::fields() const {
  std::vector<size_t> ids;
  for_each_term(*term_, [&](const Term& term) {
    if (is_of_field(term)) ids.push_back(term.field);
  });
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

std::vector<Expression> Expression::parts() const {
  std::vector<Expression> all{*this};
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].term().left) all.push_back(all[i].left());
    if (all[i].term().right) all.push_back(all[i].right());
  }
  return all;
}

bool Expression::is_one_sided() const {
  return !uses(Op::remainder) && !uses(Op::gcd) && !uses(Op::equal) && !uses(Op::unequal);
}

bool Expression::uses(Op op) const {
  bool found = false;
  for_each_term(*term_, [&](const Term& term) { found = found || term.op == op; });
  return found;
}

std::optional<Int> Expression::evaluate(const std::vector<Variable>& variables) const {
  const Int value = value_of(*term_, variables);
  return is_finite(value) ? std::optional(value) : std::nullopt;
}

Range Expression::estimate(const Outlook& outlook) const { return range_of(*term_, outlook); }

std::vector<Expression> Expression::conjuncts() const {
  const auto split = [](const Expression& first, const Expression& second) {
    std::vector<Expression> all = first.conjuncts();
    for (Expression& part : second.conjuncts()) all.push_back(std::move(part));
    return all;
  };
  const Op op = term_->op;
  if (op == Op::both) return split(left(), right());
  if (op == Op::equal) return split(at_most(left(), right()), at_most(right(), left()));
  if (op != Op::less && op != Op::at_most) return {*this};
  if (term_->left->op == Op::max) {
    return split({op, left().left(), right()}, {op, left().right(), right()});
  }
  if (term_->right->op == Op::min) {
    return split({op, left(), right().left()}, {op, left(), right().right()});
  }
  return {*this};
}

}  // namespace judge::gen
