#include "generators/draw/shapes.hpp"

#include <numeric>

#include "base/strings.hpp"
#include "generators/draw/worst_case/worst_case.hpp"

namespace judge::gen {
namespace {

Shape any_value_shape(Random& random) {
  using enum Shape;
  if (random.one_in(3)) return mixed;
  return random.pick(std::array{uniform, uniform, uniform, small, small, small, few, few, large,
                                large, equal, sparse, extremes, powers, sorted, reversed,
                                alternating, palindrome});
}

std::vector<Int> draw_distinct(Range range, size_t count, ValueStream& values, Random& random) {
  const Int size = count;
  const Shape shape = values.shape();
  if (shape == Shape::min) range.high = range.low + size - 1;
  if (shape == Shape::max) range.low = range.high - size + 1;
  std::vector<Int> drawn;
  if (range.size() <= 2 * size) {
    drawn.resize(static_cast<size_t>(range.size()));
    std::iota(drawn.begin(), drawn.end(), range.low);
    if (shape != Shape::min && shape != Shape::max) random.shuffle(drawn);
    drawn.resize(count);
    return drawn;
  }
  IntSet taken;
  taken.reset(count);
  drawn.reserve(count);
  for (size_t place = 0; place < count; ++place) {
    Int value = values.next(range, place, count);
    // In place of a repeat, try the neighbour of the last value, which is as near to equal as
    // distinct values can be.
    if (taken.contains(value)) value = range.clamp(drawn.back() + 1);
    while (!taken.insert(value)) value = random.in(range);
    drawn.push_back(value);
  }
  return drawn;
}

std::vector<Int> draw_in(Range range, const Node& field, size_t count, ValueStream& values,
                         Random& random) {
  if (is_worst_case(values.shape())) return values.worst_case(range, count, field.is_distinct);
  if (field.is_distinct) return draw_distinct(range, count, values, random);
  std::vector<Int> drawn;
  drawn.reserve(count);
  for (size_t place = 0; place < count; ++place) {
    const bool is_mirrored = values.shape() == Shape::palindrome && 2 * place >= count;
    drawn.push_back(is_mirrored ? drawn[count - 1 - place] : values.next(range, place, count));
  }
  return drawn;
}

}  // namespace

std::vector<std::string> shape_names() {
  return split_words(
      "any mixed uniform min max small large equal few sparse extremes powers sorted reversed "
      "alternating palindrome path star caterpillar binary broom shallow deep grid anti-spfa "
      "anti-dijkstra periodic fibonacci thue-morse anti-quicksort anti-quicksort-middle "
      "anti-quicksort-median anti-unordered-map anti-python-dict");
}

std::string name_of(Shape shape) { return shape_names()[static_cast<size_t>(shape)]; }

std::optional<Shape> shape_named(std::string_view name) {
  if (name == "random") return Shape::uniform;
  if (name == "ascending" || name == "increasing") return Shape::sorted;
  if (name == "descending" || name == "decreasing") return Shape::reversed;
  if (name == "all-equal" || name == "all_equal") return Shape::equal;
  if (name == "chain" || name == "line") return Shape::path;
  const std::vector<std::string> names = shape_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return {};
  return static_cast<Shape>(found - names.begin());
}

std::optional<Int> RecentValues::pick(Random& random) const {
  if (count_ == 0) return {};
  return values_[random.below(std::min(count_, values_.size()))];
}

std::uint64_t RecentValues::common_seed(Random& random) {
  if (!common_seed_) common_seed_ = random.bits();
  return *common_seed_;
}

ValueStream::ValueStream(Shape shape, Random& random, RecentValues& recent)
    : shape_(shape == Shape::any ? any_value_shape(random) : shape),
      random_(&random),
      recent_(&recent),
      spread_(1 + static_cast<size_t>(random.of_any_length(15))) {}

Int ValueStream::next(Range range, size_t place, size_t count) {
  const Int value = range.clamp(draw(range, place, count));
  recent_->add(value);
  return value;
}

std::vector<Int> ValueStream::worst_case(Range range, size_t count, bool is_distinct) {
  Random random(recent_->common_seed(*random_));
  return worst_case_values(shape_, {range, count, is_distinct}, random);
}

/// In a one_of, a field occurs in only some of the rounds. It must still give the shape's values
/// without skipping any, so they are counted by turn and not by round.
Int ValueStream::next_of_worst_case(Range range, size_t place, size_t count) {
  if (kept_.size() != count || place < place_) {
    kept_ = worst_case(range, count, is_distinct_ && range.size() >= count);
    turn_ = 0;
  } else if (place > place_) {
    ++turn_;
  }
  place_ = place;
  return kept_[turn_];
}

Int ValueStream::draw(Range range, size_t place, size_t count) {
  if (is_worst_case(shape_)) return next_of_worst_case(range, place, count);
  const Int spread = std::min<Int>(spread_, range.size() - 1);
  switch (shape_) {
    case Shape::uniform:
    case Shape::palindrome:
      return random_->in(range);
    case Shape::min:
      return range.low;
    case Shape::max:
      return range.high;
    case Shape::small:
      return range.at_rank(random_->in({0, spread}));
    case Shape::large:
      return range.high - random_->in({0, spread});
    case Shape::equal:
      return favourite(range, 0);
    case Shape::few:
      return favourite(range, random_->below(spread_ % 4 + 2));
    case Shape::sparse:
      return random_->one_in(8) ? random_->in(range) : range.simplest();
    case Shape::extremes:
      return random_->one_in(2) ? range.low : range.high;
    case Shape::powers:
      if (kept_.empty()) kept_ = edge_values(range);
      return kept_[place % kept_.size()];
    case Shape::alternating:
      return place % 2 == 0 ? range.low : range.high;
    case Shape::sorted:
    case Shape::reversed: {
      // One value from each of `count` equal parts of the range.
      const Int part = shape_ == Shape::sorted ? place : count - 1 - place;
      return range.low + (part * range.size() + random_->in({0, range.size() - 1})) / count;
    }
    default:
      return mixed(range);
  }
}

Int ValueStream::favourite(Range range, size_t which) {
  while (kept_.size() <= which) kept_.push_back(mixed(range));
  return kept_[which];
}

Int ValueStream::mixed(Range range) {
  const size_t kind = random_->below(20);
  // A small range has no corners that uniform draws miss, and its balance may matter.
  if (kind < 6 || range.size() <= 4) return random_->in(range);
  if (kind < 11) return of_any_length(range);
  if (kind < 13) return near_power(range);
  if (kind < 14) return range.at_rank(random_->in({0, 4}));
  if (kind < 15) return range.low + random_->of_any_length(3);
  if (kind < 16) return range.high - random_->of_any_length(3);
  const std::optional<Int> earlier = recent_->pick(*random_);
  if (!earlier || !range.contains(*earlier)) return of_any_length(range);
  if (kind < 19) return *earlier;
  return random_->one_in(2) ? *earlier + 1 : *earlier - 1;
}

Int ValueStream::of_any_length(Range range) {
  return range.at_rank(random_->of_any_length(range.size() - 1));
}

Int ValueStream::near_power(Range range) {
  const Int start = of_any_length(range);
  const int base = random_->one_in(4) ? 10 : 2;
  Int power = 1;
  while (power * base <= magnitude(start)) power *= base;
  return (start < 0 ? -power : power) + random_->in({-1, 1});
}

std::vector<Int> draw_sequence(const Node& field, const Extent& extent, std::optional<Int> max_sum,
                               ValueStream& values, Random& random) {
  const size_t count = extent.length * extent.width;
  if (count == 0) return {};
  Range range = extent.values;
  range.high -= field.once;
  std::vector<Int> drawn = draw_in(range, field, count, values, random);
  if (max_sum && std::accumulate(drawn.begin(), drawn.end(), Int{0}) > *max_sum) {
    const Int size = count;
    const Int share = range.low + (*max_sum - range.low * size) / size;
    range.high = range.clamp(std::max(share, range.low + (field.is_distinct ? size - 1 : 0)));
    drawn = draw_in(range, field, count, values, random);
  }

  Order order = field.order;
  if (order == Order::any && values.shape() == Shape::sorted) order = Order::ascending;
  if (order == Order::any && values.shape() == Shape::reversed) order = Order::descending;
  if (order != Order::any) std::ranges::sort(drawn);
  if (order == Order::descending) std::ranges::reverse(drawn);

  std::vector<size_t> places;
  while (places.size() < field.once) {
    const size_t place = random.below(count);
    if (contains(places, place)) continue;
    drawn[place] = extent.values.high - places.size();
    places.push_back(place);
  }
  return drawn;
}

}  // namespace judge::gen
