#include "engine/stress_save.hpp"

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

SavedCase save_case(Engine& engine, const Problem& problem, const std::string& input,
                    std::string_view comment, const GenerationProgress& progress) {
  const bool had_recipe = !problem.recipe.empty();
  Problem changed = problem;
  if (!had_recipe) changed.recipe = problem.folder / "generators" / "tests.yaml";
  // Writing would replace a link with a file.
  const fs::path file = fs::weakly_canonical(changed.recipe);
  std::optional<gen::Schema> schema;
  if (!problem.schema.empty()) schema = gen::Schema::load(problem.schema);

  const std::string before = had_recipe ? read_file(file) : "";
  const std::string after =
      gen::add_literal_case(before, display_path(file), schema, input, comment);
  SavedCase saved{.is_new = after != before};
  if (saved.is_new) write_file(file, after);
  try {
    saved.notes = generate_tests(engine, changed, progress).notes;
  } catch (const std::exception&) {
    if (!had_recipe) fs::remove(file);
    if (had_recipe && saved.is_new) write_file(file, before);
    throw;
  }
  saved.test = name_of_literal(LoadedRecipe(changed).recipe, input);
  return saved;
}

}  // namespace judge
