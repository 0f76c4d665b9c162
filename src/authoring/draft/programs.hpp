#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "authoring/draft/choose.hpp"
#include "authoring/draft/draft.hpp"

namespace judge::authoring {

/// The package's validators and its reference, as judges of drawn inputs.
class DraftPrograms {
 public:
  /// A program that does not compile, or that refuses the package's own tests, is not asked.
  /// `notes` then says so. `valid` is one of those tests.
  DraftPrograms(Engine& engine, const Problem& problem, const Test& valid,
                std::vector<std::string>& notes, const OnProgress& progress);

  /// The validators, or else the reference, or else nobody.
  Referee referee();
  /// Fills in the draft's trials. The reference gets only what the validators accept.
  void try_inputs(const std::vector<std::string>& inputs, SchemaDraft& draft);

 private:
  using Objection = std::string (DraftPrograms::*)(const std::string&);

  /// The first of `settings_` under which the validators accept it. If none does, that is null.
  const Test* admit(const std::string& input, std::string& objection) const;
  std::string objection_of_validators(const std::string& input);
  std::string objection_of_reference(const std::string& input);
  /// An objection or an empty text for each input, as far as it gets before so many timeouts.
  std::vector<std::string> ask(Objection objection, const std::vector<std::string>& inputs,
                               std::size_t most_timeouts);
  /// How many timeouts the next trial of a draft may take.
  std::size_t timeouts_to_spare() const;

  Engine& engine_;
  Problem problem_;
  /// A test for each set of arguments that the validators get, from the last test to the first.
  std::vector<const Test*> settings_;
  const OnProgress& progress_;
  bool has_validators_ = false;
  bool has_reference_ = false;
  std::size_t runs_ = 0;
  std::atomic<std::size_t> timeouts_ = 0;
};

}  // namespace judge::authoring
