#pragma once

#include <functional>
#include <string>
#include <vector>

#include "generators/draft/drafter.hpp"

namespace judge::authoring {

/// What a referee made of some inputs. One that it did not get to is evidence of nothing.
struct Tally {
  std::size_t tried = 0;
  std::size_t refused = 0;
};

/// What can tell that an input is not valid.
struct Referee {
  /// Empty if the package has no program to ask.
  std::function<Tally(const std::vector<std::string>&)> try_inputs;
  /// Whether an input that it lets through is valid. A reference that does not crash proves
  /// nothing, so it can confirm a rule but not lift one.
  bool is_validator = false;
};

struct ChosenDraft {
  gen::drafting::Draft draft;
  /// How many bounds reach beyond the tests.
  std::size_t rounded_bounds = 0;
};

/// The draft whose inputs the referee refuses least, with the doubts that the referee settles.
ChosenDraft choose_draft(gen::drafting::Drafter& drafter, const Referee& referee);

}  // namespace judge::authoring
