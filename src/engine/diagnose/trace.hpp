#pragma once

/// Reads what an instrument printed. The program could have printed any of it, so a place counts
/// only if it is a line of a file that was handed in.

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/submission/sources.hpp"

namespace judge::engine {

struct Place {
  /// One of the sources' files.
  const File* file = nullptr;
  std::size_t line = 0;

  auto operator<=>(const Place&) const = default;
  std::string_view text() const;
};

/// A stack of calls, and the words before it.
struct Trace {
  /// Its lines are joined, with single spaces between words. Only the end of a long one is kept.
  std::string heading;
  /// Those of its calls that are in the student's own files, innermost first.
  std::vector<Place> places;
};

/// Splits a report into its stacks. Words after the last stack become a trace without places. The
/// places point into `sources`.
std::vector<Trace> read_traces(std::string_view report, const Sources& sources);

/// Drops the leaks of less than a megabyte, which cannot be why memory ran out.
std::vector<Trace> without_small_leaks(std::vector<Trace> traces);

/// The call that a stack repeats most, if it does so often enough to be a recursion. Otherwise the
/// place has no file.
Place recursive_call(const std::vector<Place>& places);

}  // namespace judge::engine
