#pragma once

#include <vector>

#include "generators/draft/layout/layout.hpp"

namespace judge::gen::drafting {

struct Move {
  Layout layout;
  int cost = 0;
};

/// The ways to go on from a layout that has read the tests up to these places: one more line, the
/// start of a repeat, or the end of one.
std::vector<Move> moves_after(const Layout& layout, const std::vector<Cursor>& cursors);

}  // namespace judge::gen::drafting
