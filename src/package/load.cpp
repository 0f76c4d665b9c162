#include "package/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/icpc.hpp"

namespace judge {
namespace {

void require_package_folder(const CourseProblem& entry) {
  std::error_code ignored;
  if (fs::is_directory(entry.path, ignored)) return;
  const std::string path = printable_line(display_path(entry.path));
  if (!fs::exists(entry.path, ignored)) {
    throw Error(entry.where, fmt::format("the problem '{}' has no folder {}", entry.id, path),
                "Put its package there, or say where it is with 'path:'.");
  }
  const std::string extension = to_lower(entry.path.extension().string());
  if (extension == ".zip" || extension == ".kpp") {
    throw Error({path}, "zipped packages are not supported yet", "Unpack it and give the folder.");
  }
  throw Error({path}, "this is a file, but a problem is a folder",
              "Give the problem's id, or the folder that holds its problem.yaml.");
}

bool has_secret_tests(const Problem& problem) {
  return !std::ranges::all_of(problem.tests, &TestCase::is_sample);
}

/// Every name that a credit map may use.
std::vector<std::string> group_names(const Problem& problem) {
  std::set<std::string> names;
  for (const TestCase& test : problem.tests) {
    names.insert(test.group);
    for (size_t end = test.name.find('/'); end != std::string::npos;
         end = test.name.find('/', end + 1)) {
      names.insert(test.name.substr(0, end));
    }
  }
  return {names.begin(), names.end()};
}

void check_credit(const Credit& credit, Problem& problem) {
  if (credit.kind != Credit::Kind::per_group) return;
  const std::vector<std::string> known = group_names(problem);
  for (const auto& [group, weight] : credit.weights) {
    if (contains(known, group)) continue;
    throw Error(
        credit.where,
        fmt::format("the problem '{}' has no test group '{}'", problem.id, printable_line(group)),
        fmt::format("Its groups are: {}.", join(known, ", ")));
  }
  std::vector<std::string> unweighted;
  for (const TestCase& test : problem.tests) {
    const auto holds_test = [&](const auto& weighted) { return test.is_in(weighted.first); };
    if (!test.is_sample() && std::ranges::none_of(credit.weights, holds_test)) {
      unweighted.push_back(test.name);
    }
  }
  if (unweighted.empty()) return;
  problem.warnings.push_back(fmt::format("{}: credit gives no weight to {}, starting with {}",
                                         to_string(credit.where),
                                         count_of(unweighted.size(), "test"), unweighted.front()));
}

/// A package may serve languages that the course lacks, but "python" or "C" is a slip.
void check_included(const Problem& problem, const std::vector<Language>& languages) {
  for (const auto& [folder, files] : problem.included) {
    const bool is_variant =
        contains(split_words("cgmp cppgmp javaalgs4 python2 python3numpy"), folder);
    if (folder == "default" || is_variant || find_language(languages, folder) != nullptr) continue;
    for (const File& file : files) {
      const Language* language = language_of_file(languages, file.name);
      if (language == nullptr || problem.included.contains(language->id)) continue;
      throw Error(
          {display_path(problem.folder / "include" / folder)}, "no language has this id",
          fmt::format("Rename the folder to {}, or to default for all languages.", language->id));
    }
  }
}

}  // namespace

Problem load_problem(const CourseProblem& entry, const Course& course, SecretTests secret_tests) {
  require_package_folder(entry);
  PackageTree tree(entry.path);
  Problem problem{
      .id = entry.id, .title = entry.id, .folder = tree.root(), .limits = course.limits};
  icpc::load(tree, secret_tests, problem);
  if (entry.files) problem.files = *entry.files;
  check_included(problem, course.languages);
  const bool awaits_data = !problem.recipe.empty() && !has_secret_tests(problem);
  if (secret_tests == SecretTests::load && !awaits_data && !problem.tests.empty()) {
    check_credit(entry.credit, problem);
    if (!has_secret_tests(problem)) {
      problem.warnings.push_back(
          fmt::format("{} has no tests, so marks rest on the samples alone, which students can see",
                      printable_line(display_path(problem.folder / "data/secret"))));
    }
  }
  return problem;
}

void require_tests(const Problem& problem) {
  const Location where{display_path(problem.folder)};
  if (!problem.recipe.empty() && !has_secret_tests(problem)) {
    throw Error(where, "this problem has a recipe, but no secret tests",
                "Make them with: judge gen " + shell_quote(where.file));
  }
  if (problem.tests.empty()) {
    throw Error(where, "this problem has no tests",
                "Put pairs such as 1.in and 1.ans in data/sample/ and data/secret/.");
  }
}

void fail_without_answer(const Problem& problem, const fs::path& input) {
  const std::string base = input.stem();
  std::string remedy = fmt::format("Put the expected output in {}.ans, or remove the input.", base);
  std::error_code ignored;
  if (fs::exists(input.parent_path() / (base + ".out"), ignored)) {
    remedy = fmt::format("If {0}.out is the expected output, rename it to {0}.ans.", base);
  } else if (!problem.recipe.empty()) {
    remedy += " To have the reference answer it, make it an 'input:' entry of the recipe instead.";
  }
  throw Error({display_path(input)}, "this input has no answer", remedy);
}

std::vector<TestCase> plan_tests(const Problem& problem, const std::vector<std::string>& names) {
  PackageTree tree(problem.folder);
  return icpc::plan_tests(tree, problem.constants, names);
}

}  // namespace judge
