#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "authoring/generate/generate.hpp"
#include "base/temporary.hpp"
#include "generators/recipe/lock.hpp"
#include "generators/recipe/recipe.hpp"

namespace judge::authoring {

/// Generated files, by their paths below the package. Any thread may add to it.
class FreshFiles {
 public:
  void add(const std::string& path, std::string_view content);
  std::string content(const std::string& path) const;
  /// From path to SHA-256.
  const std::map<std::string, std::string>& hashes() const { return hashes_; }
  std::size_t tests() const;

  /// Notes for the author on cases that were left out, or did not come out as the recipe asks.
  std::vector<std::string> notes;

 private:
  Spool spool_;
  std::mutex mutex_;
  std::map<std::string, std::pair<std::uint64_t, Bytes>> places_;
  std::map<std::string, std::string> hashes_;
};

std::optional<gen::Schema> schema_of(const Problem& problem);
/// Empty if the problem has none.
gen::Recipe recipe_of(const Problem& problem);

/// Why the schema or one of the package's validators refuses the input, or nothing if it is valid.
/// `file` names the input in the error.
std::optional<Error> fault_in_input(Engine& engine, const Problem& problem,
                                    const std::optional<gen::Schema>& schema, const Test& test,
                                    std::string_view input, const std::string& file);

/// Builds the reference, the checker and the validators side by side.
void build_package(Engine& engine, const Problem& problem);

/// Throws if the problem has none.
const package::ProgramSource& reference_of(const Problem& problem);

/// Plans the tests with these names, to learn which arguments they will have. The recipe's group
/// settings are used in place of those on disk.
std::vector<Test> plan_with_settings(const Problem& problem, const gen::Recipe& recipe,
                                     const std::vector<std::string>& names);

/// The SHA-256 of what the data is made from: generators/, the reference, the included files, the
/// constants and the stated encoding.
std::string hash_test_sources(const Problem& problem);

/// Makes, validates, answers and checks every case, in parallel. Of several failures, it throws
/// that of the first case.
void generate_fresh(Engine& engine, const Problem& problem, const gen::Recipe& recipe,
                    FreshFiles& files, const OnProgress& progress);

/// Validates the inputs of the tests with these names, each with the bounds of its group, and
/// checks their answers against the reference and the checker.
void validate_hand_written(Engine& engine, const Problem& problem, const gen::Recipe& recipe,
                           const std::vector<std::string>& names);

}  // namespace judge::authoring
