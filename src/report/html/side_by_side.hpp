#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::report {

struct ShownLine {
  struct Span {
    std::string text;
    bool differs = false;
  };

  std::vector<Span> spans;
  /// It stands for lines that were left out.
  bool is_gap = false;
};

struct LinePair {
  /// The number of the line in the expected output, from 1. It is 0 for a gap.
  std::size_t number = 0;
  std::optional<ShownLine> expected;
  std::optional<ShownLine> actual;
  bool differs = false;
};

/// Pairs the lines of two excerpts by their place, as a comparison of outputs does, and marks the
/// words that differ.
std::vector<LinePair> side_by_side(std::string_view expected, std::string_view actual);

}  // namespace judge::report
