#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/result.hpp"

namespace judge::authoring {

/// Where an input of a stress test came from.
struct Origin {
  enum class Kind { test, edge_case, random, enumerated, generator };

  Kind kind = Kind::random;
  /// The test's name, or the generator's command.
  std::string name;
};

/// "test sample/1", "an edge case". The text is printable.
std::string in_words(const Origin& origin);

/// An input on which the program fails. After JE, it is the package that fails on it.
struct Counterexample {
  enum class Shrinking { none, finished, out_of_budget };

  /// These three texts are whole and unchanged. After JE, `expected` is whatever the reference
  /// printed.
  std::string input;
  std::string expected;
  std::string actual;
  /// The rule that broke. One printable line.
  std::string message;
  /// The input and the outputs, cut short for showing.
  engine::Evidence evidence;
  /// The program's command-line arguments.
  std::vector<std::string> args;
  /// The test whose limits and files applied, and the time that the program took.
  Test settings;
  Duration time{};
  engine::Cause cause = engine::Cause::other;

  /// Where the first failure came from, before it was shrunk.
  Origin origin;
  std::size_t original_size = 0;
  /// Whether that was a secret literal case of the recipe, as a saved counterexample is.
  bool is_from_saved_case = false;
  Shrinking shrinking = Shrinking::none;
  std::size_t shrink_runs = 0;
  /// It did not fail in the same way every time that it was run on this input.
  bool is_flaky = false;
};

/// One program set against one problem's reference.
struct StressResult {
  std::string problem;
  /// Empty when it could not be told.
  std::string language;
  std::string sandbox;
  /// The name of the solution that gave the answers.
  std::string reference;
  Verdict verdict = Verdict::je;
  /// The reference's own verdict, if its failure caused a JE.
  std::optional<Verdict> reference_verdict;
  /// One printable line on a rejection: the counterexample's message, or the cause of CE or JE.
  std::string message;
  std::string compile_log;
  std::vector<std::string> notes;

  /// How many different inputs were tried, including the first that failed. Runs for shrinking are
  /// not counted.
  std::size_t runs = 0;
  std::uint64_t seed = 0;
  bool is_exhaustive = false;
  std::optional<Counterexample> counterexample;
  Diagnosis diagnosis;
};

}  // namespace judge::authoring
