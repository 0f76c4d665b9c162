#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/draw/random.hpp"
#include "generators/schema/rules.hpp"

namespace judge::gen {

enum class Shape {
  // These suit any field. `any` is one of the others, picked at random.
  any,
  mixed,
  uniform,
  // These suit values.
  min,
  max,
  small,
  large,
  equal,
  few,
  sparse,
  extremes,
  powers,
  sorted,
  reversed,
  alternating,
  palindrome,
  // These suit trees and graphs.
  path,
  star,
  caterpillar,
  binary,
  broom,
  shallow,
  deep,
  // The rest are worst cases, which only a recipe asks for. These suit graphs.
  grid,
  anti_spfa,
  anti_dijkstra,
  // These worst cases suit values.
  periodic,
  fibonacci,
  thue_morse,
  anti_quicksort,
  anti_quicksort_middle,
  anti_quicksort_median,
  anti_unordered_map,
  anti_python_dict,
};

constexpr bool suits_values(Shape shape) { return shape < Shape::path || shape >= Shape::periodic; }
constexpr bool suits_edges(Shape shape) { return shape <= Shape::uniform || !suits_values(shape); }
constexpr bool is_worst_case(Shape shape) { return shape >= Shape::grid; }

/// In the order of Shape.
std::vector<std::string> shape_names();
std::string name_of(Shape shape);
std::optional<Shape> shape_named(std::string_view name);

/// Remembers the latest values of all fields, so that later values can equal them or lie next to
/// them.
class RecentValues {
 public:
  void add(Int value) { values_[count_++ % values_.size()] = value; }
  std::optional<Int> pick(Random& random) const;
  /// A seed that is the same for every field of an input, so that their worst cases fit together: a
  /// pattern has the period of its text, and queries have the keys of their array.
  std::uint64_t common_seed(Random& random);

 private:
  std::optional<std::uint64_t> common_seed_;
  std::array<Int, 16> values_{};
  std::size_t count_ = 0;
};

/// Draws the values of one field in one shape: an array's elements, or a number in each round.
class ValueStream {
 public:
  ValueStream(Shape shape, Random& random, RecentValues& recent);

  Shape shape() const { return shape_; }
  /// The value at `place` of `count`.
  Int next(Range range, std::size_t place, std::size_t count);
  /// Makes next() repeat no value of a worst case.
  void keep_distinct() { is_distinct_ = true; }
  /// All the values of a worst-case shape.
  std::vector<Int> worst_case(Range range, std::size_t count, bool is_distinct);

 private:
  Int next_of_worst_case(Range range, std::size_t place, std::size_t count);
  Int draw(Range range, std::size_t place, std::size_t count);
  Int mixed(Range range);
  Int of_any_length(Range range);
  Int near_power(Range range);
  Int favourite(Range range, std::size_t which);

  Shape shape_;
  Random* random_;
  RecentValues* recent_;
  /// How far `small` and `large` values reach from their end of the range. It also decides how many
  /// different values `few` has.
  std::size_t spread_;
  std::vector<Int> kept_;
  bool is_distinct_ = false;
  /// A worst case remembers the place that was last asked for, and which of the kept values that
  /// place got.
  std::size_t place_ = 0;
  std::size_t turn_ = 0;
};

/// The values of an array, a string or a grid. They add up to at most `max_sum` where they can.
std::vector<Int> draw_sequence(const Node& field, const Extent& extent, std::optional<Int> max_sum,
                               ValueStream& values, Random& random);

/// The values of a tree or a graph, in the order of the text. Vertices and edges are shuffled
/// unless `is_tidy` is set.
std::vector<Int> draw_edges(const Node& field, const Extent& extent, Shape shape, bool is_tidy,
                            ValueStream& weights, Random& random);

}  // namespace judge::gen
