#pragma once

#include <vector>

#include "generators/draft/layout/layout.hpp"

namespace judge::gen::drafting {

struct FoundLayout {
  Layout layout;
  /// How much it takes to describe the tests in this way. The simplest account is the likeliest.
  int cost = 0;
};

/// Layouts that fit all of the tests, the likeliest first. The last is always `any_lines`.
std::vector<FoundLayout> find_layouts(const std::vector<Lines>& tests);

/// Lines of text up to the end of the input, which fits every test.
Layout any_lines();

}  // namespace judge::gen::drafting
