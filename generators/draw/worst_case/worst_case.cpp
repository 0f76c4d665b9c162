#include "generators/draw/worst_case/worst_case.hpp"

#include <bit>

#include "base/strings.hpp"
#include "generators/draw/worst_case/sequences.hpp"

namespace judge::gen {
namespace {

bool is_word_shape(Shape shape) { return shape >= Shape::periodic && shape <= Shape::thue_morse; }

Complaint graph_misfit(Shape shape, const Node& field, const Model& model) {
  if (field.kind != Kind::graph) return "is not a graph";
  if (shape == Shape::grid) return {};
  if (!field.graph.is_weighted) return "has no weights";
  if (model.widest(field.values).size() == 1) return "has only one possible weight";
  return {};
}

Complaint sequence_misfit(Shape shape, const Node& field, const Model& model) {
  const bool is_in_rounds = field.kind == Kind::scalar && field.repeat;
  if (field.kind != Kind::array && field.kind != Kind::string && !is_in_rounds) {
    return "is not an array, a string or a value in a repeat";
  }
  if (is_in_rounds && field.is_size) return "is a size";
  if (field.is_balanced) return "must be balanced";
  if (model.widest(field.values).size() == 1) return "has only one possible value";
  const bool is_hashed = shape == Shape::anti_unordered_map || shape == Shape::anti_python_dict;
  if (!is_word_shape(shape) && field.notation != Notation::number) return "does not hold numbers";
  if (is_hashed && field.decimals > 0) return "does not hold integers";
  if (is_hashed && field.is_permutation) return "is a permutation, whose values never collide";
  if (field.order != Order::any) return "must be sorted, and the shape needs an order of its own";
  if (must_differ(field, model) && (is_word_shape(shape) || shape == Shape::anti_python_dict)) {
    return "must be distinct, and the shape repeats values";
  }
  return {};
}

std::vector<Int> draw_word(Shape shape, const Room& room, Random& random) {
  const Range range = room.range;
  const size_t period = 2 + random.below(longest_period - 1);
  // The first two letters differ, or the word might have only one.
  std::vector<Int> letters{random.in({range.low, range.high - 1})};
  letters.push_back(random.in({letters[0] + 1, range.high}));
  while (letters.size() < period) letters.push_back(random.in(range));
  return transformed(word_of(shape, room.count, period),
                     [&](size_t letter) { return range.clamp(letters[letter]); });
}

}  // namespace

Complaint misfit(Shape shape, const Node& field, const Model& model) {
  if (!is_worst_case(shape)) return {};
  return suits_edges(shape) ? graph_misfit(shape, field, model)
                            : sequence_misfit(shape, field, model);
}

bool must_differ(const Node& field, const Model& model) {
  if (field.kind != Kind::scalar) return field.is_distinct;
  if (!field.repeat || !model.nodes[*field.repeat].is_distinct) return false;
  const std::vector<size_t>& compared = model.nodes[*field.repeat].distinct_fields;
  if (!compared.empty()) return compared == std::vector{field.id};
  return std::ranges::none_of(model.nodes, [&](const Node& other) {
    return other.is_field() && other.id != field.id && model.is_inside(other.id, *field.repeat);
  });
}

bool has_worst_case(const Style& style) {
  return std::ranges::any_of(style.shapes, is_worst_case, &Shaping::shape);
}

std::optional<Int> rounds_of_full_size(const Node& field, const Model& model) {
  std::optional<Int> rounds;
  for (const Cap& cap : model.caps) {
    const bool is_its_cap =
        cap.repeat == field.id || contains(model.nodes[cap.repeat].length.high.fields(), field.id);
    if (!is_its_cap || !model.nodes[cap.field].is_size) continue;
    const Int largest = std::max<Int>(model.widest(Bounds::exactly(cap.term)).high, 1);
    const Int fitting = std::max<Int>(model.widest(Bounds::exactly(cap.limit)).low / largest, 1);
    rounds = std::min(rounds.value_or(fitting), fitting);
  }
  return rounds;
}

std::vector<size_t> word_of(Shape shape, size_t length, size_t period) {
  std::vector<size_t> word;
  if (shape == Shape::fibonacci) {
    // The word stays the same if each 0 is replaced by 0 1 and each 1 by 0, so it can be built from
    // its own start.
    word = {0, 1};
    for (size_t place = 1; word.size() < length; ++place) {
      word.push_back(0);
      if (word[place] == 0) word.push_back(1);
    }
    word.resize(length);
  }
  for (size_t place = word.size(); place < length; ++place) {
    word.push_back(shape == Shape::periodic ? place % period
                                            : static_cast<size_t>(std::popcount(place) % 2));
  }
  return word;
}

std::vector<Int> worst_case_values(Shape shape, const Room& room, Random& random) {
  if (is_word_shape(shape)) return draw_word(shape, room, random);
  if (shape == Shape::anti_unordered_map) return against_unordered_map(room, random);
  if (shape == Shape::anti_python_dict) return against_python_dict(room, random);
  return against_quicksort(shape, room, random);
}

std::string needs_of(Shape shape) {
  switch (shape) {
    case Shape::grid:
      return "about twice as many edges as vertices";
    case Shape::anti_spfa:
      return "hundreds of vertices, about twice as many edges, and weights that differ widely";
    case Shape::anti_dijkstra:
      return "hundreds of vertices, about twice as many edges, and thousands of positive weights";
    case Shape::periodic:
    case Shape::fibonacci:
      return "a length of at least 10";
    case Shape::thue_morse:
      return "a length of at least 2,048";
    case Shape::anti_unordered_map:
      return "hundreds of values, and a range far wider than their number, such as 1..10^9";
    case Shape::anti_python_dict:
      return "thousands of values that may repeat, and a range as wide as their number";
    default:
      return "thousands of values, and a range about as wide as their number";
  }
}

}  // namespace judge::gen
