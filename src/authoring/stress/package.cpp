#include "authoring/stress/package.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/generate/folder.hpp"
#include "authoring/generate/sources.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/run/execute.hpp"
#include "engine/run/run_case.hpp"
#include "generators/draw/enumerate.hpp"
#include "generators/recipe/cases.hpp"
#include "generators/schema/parse/scope.hpp"
#include "package/load.hpp"

namespace judge::authoring {
namespace {

using gen::RecipeEntry;

// Without a schema nothing shrinks, so the commands that make small tests are the useful ones.
constexpr size_t largest_borrowed_input = 16 << 10;
constexpr size_t least_borrowed_commands = 3;

size_t size_of_input(const Test& test) {
  return test.input == package::no_test_data ? 0 : fs::file_size(test.input);
}

Test settings_of(Test test) {
  test.input = test.answer = fs::path();
  return test;
}

/// A name that stands for any new test in the folder, to look up the settings that it would get.
std::string new_test_in(const std::string& folder) { return folder + "/new-stress-case"; }

bool have_same_arguments(const Test& left, const Test& right) {
  return left.args == right.args && left.checker_args == right.checker_args &&
         left.validator_args == right.validator_args;
}

bool takes_seed(const RecipeEntry& entry) {
  return std::ranges::any_of(entry.command,
                             [](const std::string& word) { return contains(word, "{seed}"); });
}

bool has_generator_program(const gen::Recipe& recipe) {
  return std::ranges::any_of(recipe.groups, [](const gen::RecipeGroup& group) {
    return std::ranges::count(group.entries, RecipeEntry::Kind::program, &RecipeEntry::kind) > 0;
  });
}

std::string how_to_get_schema(const Problem& problem) {
  const fs::path& path = problem.archive.empty() ? problem.folder : problem.archive;
  if (problem.tests.empty()) return "Describe the input in generators/input.yaml.";
  return fmt::format(
      "Describe the input in generators/input.yaml. This drafts it from the tests: "
      "judge schema {}{}",
      printable_line(shell_quote(display_path(path))), problem.archive.empty() ? " --write" : "");
}

bool has_schema_but_no_reference(const Problem& problem) {
  return !problem.schema.empty() && problem.reference() == nullptr;
}

/// Then the user is likely a student, who cannot add what the problem lacks.
bool looks_like_practice_kit(const Problem& problem) {
  return problem.is_icpc() && !problem.tests.empty() && !problem.has_secret_tests() &&
         problem.solutions.empty() && problem.recipe.empty() && problem.schema.empty();
}

std::optional<gen::Schema> narrowed_to(const std::vector<std::string>& bounds,
                                       std::optional<gen::Schema> schema, const Problem& problem) {
  for (const std::string& bound : bounds) {
    const Location where{"--bounds " + printable_line(bound, 100)};
    if (!schema)
      throw Error(where, "this problem has no schema to narrow", how_to_get_schema(problem));
    const size_t sign = bound.find('=');
    const std::string field(trim(bound.substr(0, sign)));
    if (sign == std::string::npos || !gen::is_name(field) || trim(bound.substr(sign + 1)).empty())
      throw Error(where, "expected a field and its bounds", "Write it like --bounds n=1..8");
    // Only a condition, which stands in braces, has an equals sign of its own.
    if (bound.find('=', sign + 1) < bound.find('{')) {
      throw Error(where, "expected the bounds of one field",
                  "Repeat the flag for each, as in --bounds n=1..8 --bounds a=0..3");
    }
    try {
      schema = schema->narrowed(
          Yaml::parse(fmt::format("{}: {}", field, bound.substr(sign + 1)), where.file));
    } catch (const Error& error) {
      throw Error(where, error.message(), error.remedy());
    }
  }
  return schema;
}

std::optional<gen::Schema> schema_to_draw_from(const Problem& problem,
                                               const std::vector<std::string>& bounds) {
  std::optional<gen::Schema> schema = schema_of(problem);
  // Nothing could answer a drawn input, but the tests have answers of their own.
  if (has_schema_but_no_reference(problem) && problem.recipe.empty() && bounds.empty()) return {};
  return narrowed_to(bounds, std::move(schema), problem);
}

}  // namespace

StressPackage::StressPackage(Engine& engine, const Problem& problem,
                             std::vector<std::string> bounds)
    : engine_(engine),
      problem_(problem),
      bounds_(std::move(bounds)),
      schema_(schema_to_draw_from(problem, bounds_)),
      recipe_(recipe_of(problem)),
      generators_(engine, problem) {
  if (problem.unit_tests) {
    throw Error({display_path(problem.folder)},
                "unit tests take no input, so there is none to search",
                "Use judge run. In C++, a rapidcheck property among the tests does such a search.");
  }
  borrow_generators();
  if (problem.tests.empty()) require_new_inputs();
  if (makes_inputs() || !problem.recipe.empty()) reference_of(problem);

  if (problem.recipe.empty()) {
    read_tests();
  } else {
    read_recipe();
    read_hand_written();
  }
  if (groups_.empty()) add_group({}, package::plan_tests(problem, {new_test_in("secret")}).front());
  std::ranges::stable_sort(written_, {}, &WrittenTest::size);
}

bool StressPackage::makes_inputs() const {
  return schema_ || !seeded_.empty() || has_generator_program(recipe_);
}

void StressPackage::require_new_inputs(std::string_view preamble) const {
  if (makes_inputs()) return;
  if (const std::optional<Error> fault = package::ungenerated_data(problem_)) throw Error(*fault);
  if (has_schema_but_no_reference(problem_)) {
    throw Error({display_path(problem_.folder)},
                std::string(preamble) + "there is no reference to give the answers",
                "Put a right solution in submissions/accepted/, or name one with --against.");
  }
  if (looks_like_practice_kit(problem_)) {
    throw Error({display_path(problem_.folder)},
                std::string(preamble) +
                    "there are only samples here, as in a practice kit, and no right solution to "
                    "answer other inputs",
                "The search needs the whole problem. For a course's problem, look for the smallest "
                "failing input on the course's web page or on your feedback page.");
  }
  throw Error({display_path(problem_.folder)},
              std::string(preamble) +
                  "this problem has no schema and no generator program to make inputs with",
              (problem_.is_icpc() ? "Add an entry such as 'generator: gen.py {seed}' to "
                                    "generators/tests.yaml, or a schema. "
                                  : "") +
                  how_to_get_schema(problem_));
}

std::string StressPackage::need_for_shrinking() const {
  if (has_schema_but_no_reference(problem_))
    return "a reference in submissions/accepted/, or --against.";
  if (looks_like_practice_kit(problem_)) return "the whole problem, and not only its samples.";
  return "a schema. " + how_to_get_schema(problem_);
}

void StressPackage::add_group(std::optional<gen::Schema> schema, Test settings) {
  groups_.insert(groups_.begin(), {std::move(schema), std::move(settings)});
}

void StressPackage::borrow_generators() {
  std::multimap<size_t, const Test*> by_size;
  for (const Test& test : problem_.tests) {
    if (test.made_by.empty() || !test.made_as.empty()) continue;
    if (std::ranges::count(problem_.generators, test.made_by.front(),
                           &package::ProgramSource::name) == 0)
      continue;
    by_size.emplace(size_of_input(test), &test);
  }
  for (const auto& [size, test] : by_size) {
    if (size > largest_borrowed_input && borrowed_.size() >= least_borrowed_commands) break;
    // testlib seeds its random numbers from all the arguments.
    borrowed_.push_back({.kind = RecipeEntry::Kind::program,
                         .where = {display_path(problem_.folder)},
                         .command = test->made_by});
    borrowed_.back().command.emplace_back("{seed}");
    seeded_.emplace_back(&borrowed_.back(), settings_of(*test));
  }
}

void StressPackage::read_tests() {
  std::vector<std::string> new_tests;
  for (const Test& test : problem_.tests) {
    written_.push_back({.test = test, .size = size_of_input(test)});
    // Samples come first in the list. New inputs take their settings only if there are no secret
    // tests.
    if (test.is_sample() && !problem_.tests.back().is_sample()) continue;
    const std::string name = new_test_in(fs::path(test.name).parent_path());
    if (contains(new_tests, name)) continue;
    new_tests.push_back(name);
    if (!problem_.is_icpc()) add_group({}, settings_of(test));
  }
  if (!problem_.is_icpc()) return;
  for (Test& settings : package::plan_tests(problem_, new_tests))
    add_group({}, std::move(settings));
}

void StressPackage::read_recipe() {
  for (const Test& test : plan_with_settings(problem_, recipe_, gen::CaseStream(recipe_).names())) {
    planned_[test.name] = settings_of(test);
  }
  for (const gen::RecipeGroup& group : recipe_.groups) {
    const Test settings =
        plan_with_settings(problem_, recipe_, {new_test_in(group.folder)}).front();
    if (!settings.is_sample()) add_group(group.schema, settings);
    for (const RecipeEntry& entry : group.entries) {
      if (takes_seed(entry)) seeded_.emplace_back(&entry, settings);
      if (entry.kind != RecipeEntry::Kind::literal) continue;
      written_.push_back(
          {planned_.at(group.folder + "/" + entry.name), &entry, entry.input.size()});
    }
  }
}

void StressPackage::read_hand_written() {
  const TestFolder folder(problem_.folder, engine_.store);
  const std::optional<gen::Lock> lock = read_lock(lock_path_of(problem_));
  std::vector<std::string> names = folder.unlisted_tests(lock);
  std::erase_if(names, [&](const std::string& name) { return planned_.contains(name); });
  const std::vector<Test> by_recipe = plan_with_settings(problem_, recipe_, names);
  std::vector<Test> tests = package::plan_tests(problem_, names);
  for (size_t index = 0; index < tests.size(); ++index) {
    Test& test = tests[index];
    // The test_group.yaml of a recipe's group may not have been written yet.
    if (std::ranges::any_of(recipe_.groups, [&](const gen::RecipeGroup& group) {
          return group.settings && test.is_in(group.folder);
        })) {
      test.args = by_recipe[index].args;
      test.checker_args = by_recipe[index].checker_args;
      test.validator_args = by_recipe[index].validator_args;
    }
    if (!fs::exists(test.answer)) test.answer.clear();
    written_.push_back({.test = test, .size = fs::file_size(test.input)});
  }
}

const std::vector<std::string>& StressPackage::all_inputs() {
  if (!schema_) {
    if (has_schema_but_no_reference(problem_)) require_new_inputs();
    throw Error({display_path(problem_.folder)}, "trying every input needs a schema",
                how_to_get_schema(problem_));
  }
  return all_inputs_.get(true, [&] { return gen::all_inputs(*schema_); });
}

std::string StressPackage::objection_to(const std::string& input, const Test& settings) const {
  if (problem_.input_validators.empty()) return {};
  Hasher hasher;
  hasher.add("objection").add(input).add(settings.args);
  hasher.add(engine::hash_files(engine::read_test_files(settings.files)));
  engine::hash_limits(problem_.checker_limits, hasher);
  for (const package::ProgramSource& validator : problem_.input_validators) {
    hasher.add(validator.name).add(engine_.builder.package_program(problem_, validator).key());
  }
  for (const auto& [name, args] : settings.validator_args) hasher.add(name).add(args);
  return engine_.store.remembered(
      hasher.finish(), [&] { return validate_input(engine_, problem_, input, settings); });
}

StressPackage::Admission StressPackage::admit(const std::string& input,
                                              const Test* settings) const {
  std::vector<const Test*> choices;
  const auto is_like_first = [&](const Group& group) {
    return have_same_arguments(group.settings, groups_.front().settings);
  };
  if (settings != nullptr) {
    choices = {settings};
  } else if (std::ranges::all_of(groups_, is_like_first)) {
    choices = {&groups_.front().settings};
  } else {
    for (const Group& group : groups_) {
      if (!group.schema || group.schema->accepts(input)) choices.push_back(&group.settings);
    }
    if (choices.empty()) choices = {&groups_.front().settings};
  }
  Admission refusal;
  for (const Test* choice : choices) {
    std::string objection = objection_to(input, *choice);
    if (objection.empty()) return {.settings = choice};
    if (refusal.objection.empty()) refusal.objection = std::move(objection);
  }
  return refusal;
}

}  // namespace judge::authoring
