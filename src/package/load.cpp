#include "package/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "language/own_sanitizers.hpp"
#include "package/formats/hydro/hydro.hpp"
#include "package/formats/icpc/icpc.hpp"
#include "package/formats/pairs/pairs.hpp"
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

/// Formats other than ICPC's may have no place for a reference solution. So this takes those in
/// submissions/accepted/, and one with the customary name std, such as std.cpp.
void find_solutions(PackageTree& tree, const Course& course, Problem& problem) {
  for (const char* name : {"submissions/accepted", ".", "testdata"}) {
    const auto folder = tree.find_folder(name);
    if (!folder) continue;
    for (const PackageTree::Entry& entry : tree.list_visible(folder->path)) {
      const bool is_named_so =
          folder->name == "accepted" || to_lower(entry.path.stem().native()) == "std";
      if (!is_named_so || entry.is_folder ||
          language::language_of_file(course.languages, entry.name) == nullptr)
        continue;
      problem.solutions.push_back(
          {.source = {.name = printable_line(entry.name),
                      .path = entry.path.lexically_normal(),
                      .is_solution = true},
           .folder = "accepted",
           .expectations = {{.origin = "its name",
                             .permitted = {Verdict::ac},
                             .time_bound = Expectation::TimeBound::lower}}});
    }
  }
}

/// If tests have limits of their own, the loosest become the problem's, which results show. A test
/// then keeps only the limits that differ from those.
void take_loosest_limits(Problem& problem) {
  if (problem.tests.empty()) return;
  const Limits stated = problem.limits;
  problem.limits = problem.tests.front().limits.over(stated);
  for (Test& test : problem.tests) {
    const Limits own = test.limits.over(stated);
    test.limits = {own.time, own.memory};
    problem.limits.time = std::max(problem.limits.time, own.time);
    problem.limits.memory = std::max(problem.limits.memory, own.memory);
  }
  for (Test& test : problem.tests) {
    if (test.limits.time == problem.limits.time) test.limits.time.reset();
    if (test.limits.memory == problem.limits.memory) test.limits.memory.reset();
  }
}

void load_other_format(PackageTree& tree, const Course& course, Problem& problem) {
  if (problem.format == Format::polygon) polygon::load(tree, problem);
  if (problem.format == Format::luogu) load_luogu(tree, problem);
  if (problem.format == Format::hydro) hydro::load(tree, problem);
  if (problem.format == Format::bare) load_bare_folder(tree, problem);
  take_loosest_limits(problem);
  find_solutions(tree, course, problem);
  // None of these formats states an output limit, and their judges allow more than the ICPC's do.
  if (problem.format != Format::bare && !course.states_output_limit) {
    problem.limits.output = mib(64);
  }
  for (const Test& test : problem.tests) problem.make_room_for(test.answer);
}

/// Every name that a credit map may use.
std::vector<std::string> group_names(const Problem& problem) {
  std::set<std::string> names;
  for (const Test& test : problem.tests) {
    names.insert(test.group);
    for (size_t end = test.name.find('/'); end != std::string::npos;
         end = test.name.find('/', end + 1)) {
      names.insert(test.name.substr(0, end));
    }
  }
  return {names.begin(), names.end()};
}

void check_credit(const course::Credit& credit, Problem& problem) {
  if (credit.kind != course::Credit::Kind::per_group) return;
  const std::vector<std::string> known = group_names(problem);
  for (const auto& [group, weight] : credit.weights) {
    if (contains(known, group)) continue;
    throw Error(
        credit.where,
        fmt::format("the problem '{}' has no test group '{}'", problem.id, printable_line(group)),
        fmt::format("Its groups are: {}.", join(known, ", ")));
  }
  std::vector<std::string> unweighted;
  for (const Test& test : problem.tests) {
    const auto holds_test = [&](const auto& weighted) { return test.is_in(weighted.first); };
    if (!test.is_sample() && std::ranges::none_of(credit.weights, holds_test)) {
      unweighted.push_back(test.name);
    }
  }
  if (unweighted.empty()) return;
  warn(problem, credit.where,
       fmt::format("credit gives no weight to {}, starting with {}",
                   count_of(unweighted.size(), "test"), unweighted.front()));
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

std::optional<Error> ungenerated_data(const Problem& problem) {
  if (problem.has_secret_tests() || !problem.recipe.empty()) return std::nullopt;
  constexpr std::string_view tools[][3] = {
      {"generators/generators.yaml", "BAPCtools", "Run 'bt generate' in the problem's folder."},
      {"info.toml", "Library Checker",
       "Run './generate.py -p NAME' at the top of its repository, and give the folder again."}};
  for (const auto& [file, tool, remedy] : tools) {
    if (!path_exists(problem.folder / file)) continue;
    return Error({display_path(problem.folder / file)},
                 fmt::format("the tests that this describes for {} have not been generated, and "
                             "judge does not read it",
                             tool),
                 std::string(remedy));
  }
  return std::nullopt;
}

std::vector<std::string> words_in(const Yaml& value) {
  return split_words(join(value.texts(), " "));
}

void require_known(const Yaml& value, std::string_view what, const std::string& word,
                   std::string_view known) {
  if (contains(split_words(known), word)) return;
  value.fail(fmt::format("unknown {} '{}'", what, printable_line(word)),
             suggest(word, split_words(known)));
}

void warn(Problem& problem, const Location& where, const std::string& text) {
  problem.warnings.push_back(to_string(where) + ": " + text);
}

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
  // A practice kit brings the course's rules along, since a student has no course.
  if (const auto rules = tree.find("judge.yaml"); rules && !entry.is_listed) {
    const Yaml yaml = Yaml::load(rules->path);
    problem.ignores_prompts = course::ignores_prompts(yaml, entry.ignores_prompts);
    problem.penalties = course::read_penalties(yaml, entry.penalties);
  }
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

void review_tests(const CourseProblem& entry, Problem& problem) {
  if (problem.tests.empty()) return;
  check_credit(entry.credit, problem);
  if (problem.has_secret_tests()) return;
  problem.warnings.push_back(shown_path(problem.folder) +
                             " has no secret tests, so the verdict rests on the samples alone");
}

bool takes_libraries(const CourseProblem& entry, const Course& course) {
  return load_problem(entry, course, SecretTests::leave_out).takes_libraries();
}

void take_compile_flags_of_kit(const fs::path& path, Course& course) {
  const bool is_packed = file_exists(path) && course::zipped_package_id(path);
  if (!is_packed && !file_exists(path / "judge.yaml")) return;
  const Problem kit =
      load_problem(course::find_problem(course, path), course, SecretTests::leave_out);
  if (!file_exists(kit.folder / "judge.yaml")) return;
  for (const Language& stated :
       language::load_languages(Yaml::load(kit.folder / "judge.yaml")["languages"])) {
    const auto own = std::ranges::find(course.languages, stated.id, &Language::id);
    if (own == course.languages.end() || stated.compile.empty()) continue;
    own->compile = stated.compile;
    // Only the compiler's name is kept, since the student has it in another place than the teacher.
    own->compile.front() = fs::path(stated.compile.front()).filename();
    own->warning_flags = stated.warning_flags;
    own->ignored_warnings = stated.ignored_warnings;
    language::fit_sanitizers_to_sandbox(*own);
  }
}

void require_tests(const Problem& problem) {
  const Location where{display_path(problem.folder)};
  if (!problem.recipe.empty() && !problem.has_secret_tests()) {
    throw Error(where, "this problem has a recipe, but no secret tests",
                "Make them with: judge gen " + shell_quote(where.file));
  }
  if (const std::optional<Error> fault = ungenerated_data(problem); fault && problem.tests.empty())
    throw Error(*fault);
  if (problem.tests.empty()) {
    throw Error(
        where, "this problem has no tests",
        problem.unit_tests  ? "The reference skips every case. If they are marked as disabled, "
                              "write 'run_disabled: true' in unit_tests/settings.yaml."
        : problem.is_icpc() ? "Put pairs such as 1.in and 1.ans in data/sample/ and data/secret/."
        : problem.format == Format::polygon
            ? "Add tests on Polygon, and download the package again."
            : "Put pairs such as 1.in and 1.out beside its configuration.");
  }
}

void fail_without_answer(const Problem& problem, const fs::path& input) {
  const std::string base = input.stem();
  std::string remedy = fmt::format("Put the expected output in {}.ans, or remove the input.", base);
  if (path_exists(input.parent_path() / (base + ".out"))) {
    remedy = fmt::format("If {0}.out is the expected output, rename it to {0}.ans.", base);
  } else if (!problem.recipe.empty()) {
    remedy += " To have the reference answer it, make it an 'input:' entry of the recipe instead.";
  }
  throw Error({display_path(input)}, "this input has no answer", remedy);
}

}  // namespace judge::package
