#include "package/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "language/own_sanitizers.hpp"
#include "package/formats/icpc/icpc.hpp"
#include "package/loaders.hpp"
#include "package/unit_tests.hpp"
#include "package/variants.hpp"

namespace judge::package {
namespace {

/// The package's folder or archive. A course's problems/ID may be there as ID.zip.
fs::path locate_package(const CourseProblem& entry) {
  for (const char* ending : {"", ".zip", ".kpp"}) {
    fs::path path = entry.path.string() + ending;
    if (!path_exists(path)) continue;
    if (folder_exists(path) || course::zipped_package_id(path)) return path;
    throw Error({shown_path(path)}, "this is a file, but a problem is a folder or a zip",
                "Give the problem's id, or the folder that holds its tests.");
  }
  throw Error(entry.where,
              fmt::format("the problem '{}' has no folder {}", entry.id, shown_path(entry.path)),
              "Put its package there, or say where it is with 'path:'.");
}

/// Checks the names of the folders in include/. A package may serve languages that the course
/// lacks, but a name such as "python" or "C" is a mistake.
void check_included(const Problem& problem, const std::vector<Language>& languages) {
  for (const auto& [folder, files] : problem.included) {
    const bool is_variant = folder == "python2" || find_variant(folder) != nullptr;
    if (folder == "default" || is_variant || language::find_language(languages, folder) != nullptr)
      continue;
    for (const File& file : files) {
      const Language* language = language::language_of_file(languages, file.name);
      if (language == nullptr || problem.included.contains(language->id)) continue;
      throw Error(
          {display_path(problem.folder / "include" / folder)}, "no language has this id",
          fmt::format("Rename the folder to {}, or to default for all languages.", language->id));
    }
  }
}

/// Puts the entry's limits over the package's, and the course's where the package states none.
void apply_course_limits(const Course& course, const CourseProblem& entry, Problem& problem) {
  if (problem.customary_memory && !course.states_memory_limit) {
    problem.limits.memory = *problem.customary_memory;
  }
  problem.encoding = entry.encoding;
  problem.limits = entry.limits.over(problem.limits);
  if (entry.limits.time || course.states_time_limit) problem.awaits_time_limit = false;
  for (Test& test : problem.tests) {
    if (entry.limits.time) test.limits.time.reset();
    if (entry.limits.memory) test.limits.memory.reset();
  }
}

}  // namespace

Problem load_problem(const CourseProblem& entry, const Course& course, SecretTests secret_tests) {
  const fs::path path = locate_package(entry);
  Problem problem{.id = entry.id, .title = entry.id, .limits = course.limits};
  fs::path root = path;
  if (!fs::is_directory(path)) {
    problem.archive = path;
    problem.unpacked = std::make_shared<TempFolder>();
    root = problem.unpacked->place_for(path);
    unpack_package(path, root);
  }
  const DetectedPackage package = detect_package(root);
  problem.format = package.format;
  problem.folder = package.folder;
  PackageTree tree(problem.folder);
  if (secret_tests == SecretTests::unless_generated) {
    const bool has_recipe = problem.is_icpc() && tree.find("generators/tests.yaml");
    secret_tests = has_recipe ? SecretTests::leave_out : SecretTests::load;
  }
  if (problem.is_icpc()) {
    icpc::load(tree, secret_tests, problem);
  } else {
    try {
      load_other_format(tree, course, problem);
    } catch (const Error&) {
      const std::optional<Error> fault = ungenerated_data(problem);
      if (fault && !tree.find("in")) throw Error(*fault);
      throw;
    }
  }
  if (const std::optional<Error> fault = ungenerated_data(problem);
      fault && secret_tests == SecretTests::load)
    problem.warnings.push_back(
        fmt::format("{}: {}. {}", to_string(fault->where()), fault->message(), fault->remedy()));
  if (const auto schema = tree.find("generators/input.yaml")) problem.schema = schema->path;
  problem.group_hints = load_group_hints(tree);
  apply_course_limits(course, entry, problem);
  problem.ignores_prompts = entry.ignores_prompts;
  problem.penalties = entry.penalties;
  if (!entry.is_listed) take_rules_of_kit(tree, problem);
  if (entry.is_listed && !problem.penalties.memory_errors &&
      std::ranges::any_of(course.languages, language::asks_for_leak_checker)) {
    problem.warnings.push_back(fmt::format(
        "The leak checker of -fsanitize cannot run in the sandbox, so a leak costs nothing in {}. "
        "Say what it costs in judge.yaml, as in: penalties: {{memory_errors: 10%}}",
        problem.id));
  }
  if (entry.files) problem.files = *entry.files;
  std::vector<fs::path> neighbours{path.parent_path()};
  if (!course.file.empty()) neighbours.insert(neighbours.begin(), course.file.parent_path());
  provide_testlib(tree, std::move(neighbours), problem);
  problem.checker_sees_source = may_look_for_source(tree, course.languages, problem);
  if (problem.is_icpc()) check_included(problem, course.languages);
  load_unit_tests(tree, course, problem);
  const bool awaits_data = !problem.recipe.empty() && !problem.has_secret_tests();
  if (secret_tests == SecretTests::load && !awaits_data) review_tests(entry, problem);
  return problem;
}

bool takes_libraries(const CourseProblem& entry, const Course& course) {
  return load_problem(entry, course, SecretTests::leave_out).takes_libraries();
}

}  // namespace judge::package
