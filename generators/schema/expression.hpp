#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generators/schema/integer.hpp"

namespace judge::gen {

/// What expressions know of the latest instance of a field. They find it by the field's id.
struct Variable {
  /// A number's value, the length of an array or a string, or the round that a repeat is in.
  Int value = 0;
  Int sum = 0;
  Int least = 0;
  Int greatest = 0;
  /// Kept only for fields that some expression indexes.
  std::vector<Int> elements;
  /// The place, from 1, for which a condition on each element is being checked. In a grid, it is
  /// the row.
  Int place = 0;
  Int column = 0;
  /// The number of a grid's columns.
  Int width = 0;
};

/// What is known part of the way through an input. Fields before `next` have their values, and
/// `next` is being tried with a value. Of later fields, only the range is known.
struct Outlook {
  const std::vector<Range>& ranges;
  const std::vector<Variable>* variables = nullptr;
  std::size_t next = 0;
};

/// An exact integer expression. Conditions are 1 or 0. Immutable, and cheap to copy.
class Expression {
 public:
  enum class Op {
    constant,
    // These read the field `field`. For an element, `left` is its place, counted from 1. For a
    // grid's cell, `left` is its row and `right` its column.
    variable,
    sum,
    least,
    greatest,
    place,
    column,
    width,
    element,
    // These combine `left` and `right`. Division rounds down.
    add,
    subtract,
    multiply,
    divide,
    remainder,
    power,
    min,
    max,
    gcd,
    less,
    at_most,
    equal,
    unequal,
    both,
    either,
  };
  struct Term {
    Op op = Op::constant;
    Int value = 0;
    std::size_t field = 0;
    std::shared_ptr<const Term> left;
    std::shared_ptr<const Term> right;
  };

  Expression(Int value = 0);
  Expression(Op op, const Expression& left, const Expression& right);
  static Expression of_field(Op op, std::size_t field, const Expression& place = {});
  static Expression of_cell(std::size_t grid, const Expression& row, const Expression& column);

  /// The text as the author wrote it, for messages. It is empty for an expression that judge built.
  const std::string& text() const { return text_; }
  Expression written_as(std::string text) const;

  const Term& term() const { return *term_; }
  Expression left() const { return Expression(term_->left); }
  Expression right() const { return Expression(term_->right); }
  std::optional<Int> constant() const;
  /// The ids of the fields that it uses, in order.
  std::vector<std::size_t> fields() const;
  /// Itself and every expression inside it.
  std::vector<Expression> parts() const;
  bool uses(Op op) const;
  /// Whether a condition can be taken to hold on one side of some value, so that bisection finds
  /// that value.
  bool is_one_sided() const;

  /// Empty after an overflow, a division by zero, a negative power or an index out of range.
  std::optional<Int> evaluate(const std::vector<Variable>& variables) const;
  /// A range that holds every value that it can still take.
  Range estimate(const Outlook& outlook) const;

  /// Simple conditions that hold together exactly when this one does.
  std::vector<Expression> conjuncts() const;

 private:
  explicit Expression(std::shared_ptr<const Term> term) : term_(std::move(term)) {}

  std::shared_ptr<const Term> term_;
  std::string text_;
};

inline Expression operator+(const Expression& left, const Expression& right) {
  return {Expression::Op::add, left, right};
}
inline Expression operator-(const Expression& left, const Expression& right) {
  return {Expression::Op::subtract, left, right};
}
inline Expression operator*(const Expression& left, const Expression& right) {
  return {Expression::Op::multiply, left, right};
}
inline Expression operator/(const Expression& left, const Expression& right) {
  return {Expression::Op::divide, left, right};
}
inline Expression at_most(const Expression& left, const Expression& right) {
  return {Expression::Op::at_most, left, right};
}

}  // namespace judge::gen
