#pragma once

#include <optional>

#include "generators/schema/integer.hpp"

namespace judge::gen {

/// How far nearest_that_holds looks to each side.
constexpr Int search_reach = 1024;

/// If `holds` is true at only one end of the range, this bisects for the part from that end to
/// where it turns false. If both ends agree, even in being false, it returns the whole range.
template <typename Holds>
Range side_that_holds(Range range, const Holds& holds) {
  const bool at_low = holds(range.low);
  if (at_low == holds(range.high)) return range;
  Int good = at_low ? range.low : range.high;
  Int bad = at_low ? range.high : range.low;
  while (magnitude(bad - good) > 1) {
    const Int middle = good + (bad - good) / 2;
    (holds(middle) ? good : bad) = middle;
  }
  return at_low ? Range{range.low, good} : Range{good, range.high};
}

/// A value in the range, at or close to `wanted`, for which `holds` is true.
template <typename Holds>
std::optional<Int> nearest_that_holds(Range range, Int wanted, const Holds& holds) {
  wanted = range.clamp(wanted);
  const Int away_from_zero = wanted < 0 ? -1 : 1;
  for (Int distance = 0; distance <= std::min(search_reach, range.size()); ++distance) {
    for (const Int step : {distance * away_from_zero, -distance * away_from_zero}) {
      if (range.contains(wanted + step) && holds(wanted + step)) return wanted + step;
      if (distance == 0) break;
    }
  }
  return {};
}

}  // namespace judge::gen
