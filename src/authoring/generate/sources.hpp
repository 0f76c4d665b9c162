#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/engine.hpp"
#include "generators/recipe/recipe.hpp"
#include "package/problem.hpp"

/// What a problem's tests are made from and checked by: its schema, recipe and programs.
namespace judge::authoring {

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

/// The file below the package that holds the group's settings.
std::string settings_path_of(const gen::RecipeGroup& group);

/// Plans the tests with these names, to learn which arguments they will have. The recipe's group
/// settings are used in place of those on disk.
std::vector<Test> plan_with_settings(const Problem& problem, const gen::Recipe& recipe,
                                     const std::vector<std::string>& names);

/// The SHA-256 of what the data is made from: generators/, the reference, the included files, the
/// constants and the stated encoding.
std::string hash_test_sources(const Problem& problem);

}  // namespace judge::authoring
