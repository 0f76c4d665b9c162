#include "authoring/stress/save.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/generate/folder.hpp"
#include "authoring/generate/fresh.hpp"
#include "authoring/stress/package.hpp"
#include "base/display.hpp"
#include "base/folder_lock.hpp"
#include "engine/check/judge_case.hpp"
#include "generators/recipe/text.hpp"

namespace judge::authoring {
namespace {

/// New plain tests are written into the first of these folders. It is then renamed to the second,
/// whose files are moved into data/. If a run is cut short, the next run tidies up, and either all
/// of the tests are added or none.
constexpr std::string_view unfinished_tests = ".judge-new-tests.partial";
constexpr std::string_view finished_tests = ".judge-new-tests";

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

bool would_recipe_fit(const Problem& problem) {
  return problem.format != package::Format::icpc_legacy &&
         (problem.format == package::Format::icpc_2025 || !problem.scoring) &&
         std::ranges::all_of(problem.tests, [](const Test& test) {
           return test.is_sample() || fs::path(test.name).parent_path() == "secret";
         });
}

/// In the older formats each test brings its own points, so one more test can raise a group's
/// maximum.
bool would_raise_maximum(const package::ScoreGroup& group, const std::string& folder) {
  return (group.name == folder &&
          (group.combine == package::ScoreGroup::Combine::sum || group.grader_args)) ||
         std::ranges::any_of(group.groups, [&](const package::ScoreGroup& part) {
           return would_raise_maximum(part, folder);
         });
}

void move_finished_tests(const fs::path& package) {
  fs::remove_all(package / unfinished_tests);
  const fs::path from = package / finished_tests;
  if (!fs::is_directory(fs::symlink_status(from))) return;
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(from)) {
    if (fs::is_regular_file(entry.symlink_status())) files.push_back(entry.path());
  }
  // An input without its answer would stop the package from loading, and .ans sorts before .in.
  std::ranges::sort(files);
  for (const fs::path& file : files) {
    const fs::path to = fs::weakly_canonical(package / "data" / file.lexically_relative(from));
    if (!is_within(to, fs::canonical(package))) {
      throw Error({display_path(file)}, "this new test would go outside the package",
                  "Remove the folder " + std::string(finished_tests) + ".");
    }
    fs::create_directories(to.parent_path());
    fs::rename(file, to);
  }
  fs::remove_all(from);
}

std::vector<SavedCase> save_as_plain_tests(Engine& engine, const Problem& problem,
                                           const std::vector<NewCase>& cases) {
  const StressPackage package(engine, problem);
  const Program& reference = engine.builder.package_program(problem, reference_of(problem));
  std::vector<SavedCase> saved;
  std::vector<File> files;
  for (const NewCase& test : cases) {
    const auto [settings, objection] = package.admit(test.input, nullptr);
    if (settings == nullptr) throw Error("no group of tests allows the input: " + objection);
    const fs::path folder = fs::path(settings->name).parent_path();
    if (problem.scoring && problem.format != package::Format::icpc_2025 &&
        would_raise_maximum(*problem.scoring, folder)) {
      throw Error({display_path(problem.folder / "data" / folder)},
                  "one more test would change what this group is worth",
                  "Add the input by hand, and share the points out anew.");
    }
    const engine::JudgedCase answer =
        make_answer(engine, problem, reference, {*settings, test.input});
    if (answer.result.verdict != Verdict::ac) {
      throw Error("the reference fails on the input: " + answer.result.message);
    }
    const std::string name = folder / ("input-" + sha256(test.input).hex().substr(0, 8));
    saved.push_back(
        {.test = name, .is_new = !fs::exists(problem.folder / "data" / (name + ".in"))});
    if (saved.back().is_new)
      files.insert(files.end(), {{name + ".ans", answer.output}, {name + ".in", test.input}});
  }
  if (files.empty()) return saved;
  const Fd exclusive = lock_folder(problem.folder);
  move_finished_tests(problem.folder);
  const fs::path aside = problem.folder / unfinished_tests;
  for (const File& file : files) write_file(aside / file.name, file.content);
  fs::rename(aside, problem.folder / finished_tests);
  move_finished_tests(problem.folder);
  return saved;
}

}  // namespace

bool takes_new_tests(const Problem& problem) {
  return problem.is_icpc() && !problem.unpacked && !problem.unit_tests;
}

void require_takes_new_tests(const Problem& problem) {
  if (takes_new_tests(problem)) return;
  throw Error(fmt::format("tests cannot be added to {}", printable_line(problem.id)),
              problem.unit_tests ? "judge cannot write unit tests. Add the cases yourself."
              : problem.is_icpc()
                  ? "Unpack the archive, and give its folder."
                  : "Only ICPC packages take new tests. 'judge export' makes one of this.");
}

std::vector<SavedCase> save_cases(Engine& engine, const Problem& problem,
                                  const std::vector<NewCase>& cases, const OnProgress& progress) {
  require_takes_new_tests(problem);
  if (problem.recipe.empty() && !would_recipe_fit(problem))
    return save_as_plain_tests(engine, problem, cases);
  const bool had_recipe = !problem.recipe.empty();
  Problem changed = problem;
  if (!had_recipe) changed.recipe = problem.folder / "generators" / "tests.yaml";
  // A link is followed first, since writing would replace it with a file.
  const fs::path file = fs::weakly_canonical(changed.recipe);
  const std::optional<gen::Schema> schema = schema_of(problem);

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
  } catch (...) {
    if (!had_recipe) fs::remove(file);
    if (had_recipe && after != before) write_file(file, before);
    throw;
  }
  const gen::Recipe recipe = recipe_of(changed);
  for (size_t index = 0; index < cases.size(); ++index) {
    saved[index].test = name_of_literal(recipe, cases[index].input);
  }
  return saved;
}

void finish_adding_tests(const fs::path& package) {
  if (!name_exists(package / unfinished_tests) && !name_exists(package / finished_tests)) return;
  const Fd exclusive = lock_folder(package);
  move_finished_tests(package);
}

bool has_stale_lock(const Problem& problem) {
  if (problem.recipe.empty() || !takes_new_tests(problem)) return false;
  const std::optional<gen::Lock> lock = read_lock(lock_path_of(problem));
  return !lock || lock->sources != hash_test_sources(problem);
}

std::vector<std::string> update_stale_lock(Engine& engine, const Problem& problem) {
  if (!has_stale_lock(problem)) return {};
  std::vector<std::string> notes = generate_tests(engine, problem).notes;
  notes.emplace_back("The lock was older than the recipe, and has been updated.");
  return notes;
}

}  // namespace judge::authoring
