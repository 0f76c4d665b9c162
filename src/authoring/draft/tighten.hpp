#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "authoring/draft/referee.hpp"
#include "generators/draft/guess/guesser.hpp"

namespace judge::authoring {

/// Finds the rules that keep a draft's inputs from being refused by the validators. It remembers
/// their rulings from one draft to the next.
class Tightener {
 public:
  Tightener(gen::drafting::Drafter& drafter, const Referee& validators)
      : drafter_(drafter), validators_(validators) {}

  /// The decisions with the guesses that they need, and perhaps a doubtful rule more.
  gen::drafting::Decisions tightened(gen::drafting::Decisions decisions);

 private:
  using Guesses = std::vector<gen::drafting::Guess>;

  /// How a fresh sample of a draft's inputs fared.
  struct Sample {
    bool can_be_drawn = false;
    double share_refused = 0;
  };

  std::optional<gen::Schema> schema_with(const Guesses& guesses) const;
  /// Returns how many of them are refused.
  std::size_t ask_about(const std::vector<std::string>& inputs);
  Sample sample(const Guesses& guesses);
  /// Passes rulings on to the guesser.
  void teach(const std::map<std::string, bool>& rulings);
  void state_left_out_rule();
  Guesses guess();
  /// Asks about inputs that break only this guess, since one that is valid refutes it.
  void challenge(const Guesses& guesses, std::size_t place);
  /// The one without which inputs can be drawn again.
  std::size_t culprit_among(const Guesses& guesses) const;

  gen::drafting::Drafter& drafter_;
  const Referee& validators_;
  /// The decisions, with the guesses left out.
  gen::drafting::Decisions decisions_;
  std::optional<gen::drafting::Guesser> guesser_;
  /// Whether each input is valid.
  std::map<std::string, bool> rulings_;
  /// The seeds below this are those of the trials that score drafts, and of the last one.
  std::uint64_t seed_ = 10;
};

}  // namespace judge::authoring
