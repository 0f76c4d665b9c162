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
  /// For the recipe.
  std::string comment;
};

/// Whether the package is a folder in the ICPC format.
bool takes_new_tests(const Problem& problem);
void require_takes_new_tests(const Problem& problem);

/// Adds the inputs to the problem's recipe, or starts one, and brings the data and the lock into
/// line. Where a new recipe would not fit the package, writes them as plain tests of its last
/// group. Throws, with the package as it was, if that cannot be done. The first result has the
/// notes.
std::vector<SavedCase> save_cases(Engine& engine, const Problem& problem,
                                  const std::vector<NewCase>& cases,
                                  const OnProgress& progress = {});

/// A run of save_cases that is cut short leaves plain tests still to be moved into the package, or
/// a lock that is older than the recipe. These complete its work.
void finish_adding_tests(const fs::path& package);
bool has_stale_lock(const Problem& problem);
/// Returns notes for the author, which are none if the lock was current.
std::vector<std::string> update_stale_lock(Engine& engine, const Problem& problem);

}  // namespace judge::authoring
