#pragma once

#include <cstddef>

#include "authoring/draft/referee.hpp"
#include "generators/draft/drafter.hpp"

namespace judge::authoring {

struct ChosenDraft {
  gen::drafting::Draft draft;
  /// How many bounds reach beyond the tests.
  std::size_t rounded_bounds = 0;
};

/// The draft whose inputs the referee refuses least, with the doubts that the referee settles.
ChosenDraft choose_draft(gen::drafting::Drafter& drafter, const Referee& referee);

}  // namespace judge::authoring
