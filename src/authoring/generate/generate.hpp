#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/on_progress.hpp"
#include "package/problem.hpp"

/// Makes test data from a problem's recipe. Each function takes a problem that has a recipe. The
/// problem may have been loaded without its secret tests.
namespace judge::authoring {

struct Generation {
  struct Difference {
    /// Below the package: "data/secret/edge-min.in".
    std::string file;
    std::string reason;
  };

  std::string problem;
  bool has_recipe = true;
  std::size_t tests = 0;
  std::size_t files_written = 0;
  std::size_t files_removed = 0;
  /// What a check found.
  std::vector<Difference> differences;
  std::vector<std::string> notes;
};

/// Brings data/ and tests.lock into line with the recipe. Nothing is written unless every input,
/// hand-written ones too, is valid and has an answer that passes the checker.
Generation generate_tests(Engine& engine, const Problem& problem, const OnProgress& progress = {});

/// Compares a fresh generation and the data on disk with tests.lock, and changes nothing. Secret
/// data that was never generated is no difference.
Generation check_tests(Engine& engine, const Problem& problem, const OnProgress& progress = {});

struct ProvidedTests {
  /// The package, or a copy of its problem.yaml and data/.
  fs::path folder;
  std::vector<std::string> warnings;
};

/// Makes sure that the generated data is complete and current, for judging. It never changes an
/// existing lock, and throws if the data would contradict it. If the package cannot be written to,
/// the data goes to the private folder that `spare_folder` returns.
ProvidedTests provide_tests(Engine& engine, const Problem& problem,
                            const std::function<fs::path()>& spare_folder,
                            const OnProgress& progress = {});

}  // namespace judge::authoring
