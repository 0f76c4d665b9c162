#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "authoring/generate/generate.hpp"
#include "authoring/stress/result.hpp"
#include "engine/engine.hpp"
#include "package/problem.hpp"

/// Measures a problem's tests by the mistakes in its reference that they catch.
namespace judge::authoring {

/// A mutant that passes every test. It is a hole in the tests if there is a witness: a valid input
/// on which it fails. It is equivalent if it passes on every valid input.
struct Survivor {
  enum class Kind { hole, equivalent, no_witness };

  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
  /// The change in words, and the line before and after it. All three are printable.
  std::string change;
  std::string before;
  std::string after;
  std::shared_ptr<const Program> program;

  Kind kind = Kind::no_witness;
  /// How many inputs were tried in the search for a witness.
  std::size_t runs = 0;
  /// If the mutant shows a hole in the tests, this is a valid input on which it gets `verdict`.
  std::optional<Counterexample> witness;
  Verdict verdict = Verdict::ac;
  /// Whether the tests reject it, now that witnesses have been added to them.
  bool is_mended = false;
};

struct AddedTest {
  std::string name;
  std::string input;
};

struct MutationResult {
  std::string problem;
  std::string reference;
  std::string sandbox;
  std::size_t tests = 0;
  /// Unit tests take no input, so no witness is looked for.
  bool has_unit_tests = false;
  /// How many mutants compiled. Each of them was killed, survived or met an error.
  std::size_t mutants = 0;
  std::size_t killed = 0;
  std::size_t not_compiled = 0;
  std::vector<Survivor> survivors;
  /// Failures of the package or of ours, each a printable line.
  std::vector<std::string> errors;
  std::vector<AddedTest> added;
  std::vector<std::string> notes;

  std::size_t open_holes() const;
};

enum class MutationStage { testing, searching };

struct MutationOptions {
  std::uint64_t seed = 1;
  /// If there are more mutants, this many are taken, spread evenly over the source.
  std::size_t most_mutants = 300;
  /// It may be called from any thread.
  std::function<void(MutationStage, std::size_t done, std::size_t total)> on_progress;
};

/// `problem` is loaded with its tests. `as_written` is the same problem as a StressTester takes it,
/// which may lack generated tests. Throws unless the problem has an accepted solution in C, C++,
/// Java or Python that passes the tests.
MutationResult mutate(Engine& engine, const Problem& problem, const Problem& as_written,
                      const MutationOptions& options);

/// Adds a few witnesses, which between them expose every hole, to the recipe and the tests.
void add_witnesses(Engine& engine, const Problem& as_written, MutationResult& result,
                   const OnProgress& progress);

/// Marks the holes that the problem's tests, loaded anew, now catch.
void confirm_mended(Engine& engine, const Problem& problem, MutationResult& result);

}  // namespace judge::authoring
