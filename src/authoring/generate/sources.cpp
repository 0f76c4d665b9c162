#include "authoring/generate/sources.hpp"

#include <fmt/core.h>

#include <set>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/temporary.hpp"
#include "engine/check/check.hpp"
#include "package/load.hpp"
#include "package/tree.hpp"

namespace judge::authoring {

using gen::RecipeGroup;
using package::ProgramSource;

std::optional<gen::Schema> schema_of(const Problem& problem) {
  if (problem.schema.empty()) return {};
  return gen::Schema::parse(
      package::with_constants(read_typed_file(problem.schema), problem.constants),
      display_path(problem.schema), problem.constants);
}

gen::Recipe recipe_of(const Problem& problem) {
  if (problem.recipe.empty()) return {};
  return gen::Recipe::load(problem.recipe, schema_of(problem));
}

std::optional<Error> fault_in_input(Engine& engine, const Problem& problem,
                                    const std::optional<gen::Schema>& schema, const Test& test,
                                    std::string_view input, const std::string& file) {
  try {
    if (schema) schema->validate(input, file);
  } catch (const Error& fault) {
    return fault;
  }
  const std::string objection = validate_input(engine, problem, input, test);
  if (objection.empty()) return {};
  return Error({file}, objection,
               schema ? "Correct the input, the schema or the validator."
                      : "Correct the input or the validator.");
}

void build_package(Engine& engine, const Problem& problem) {
  std::vector<const ProgramSource*> sources;
  if (const package::FiledSolution* reference = problem.reference())
    sources.push_back(&reference->source);
  if (problem.checker) sources.push_back(&*problem.checker);
  for (const ProgramSource& validator : problem.input_validators) sources.push_back(&validator);
  engine.workers.for_each(sources.size(), [&](size_t index) {
    engine.builder.package_program(problem, *sources[index]);
  });
}

const ProgramSource& reference_of(const Problem& problem) {
  if (const package::FiledSolution* reference = problem.reference()) return reference->source;
  throw Error({display_path(problem.folder)}, "there is no reference to give the answers",
              "Put a right solution in submissions/accepted/.");
}

std::string settings_path_of(const RecipeGroup& group) {
  return "data/" + group.folder + "/test_group.yaml";
}

std::vector<Test> plan_with_settings(const Problem& problem, const gen::Recipe& recipe,
                                     const std::vector<std::string>& names) {
  const TempFolder outline;
  package::PackageTree tree(problem.folder);
  std::set<std::string> settings{"problem.yaml", "data/test_group.yaml"};
  for (const std::string& name : names) {
    settings.insert("data/" + name + ".yaml");
    for (fs::path above = fs::path(name).parent_path(); !above.empty();
         above = above.parent_path()) {
      settings.insert("data" / above / "test_group.yaml");
    }
  }
  for (const std::string& path : settings) {
    const auto file = tree.find(path);
    if (file) write_file(outline.path() / path, read_file(file->path, largest_typed_file));
  }
  for (const RecipeGroup& group : recipe.groups) {
    if (group.settings) write_file(outline.path() / settings_path_of(group), *group.settings);
  }
  try {
    std::vector<Test> tests =
        package::plan_tests({.folder = outline.path(), .constants = problem.constants}, names);
    engine::require_valid_flags(problem, tests);
    for (Test& test : tests) {
      test.input = problem.folder / "data" / (test.name + ".in");
      test.answer = problem.folder / "data" / (test.name + ".ans");
      if (const auto files = tree.find("data/" + test.name + ".files"); files && files->is_folder) {
        tree.check_contents(*files);
        test.files = files->path;
      }
    }
    return tests;
  } catch (const Error& error) {
    Location where = error.where();
    if (where.file.empty()) throw;
    const fs::path path =
        fs::absolute(where.file).lexically_relative(fs::canonical(outline.path()));
    where.file = display_path(problem.folder / path);
    for (const RecipeGroup& group : recipe.groups) {
      if (group.settings && path == settings_path_of(group)) where = group.where;
    }
    throw Error(where, error.message(), error.remedy());
  }
}

std::string hash_test_sources(const Problem& problem) {
  package::PackageTree tree(problem.folder);
  std::vector<fs::path> files = tree.check_contents(*tree.find("generators"));
  if (const package::FiledSolution* reference = problem.reference()) {
    const auto entry = tree.find(reference->source.path.lexically_relative(problem.folder));
    for (fs::path& file : tree.check_contents(*entry)) files.push_back(std::move(file));
  }
  std::string listing;
  for (const fs::path& file : files) {
    const fs::path path = file.lexically_relative(problem.folder);
    if (path == package::lock_file || contains(path, fs::path("__pycache__"))) continue;
    const bool is_typed = file == problem.schema || file == problem.recipe;
    std::string bytes = is_typed ? read_file(file, largest_typed_file) : read_file(file);
    listing +=
        fmt::format("{}  {}\n", sha256(decode_data(std::move(bytes)).text).hex(), path.native());
  }
  for (const auto& [name, value] : problem.constants)
    listing += fmt::format("{}={}\n", name, value);
  for (const auto& [language, included] : problem.included) {
    for (const File& file : included) {
      listing +=
          fmt::format("{}  include/{}/{}\n", sha256(file.content).hex(), language, file.name);
    }
  }
  if (!problem.encoding.empty()) listing += fmt::format("encoding {}\n", problem.encoding);
  return sha256(listing).hex();
}

}  // namespace judge::authoring
