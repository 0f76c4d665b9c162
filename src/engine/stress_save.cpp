#include "engine/stress_save.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "engine/generate_fresh.hpp"
#include "generators/recipe_text.hpp"

namespace judge {
namespace {

std::string name_of_literal(const gen::Recipe& recipe, const std::string& input) {
  for (const gen::RecipeGroup& group : recipe.groups) {
    for (const gen::RecipeEntry& entry : group.entries) {
      const bool is_it = entry.kind == gen::RecipeEntry::Kind::literal &&
                         (entry.input == input || entry.input == input + "\n");
      if (is_it && group.folder != "sample") return group.folder + "/" + entry.name;
    }
  }
  return {};
}

}  // namespace

void require_recipe_is_possible(const Problem& problem) {
  const bool is_icpc = problem.is_icpc();
  if (is_icpc && !problem.unpacked) return;
  throw Error(fmt::format("tests cannot be added to {}", printable_line(problem.id)),
              is_icpc ? "Unpack the archive, and give its folder."
                      : "Only ICPC packages take a recipe. 'judge export' makes one of this.");
}

std::vector<SavedCase> save_cases(Engine& engine, const Problem& problem,
                                  const std::vector<NewCase>& cases,
                                  const GenerationProgress& progress) {
  require_recipe_is_possible(problem);
  const bool had_recipe = !problem.recipe.empty();
  Problem changed = problem;
  if (!had_recipe) changed.recipe = problem.folder / "generators" / "tests.yaml";
  // Writing would replace a link with a file.
  const fs::path file = fs::weakly_canonical(changed.recipe);
  std::optional<gen::Schema> schema;
  if (!problem.schema.empty()) schema = gen::Schema::load(problem.schema);

  const std::string before = had_recipe ? read_file(file) : "";
  std::string after = before;
  std::vector<SavedCase> saved;
  for (const NewCase& test : cases) {
    std::string next =
        gen::add_literal_case(after, display_path(file), schema, test.input, test.comment);
    saved.push_back({.is_new = next != after});
    after = std::move(next);
  }
  if (after != before) write_file(file, after);
  try {
    saved.at(0).notes = generate_tests(engine, changed, progress).notes;
  } catch (const std::exception&) {
    if (!had_recipe) fs::remove(file);
    if (had_recipe && after != before) write_file(file, before);
    throw;
  }
  const LoadedRecipe loaded(changed);
  for (size_t index = 0; index < cases.size(); ++index) {
    saved[index].test = name_of_literal(loaded.recipe, cases[index].input);
  }
  return saved;
}

}  // namespace judge
