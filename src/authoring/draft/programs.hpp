#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "authoring/draft/draft.hpp"
#include "authoring/draft/referee.hpp"
#include "base/hash.hpp"

namespace judge::authoring {

/// The package's validators and its reference, as judges of drawn inputs.
class DraftPrograms {
 public:
  /// A program that does not compile, or that refuses most of the package's own tests, is not
  /// asked. `notes` then says so. `tests` are those with different inputs, the shortest first.
  DraftPrograms(Engine& engine, const Problem& problem, const std::vector<const Test*>& tests,
                std::vector<std::string>& notes, const OnProgress& progress);

  /// Those of the tests that the validators refuse, each with the objection.
  const std::vector<std::pair<const Test*, std::string>>& invalid_tests() const {
    return invalid_tests_;
  }

  /// The validators, or else the reference, or else nobody.
  Referee referee();
  /// Fills in the draft's trials. The reference gets only what the validators accept.
  void try_inputs(const std::vector<std::string>& inputs, SchemaDraft& draft);

 private:
  /// What a program has against the input with that number, or an empty text.
  using Objection = std::function<std::string(std::size_t)>;

  /// Throws an Error if the validators cannot be trusted. Returns the shortest test that they
  /// accept.
  const Test& check_own_tests(const std::vector<const Test*>& tests);
  /// The first of `settings_` under which the validators accept it. If none does, that is null,
  /// and `objection` says why.
  const Test* admit(const std::string& input, std::string& objection);
  std::string objection_of_reference(const std::string& input, const Test& settings);
  /// An objection or an empty text for each input, as far as it gets before so many timeouts.
  std::vector<std::string> ask(const Objection& objection, std::size_t inputs,
                               std::size_t most_timeouts);
  /// How many timeouts the next trial of a draft may take.
  std::size_t timeouts_to_spare() const;

  Engine& engine_;
  Problem problem_;
  /// A test for each set of arguments that the validators get, from the last test to the first.
  std::vector<const Test*> settings_;
  std::vector<std::pair<const Test*, std::string>> invalid_tests_;
  const OnProgress& progress_;
  bool has_validators_ = false;
  bool has_reference_ = false;
  /// What admit() has found, by the input's digest. The trials of similar drafts share many inputs.
  std::map<Digest, std::pair<const Test*, std::string>> admissions_;
  std::mutex mutex_;
  std::size_t runs_ = 0;
  std::atomic<std::size_t> timeouts_ = 0;
};

}  // namespace judge::authoring
