// The passes that change values and leave the structure alone.

#include <bit>
#include <map>

#include "generators/shrink/search.hpp"

namespace judge::gen {
namespace {

struct Place {
  size_t span = 0;
  size_t index = 0;
  size_t node = 0;
};

/// Null if an adopted edit has taken the place away.
template <typename Spans>
auto* value_in(Spans& choices, Place place) {
  const bool exists = place.span < choices.size() && choices[place.span].node == place.node &&
                      place.index < choices[place.span].values.size();
  return exists ? &choices[place.span].values[place.index] : nullptr;
}

/// A value of the best input, as it is now.
struct Current {
  Int value = 0;
  Range range;

  Current(const Search& search, Place place) {
    if (const Int* found = value_in(search.best(), place)) {
      value = *found;
      range = range_at(search.node_at(place.span), search.best()[place.span], place.index);
    }
  }
  Int distance() const { return magnitude(value - range.simplest()); }
  /// The step towards the simplest value.
  Int downhill() const { return value < range.simplest() ? 1 : -1; }
};

enum class Which { all, contents };

/// Lists the places of the best input. The contents are all values except sizes, vertices and the
/// shapes of a one_of.
std::vector<Place> places_in(const Search& search, Which which) {
  std::vector<Place> places;
  for (size_t span = 0; span < search.best().size(); ++span) {
    const Node& node = search.node_at(span);
    const bool is_structure =
        node.kind == Kind::one_of || (node.kind == Kind::scalar && node.is_size);
    for (size_t index = 0; index < search.best()[span].values.size(); ++index) {
      if (which == Which::all || (!is_structure && !is_vertex(node, index))) {
        places.push_back({span, index, node.id});
      }
    }
  }
  return places;
}

bool set_values(Choices& choices, const std::vector<Place>& places, const auto& value_for) {
  for (size_t i = 0; i < places.size(); ++i) {
    Int* value = value_in(choices, places[i]);
    if (value == nullptr) return false;
    *value = value_for(i);
  }
  return true;
}

/// Tries each value at all of the places at once, and returns the index of the one that was
/// adopted.
std::optional<size_t> try_values(Search& search, const std::vector<Place>& places,
                                 const std::vector<Int>& values) {
  return search.adopt_first(values.size(), [&](size_t edit, Choices& choices) {
    return set_values(choices, places, [&](size_t /*i*/) { return values[edit]; });
  });
}

/// The next number to try in a bisection. While the two are far apart, it takes the middle of their
/// bit lengths, since small values are the likely ones.
Int between(Int low, Int high) {
  const int gap = bit_length(high) - bit_length(low);
  return gap > 2 ? Int{1} << (bit_length(low) + gap / 2) : low + (high - low) / 2;
}

/// Moves the value at each place by its step. All take the same number of steps: as many as leave
/// the input failing, and at most `most`.
void slide(Search& search, const std::vector<Place>& places, const std::vector<Int>& steps,
           Int most) {
  std::vector<Int> goals;
  for (size_t i = 0; i < places.size(); ++i) {
    goals.push_back(Current(search, places[i]).value + steps[i] * most);
  }
  // Both count the steps that remain to the goal. The input is known to fail at `at`, and to pass
  // at `gone`.
  Int gone = -1;
  Int at = most;
  const auto adopt = [&](std::vector<Int> stops) {
    std::erase_if(stops, [&](Int stop) { return stop <= gone || stop >= at; });
    const std::optional<size_t> adopted =
        search.adopt_first(stops.size(), [&](size_t edit, Choices& choices) {
          return set_values(choices, places,
                            [&](size_t i) { return goals[i] - steps[i] * stops[edit]; });
        });
    if (adopted) at = stops[*adopted];
    return adopted;
  };
  // A value that will not move even a little is not worth a search.
  if (!adopt({0, 1, most / 2, most - 1, most - 2})) return;
  while (at - gone > 1) {
    std::vector<Int> stops;
    for (Int low = gone; at - low > 1;) stops.push_back(low = low < 0 ? 0 : between(low, at));
    const std::optional<size_t> adopted = adopt(stops);
    if (!adopted) return;
    if (*adopted > 0) gone = stops[*adopted - 1];
  }
}

/// Moves the values together, in the direction that simplifies the first, so that their differences
/// stay the same.
void lower_together(Search& search, const std::vector<Place>& places) {
  const Current first(search, places.front());
  Int most = first.distance();
  for (const Place place : places) {
    // The widest range is used, since the present one may move with the other values.
    const Node& node = search.model().nodes[place.node];
    if (!node.has_values() || is_vertex(node, place.index)) continue;
    const Range widest = search.model().widest(node.values);
    const Int value = Current(search, place).value;
    most = std::min(most, first.downhill() < 0 ? value - widest.low : widest.high - value);
  }
  if (most > 0) slide(search, places, std::vector(places.size(), first.downhill()), most);
}

/// Simplifies one value and gives the difference to the other, so that their sum stays the same.
void move_amount(Search& search, Place from, Place to) {
  const Current giver(search, from);
  const Current taker(search, to);
  const Int room =
      giver.downhill() < 0 ? taker.range.high - taker.value : taker.value - taker.range.low;
  const Int most = std::min(giver.distance(), room);
  if (most > 0) slide(search, {from, to}, {giver.downhill(), -giver.downhill()}, most);
}

void simplify_field(Search& search, const std::vector<Place>& places) {
  std::vector<Current> now;
  std::vector<Int> sorted;
  sorted.reserve(places.size());
  for (const Place place : places) sorted.push_back(now.emplace_back(search, place).value);
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  const std::vector<std::function<Int(const Current&)>> ways{
      [](const Current& each) { return each.range.simplest(); },
      // The least values in the same order.
      [&](const Current& each) {
        return now.front().range.simplest() +
               (std::ranges::lower_bound(sorted, each.value) - sorted.begin());
      },
      [](const Current& each) { return -each.value; },
      [](const Current& each) { return each.value / 2; },
  };
  search.adopt_first(ways.size(), [&](size_t edit, Choices& choices) {
    return set_values(choices, places, [&](size_t i) { return ways[edit](now[i]); });
  });
}

std::map<size_t, std::vector<Place>> places_by_field(const Search& search) {
  std::map<size_t, std::vector<Place>> fields;
  for (const Place place : places_in(search, Which::contents)) fields[place.node].push_back(place);
  return fields;
}

}  // namespace

void simplify_fields(Search& search) {
  for (const auto& [node, places] : places_by_field(search)) {
    if (places.size() > 1) simplify_field(search, places);
  }
}

void zero_runs(Search& search, Effort effort) {
  constexpr size_t quick_runs = 8;
  std::vector<Place> places = places_in(search, Which::contents);
  const auto drop_simplest = [&] {
    std::erase_if(places, [&](Place place) { return Current(search, place).distance() == 0; });
  };
  drop_simplest();
  for (size_t count = std::bit_ceil(places.size()); count > 1; count /= 2) {
    const size_t runs = (places.size() + count - 1) / count;
    if (effort == Effort::quick && runs > quick_runs) return;
    search.adopt_each(runs, [&](size_t run, Choices& choices) {
      for (size_t i = run * count; i < std::min(places.size(), (run + 1) * count); ++i) {
        Int* value = value_in(choices, places[i]);
        if (value != nullptr) *value = 0;
      }
      return true;
    });
    drop_simplest();
  }
}

void lower_values(Search& search) {
  for (const Place place : places_in(search, Which::all)) {
    if (search.is_spent()) return;
    if (const Current now(search, place); now.value < 0 && now.range.contains(-now.value)) {
      try_values(search, {place}, {0, -now.value});
    }
    lower_together(search, {place});
    // Try negative values that are simpler than this one.
    if (const Current now(search, place); now.value > 1 && now.range.low < 0) {
      try_values(search, {place}, {-1, 1 - now.value});
    }
  }
}

void lower_equal_values(Search& search) {
  std::map<Int, std::vector<Place>> groups;
  for (const Place place : places_in(search, Which::contents)) {
    groups[Current(search, place).value].push_back(place);
  }
  for (const auto& [value, places] : groups) {
    if (places.size() < 2 || search.is_spent()) continue;
    if (value < 0) try_values(search, places, {0, -value});
    lower_together(search, places);
  }
  for (const auto& [node, places] : places_by_field(search)) {
    if (places.size() > 1) lower_together(search, places);
  }
}

void adjust_pairs(Search& search) {
  constexpr size_t window = 8;
  const std::vector<Place> places = places_in(search, Which::all);
  const std::vector<Node>& nodes = search.model().nodes;
  for (size_t i = 0; i < places.size() && !search.is_spent(); ++i) {
    for (size_t j = i + 1; j < std::min(places.size(), i + 1 + window); ++j) {
      const Current first(search, places[i]);
      if (first.distance() == 0) break;
      const Node& left = nodes[places[i].node];
      const Node& right = nodes[places[j].node];
      if (left.id != right.id &&
          (left.notation != Notation::number || right.notation != Notation::number)) {
        continue;
      }
      const std::vector<Int> swapped{Current(search, places[j]).value, first.value};
      search.adopt_first(1, [&](size_t /*edit*/, Choices& choices) {
        return set_values(choices, {places[i], places[j]}, [&](size_t k) { return swapped[k]; });
      });
      lower_together(search, {places[i], places[j]});
      move_amount(search, places[i], places[j]);
    }
  }
}

void try_edge_values(Search& search) {
  constexpr Int near = 16;
  for (const Place place : places_in(search, Which::all)) {
    const Current now(search, place);
    const Int rank = now.range.rank(now.value);
    if (rank == 0) continue;
    std::vector<Int> values;
    for (Int low = 0; low < std::min(rank, near); ++low) values.push_back(now.range.at_rank(low));
    for (const Int value : edge_values(now.range)) {
      if (now.range.rank(value) < rank) values.push_back(value);
    }
    // The cheaper passes may now do the rest.
    if (try_values(search, {place}, values) || search.is_spent()) return;

    // The failure may come back at regular steps, as it does with a remainder.
    values.clear();
    for (Int step = 1; step <= std::min(near, now.distance()); ++step) {
      values.push_back(now.value + step * now.downhill());
    }
    if (const std::optional<size_t> adopted = try_values(search, {place}, values)) {
      const Int stride = *adopted + 1;
      return slide(search, {place}, {stride * now.downhill()}, now.distance() / stride - 1);
    }
  }
}

}  // namespace judge::gen
