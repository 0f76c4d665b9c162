#pragma once

#include <functional>
#include <optional>
#include <string>

#include "authoring/stress/package.hpp"
#include "authoring/stress/stress.hpp"
#include "generators/draw/stress_inputs.hpp"
#include "generators/recipe/cases.hpp"

namespace judge::authoring {

struct StressCase {
  std::string input;
  Origin origin;
  /// Null for an input that belongs to no group.
  const Test* settings = nullptr;
  /// Set for a test that `judge run` would use as it stands.
  const StressPackage::WrittenTest* written = nullptr;
  /// Why the schema refuses what a generator printed.
  std::string objection;
};

/// The inputs of one stress test in their fixed order: the written tests, the edge cases, the rest
/// of the recipe, and then fresh ones without end. Only one thread at a time may use it.
class StressSeries {
 public:
  /// Does the slow part of making a case, and may run in any thread. It returns nothing if that
  /// place in the series has no input.
  using Maker = std::function<std::optional<StressCase>()>;

  StressSeries(StressPackage& package, const StressOptions& options);

  /// The number of places before the fresh inputs.
  std::size_t fixed_size() const { return recipe_end_; }
  bool has_fresh_inputs() const;
  /// Must not be called beyond fixed_size() unless there are fresh inputs.
  Maker next();

  /// The schema's random inputs, which are mostly short at first.
  std::optional<std::string> random_input(std::size_t index) const;

 private:
  StressCase read_written(const StressPackage::WrittenTest& written) const;
  StressCase run_generator(const gen::RecipeEntry& entry, const std::vector<std::string>& args,
                           const Test& settings) const;
  Maker next_of_recipe();
  Maker fresh(std::size_t index) const;

  StressPackage& package_;
  std::uint64_t seed_;
  const std::vector<std::string>* all_inputs_ = nullptr;
  std::optional<gen::StressInputs> drawn_;
  gen::CaseStream recipe_cases_;
  std::size_t written_end_ = 0;
  std::size_t edges_end_ = 0;
  std::size_t recipe_end_ = 0;
  std::size_t next_ = 0;
};

}  // namespace judge::authoring
