#pragma once

#include <string>
#include <vector>

#include "authoring/generate/generate.hpp"

namespace judge::authoring {

struct SavedCase {
  /// "secret/input-1a2b3c4d".
  std::string test;
  /// False if the recipe had it already.
  bool is_new = false;
  std::vector<std::string> notes;
};

struct NewCase {
  std::string input;
  /// The comment to put beside the case in the recipe.
  std::string comment;
};

/// Whether tests can be added: the package must be a folder in the ICPC format, without unit tests.
bool takes_new_tests(const Problem& problem);
void require_takes_new_tests(const Problem& problem);

/// Adds the inputs to the problem's recipe, or starts a recipe, and updates the data and the lock.
/// If a new recipe would not fit the package, the inputs become plain tests of the last group that
/// allows them. If they cannot be added, this throws and leaves the package as it was. The notes
/// for all cases are in the first result.
std::vector<SavedCase> save_cases(Engine& engine, const Problem& problem,
                                  const std::vector<NewCase>& cases,
                                  const OnProgress& progress = {});

/// If save_cases is cut short, plain tests may still wait to be moved into the package, or the lock
/// may be older than the recipe. finish_adding_tests and update_stale_lock complete that work.
void finish_adding_tests(const fs::path& package);
bool has_stale_lock(const Problem& problem);
/// Returns notes for the author, which are none if the lock was current.
std::vector<std::string> update_stale_lock(Engine& engine, const Problem& problem);

}  // namespace judge::authoring
