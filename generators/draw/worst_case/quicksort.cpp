// Makes one array on which many quicksorts are quadratic, though they differ in how they pick the
// pivot and in how they move the rest.
//
// As in McIlroy's "A Killer Adversary for Quicksort", an item has no value until a sort takes it as
// a pivot. It then gets the lowest value that is left, so the partition splits off next to nothing.
// Here the sorts take turns on the same items, and in its turn each splits off only the items that
// have got values since its last one. An item without a value is greater than every pivot, and a
// partition leaves nearly all such items where they are. So a partition can be simulated in a few
// steps, by looking only at the items that have values.

#include <limits>
#include <memory>
#include <numeric>
#include <utility>

#include "base/strings.hpp"
#include "generators/draw/worst_case/sequences.hpp"

namespace judge::gen {
namespace {

/// An item is known by its place in the array that is being made.
using Item = std::int32_t;

enum class Pivot { first, last, middle, upper_middle, median, upper_median, ordered_median };

enum class Partition {
  /// Lomuto's, with the pivot swapped to the end, or to the start.
  lomuto,
  lomuto_from_start,
  /// Hoare's two scans towards each other, which treat the pivot as any other item.
  hoare,
  /// The two scans with the pivot set aside at the start. Moving items into a hole does the same.
  hoare_after_pivot,
  /// The two scans with the pivot set aside before the last item, as after ordering three.
  hoare_before_pivot,
};

/// An array in which each entry starts as its index plus a constant. A sort touches only a few
/// stretches of a long one, so the others take no memory.
class LazyArray {
 public:
  LazyArray(Item size, Item shift) : pages_(size / page_size + 1), shift_(shift) {}

  Item& operator[](Item index) {
    std::vector<Item>& page = pages_[index / page_size];
    if (page.empty()) {
      page.resize(page_size);
      std::iota(page.begin(), page.end(), index - index % page_size + shift_);
    }
    return page[index % page_size];
  }

 private:
  static constexpr Item page_size = 1024;

  std::vector<std::vector<Item>> pages_;
  Item shift_;
};

class Ranks {
 public:
  explicit Ranks(Item count) : ranks_(count, open) {}

  bool is_fixed(Item item) const { return ranks_[item] != open; }
  Item operator[](Item item) const { return ranks_[item]; }
  /// In the order of their ranks.
  const std::vector<Item>& fixed() const { return fixed_; }

  Item fix(Item item) {
    if (is_fixed(item)) return item;
    ranks_[item] = static_cast<Item>(fixed_.size());
    fixed_.push_back(item);
    return item;
  }

  /// Gives ranks to as few of the three items as are needed to tell their median, and returns the
  /// three in order.
  std::array<Item, 3> order(std::array<Item, 3> items) {
    for (const Item item : items) {
      if (std::ranges::count_if(items, [&](Item each) { return is_fixed(each); }) < 2) fix(item);
    }
    std::ranges::sort(items, {}, [&](Item item) { return ranks_[item]; });
    return items;
  }

 private:
  static constexpr Item open = std::numeric_limits<Item>::max();

  std::vector<Item> ranks_;
  std::vector<Item> fixed_;
};

/// A quicksort at work on its largest part, which holds all the items that have no value.
class PlayedSort {
 public:
  PlayedSort(Ranks& ranks, Pivot pivot) : ranks_(ranks), pivot_(pivot) {}
  PlayedSort(const PlayedSort&) = delete;
  virtual ~PlayedSort() = default;

  virtual void partition() = 0;

 protected:
  /// The three places whose median is the pivot. If the pivot is no median, they are all the same.
  std::array<Item, 3> candidates(Item low, Item high) const {
    const bool is_upper = pivot_ == Pivot::upper_middle || pivot_ == Pivot::upper_median;
    const Item middle = (low + high + (is_upper ? 1 : 0)) / 2;
    if (pivot_ >= Pivot::median) return {low, middle, high};
    const Item place = pivot_ == Pivot::first ? low : pivot_ == Pivot::last ? high : middle;
    return {place, place, place};
  }

  /// Takes the items that are not above the pivot, of those that no earlier call has taken.
  std::vector<Item> take_up_to(Item pivot) {
    const std::vector<Item>& fixed = ranks_.fixed();
    const Item first = std::exchange(taken_, ranks_[pivot] + 1);
    return {fixed.begin() + first, fixed.begin() + taken_};
  }

  Ranks& ranks_;
  Pivot pivot_;
  Item taken_ = 0;
};

class SortInPlace : public PlayedSort {
 public:
  SortInPlace(Ranks& ranks, Item count, Pivot pivot, Partition partition)
      : PlayedSort(ranks, pivot),
        partition_(partition),
        items_(count, 0),
        places_(count, 0),
        high_(count - 1) {}

  void partition() override {
    const std::array<Item, 3> places = candidates(low_, high_);
    const std::array<Item, 3> ordered =
        ranks_.order({items_[places[0]], items_[places[1]], items_[places[2]]});
    if (pivot_ == Pivot::ordered_median) {
      for (size_t i = 0; i < 3; ++i) swap(places[i], places_[ordered[i]]);
    }
    const Item pivot = ordered[1];
    lower_ = take_up_to(pivot);
    low_ = split(pivot);
    // Hoare's scans may leave the pivot among the greater items, to be split off next time.
    if (places_[pivot] >= low_) --taken_;
  }

 private:
  /// Returns where the part of the greater items starts.
  Item split(Item pivot) {
    switch (partition_) {
      case Partition::lomuto:
        swap(places_[pivot], high_);
        return gather();
      case Partition::lomuto_from_start:
        swap(places_[pivot], low_);
        return gather();
      case Partition::hoare_after_pivot:
        swap(places_[pivot], low_);
        return scan(low_ + 1, high_, pivot);
      case Partition::hoare_before_pivot: {
        swap(places_[pivot], high_ - 1);
        const Item place = scan(low_ + 1, high_ - 2, pivot);
        swap(place, high_ - 1);
        return place + 1;
      }
      default:
        return scan(low_, high_, pivot);
    }
  }

  void swap(Item left, Item right) {
    std::swap(items_[left], items_[right]);
    places_[items_[left]] = left;
    places_[items_[right]] = right;
  }

  Item gather() {
    std::ranges::sort(lower_, {}, [&](Item item) { return places_[item]; });
    Item to = low_;
    for (const Item item : lower_) swap(to++, places_[item]);
    return to;
  }

  Item scan(Item left, Item right, Item pivot) {
    std::vector<Item> stops = transformed(lower_, [&](Item item) { return places_[item]; });
    std::ranges::sort(stops, std::greater{});
    for (const Item stop : stops) {
      if (stop > right) continue;
      while (ranks_[items_[left]] < ranks_[pivot]) ++left;
      if (left > stop) break;
      swap(left++, stop);
    }
    return left;
  }

  Partition partition_;
  LazyArray items_;
  LazyArray places_;
  Item low_ = 0;
  Item high_;
  /// The items of the part that are not above the pivot.
  std::vector<Item> lower_;
};

/// Makes new lists of the smaller and the greater items, as is usual in Python.
class SortByCopying : public PlayedSort {
 public:
  SortByCopying(Ranks& ranks, Item count, Pivot pivot)
      : PlayedSort(ranks, pivot),
        next_(count + 1, 1),
        previous_(count + 1, -1),
        end_(count),
        size_(count) {
    next_[end_] = 0;
    previous_[0] = end_;
  }

  void partition() override {
    const std::array<Item, 3> places = candidates(0, size_ - 1);
    const Item pivot = ranks_.order({at(places[0]), at(places[1]), at(places[2])})[1];
    for (const Item item : take_up_to(pivot)) {
      if (item < cursor_) --cursor_place_;
      if (item == cursor_) cursor_ = next_[item];
      next_[previous_[item]] = next_[item];
      previous_[next_[item]] = previous_[item];
      --size_;
    }
  }

 private:
  Item at(Item place) {
    if (place == 0) return next_[end_];
    if (place == size_ - 1) return previous_[end_];
    for (; cursor_place_ < place; ++cursor_place_) cursor_ = next_[cursor_];
    for (; cursor_place_ > place; --cursor_place_) cursor_ = previous_[cursor_];
    return cursor_;
  }

  /// The part is a ring through `end_`, with a cursor that stays near its middle.
  LazyArray next_;
  LazyArray previous_;
  Item end_;
  Item size_;
  Item cursor_ = 0;
  Item cursor_place_ = 0;
};

std::vector<Pivot> pivots_of(Shape shape) {
  using enum Pivot;
  if (shape == Shape::anti_quicksort_middle) return {middle, upper_middle};
  if (shape == Shape::anti_quicksort_median) return {median, upper_median, ordered_median};
  return {first, last, middle, upper_middle, median, upper_median, ordered_median};
}

/// Plays the sorts until about that many items are fixed.
Ranks play_sorts(Shape shape, Item count, size_t most_fixed) {
  Ranks ranks(count);
  std::vector<std::unique_ptr<PlayedSort>> sorts;
  for (const Pivot pivot : pivots_of(shape)) {
    using enum Partition;
    const auto add = [&](Partition partition) {
      sorts.push_back(std::make_unique<SortInPlace>(ranks, count, pivot, partition));
    };
    if (pivot == Pivot::ordered_median) {
      add(hoare_before_pivot);
    } else {
      sorts.push_back(std::make_unique<SortByCopying>(ranks, count, pivot));
    }
    // Sorts that work in place round the middle down, as a rule.
    if (pivot == Pivot::upper_middle || pivot == Pivot::upper_median) continue;
    for (const Partition partition : {lomuto, lomuto_from_start, hoare, hoare_after_pivot})
      add(partition);
  }
  for (size_t turn = 0; ranks.fixed().size() + 2 < most_fixed; ++turn) {
    sorts[turn % sorts.size()]->partition();
  }
  return ranks;
}

}  // namespace

std::vector<Int> against_quicksort(Shape shape, const Room& room, Random& random) {
  const auto count = static_cast<Item>(room.count);
  const auto levels = static_cast<size_t>(std::min<Int>(room.range.size(), count));
  // Every few items that are fixed cost a sort a pass over the array, so a long one needs fewer.
  const size_t enough = 100'000'000'000 / room.count;
  const Ranks ranks = play_sorts(shape, count, std::min({levels, room.count * 7 / 8, enough}));

  // The items that are still open share the higher levels, in any order.
  const size_t fixed = ranks.fixed().size();
  std::vector<size_t> higher(room.count - fixed);
  for (size_t i = 0; i < higher.size(); ++i) higher[i] = fixed + i % (levels - fixed);
  random.shuffle(higher);

  const Int step = room.range.size() / levels;
  std::vector<Int> values;
  values.reserve(room.count);
  size_t next = 0;
  for (Item item = 0; item < count; ++item) {
    const Int level = ranks.is_fixed(item) ? static_cast<size_t>(ranks[item]) : higher[next++];
    values.push_back(room.range.low + level * step + random.in({0, step - 1}));
  }
  return values;
}

}  // namespace judge::gen
