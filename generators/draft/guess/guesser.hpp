// Guesses the rules that a draft lacks, from inputs that it allows and that a validator has judged.
// A rule is a guess if every valid input keeps it, the tests among them, and some invalid one does
// not. Of those, a few are picked that together rule out the most invalid inputs.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/draft/drafter.hpp"
#include "generators/draft/guess/measures.hpp"

namespace judge::gen::drafting {

/// A guess with what speaks for it.
struct Finding {
  Guess guess;
  /// How many invalid inputs no other finding rules out.
  std::size_t support = 0;
};

class Guesser {
 public:
  /// `draft` has no guesses. The tests are sorted by size, and must outlive this.
  Guesser(Schema draft, const std::vector<Example>& tests);

  /// An input that the draft does not accept is passed over.
  void learn(const std::string& input, bool is_valid);
  /// The rule is not proposed again, as for one with which no input can be drawn.
  void rule_out(const Guess& guess) { ruled_out_.push_back(guess); }

  std::vector<Finding> findings();

 private:
  struct Candidate {
    Measure measure;
    /// The most that it has been in a valid input.
    Int greatest = -unbounded;
    /// The most that it is in each invalid one.
    std::vector<Int> in_invalid;
    /// How many of the tests `greatest` covers.
    std::size_t tests_seen = 0;

    /// The least limit that all valid inputs keep, if a rule can have it.
    std::optional<Int> least_limit() const;
  };

  /// A candidate, with the limit for its rule.
  struct Pick {
    std::size_t candidate = 0;
    Int limit = 0;
  };

  std::vector<std::size_t> open_candidates() const;
  /// The most that each of these candidates is in the input.
  std::vector<Int> measure(const Input& input, const std::vector<std::size_t>& candidates);
  void learn_tests(const std::vector<std::size_t>& candidates, std::size_t end);
  /// The invalid inputs that break its rule.
  std::vector<std::size_t> broken_by(const Pick& pick) const;
  Int limit_for(const Candidate& candidate, Int least) const;
  /// Every rule that rules out some invalid input, as far as the inputs seen so far tell.
  std::vector<Pick> proposals() const;
  std::vector<Pick> cover(std::vector<Pick> proposals) const;
  std::size_t support_of(std::size_t place, const std::vector<Pick>& picks) const;

  Schema draft_;
  const std::vector<Example>& tests_;
  std::vector<Candidate> candidates_;
  std::size_t invalid_inputs_ = 0;
  std::vector<Guess> ruled_out_;
};

}  // namespace judge::gen::drafting
