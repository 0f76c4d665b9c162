// The inputs, the answers and the package's tests of its own validators.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "authoring/generate/fresh.hpp"
#include "authoring/verify/parts.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/run/run_case.hpp"
#include "generators/schema/schema.hpp"
#include "generators/schema/spacing.hpp"
#include "package/load.hpp"
#include "package/tree.hpp"

namespace judge::authoring::verifying {
namespace {

using package::PackageTree;

std::optional<Error> fault_in(Engine& engine, const Problem& problem,
                              const std::optional<gen::Schema>& schema, const Test& test) {
  return fault_in_input(engine, problem, schema, test,
                        *engine.test_data.read(problem, test.input).text,
                        place_of(problem, test, test.input).file);
}

using TestCheck = std::function<std::optional<Error>(const Test&)>;

std::vector<std::optional<Error>> check_each(Engine& engine, const std::vector<Test>& tests,
                                             const TestCheck& check) {
  std::vector<std::optional<Error>> errors(tests.size());
  engine.workers.for_each(tests.size(), [&](size_t index) { errors[index] = check(tests[index]); });
  return errors;
}

/// Only the ICPC's format demands tidy spacing, so elsewhere a schema must not turn tests that
/// have served well into errors.
void excuse_spacing(Engine& engine, const Problem& problem, const gen::Schema& schema,
                    std::vector<std::optional<Error>>& errors, Verification& found) {
  std::vector<Error> untidy;
  for (size_t index = 0; index < errors.size(); ++index) {
    if (!errors[index]) continue;
    const Test& test = problem.tests[index];
    const auto input = engine.test_data.read(problem, test.input).text;
    const std::optional<std::string> mended = gen::respaced(schema, *input);
    if (!mended || !validate_input(engine, problem, *input, test).empty()) continue;
    untidy.push_back(gen::spacing_fault(*input, *mended, errors[index]->where().file));
    errors[index].reset();
  }
  if (untidy.empty()) return;
  std::string message = untidy.front().message();
  if (untidy.size() > 1)
    message += fmt::format(", and {} untidy",
                           count_of(untidy.size() - 1, "more test is", "more tests are"));
  found.warnings.emplace_back(untidy.front().where(), message, untidy.front().remedy());
}

/// Why the file is not accepted as an output for the test, or nothing.
std::optional<std::string> objection_to(Engine& engine, const Problem& problem, const Test& test,
                                        const fs::path& output) {
  const engine::Check check =
      check_output(engine, problem, test, *engine.test_data.read(problem, output).text);
  return check.accepted ? std::nullopt : std::optional(check.message);
}

void warn_of_unused_files(PackageTree& tree, const fs::path& folder, Verification& found) {
  const PackageTree::Listing listing = tree.list(folder);
  std::vector<std::string> unused = listing.misnamed();
  for (const PackageTree::Entry& entry : listing.entries) {
    const std::string stem = entry.path.stem();
    if (entry.is_folder && !entry.name.ends_with(".files")) {
      warn_of_unused_files(tree, entry.path, found);
    } else if (listing.find(stem + ".in") == nullptr &&
               !contains(split_words("test_group testdata readme"), to_lower(stem))) {
      unused.push_back(entry.name);
    }
  }
  if (unused.empty()) return;
  found.warnings.emplace_back(
      place_of(folder), fmt::format("no test is made of {}", join(unused, ", ")),
      "Each needs a NAME.in, with only a-z, A-Z, digits, _, . and - in its name.");
}

void warn_of_unused_self_tests(const Problem& problem, Verification& found) {
  PackageTree tree(problem.folder);
  for (const char* name : {"data/invalid_input", "data/invalid_output", "data/valid_output"}) {
    const auto folder = problem.is_icpc() ? tree.find(name) : std::nullopt;
    if (folder && folder->is_folder) warn_of_unused_files(tree, folder->path, found);
  }
}

void check_invalid_inputs(Engine& engine, const Problem& problem, Verification& found) {
  const std::vector<Test> tests = self_tests(problem, "invalid_input");
  if (tests.empty()) return;
  const std::optional<gen::Schema> schema = schema_of(problem);
  const auto errors = check_each(engine, tests, [&](const Test& test) -> std::optional<Error> {
    // The file is read without decoding, since its line ends may be what makes it invalid.
    if (fault_in_input(engine, problem, schema, test, read_file(test.input), "")) return {};
    return Error(place_of(test.input), "this input should be invalid, but nothing rejects it",
                 "Tighten the schema or a validator, or remove the file.");
  });
  if (!has_unsupported_validators(problem)) {
    add_first_errors(problem, errors, "invalid inputs are let through", found);
    return;
  }
  for (const std::optional<Error>& error : errors) {
    if (!error) continue;
    found.notes.push_back(error->where().file + " is left to a validator that is not run");
  }
}

void check_example_outputs(Engine& engine, const Problem& problem, bool should_pass,
                           Verification& found) {
  const std::string folder = should_pass ? "valid_output" : "invalid_output";
  const std::vector<Test> tests = self_tests(problem, folder);
  if (tests.empty()) return;
  if (engine::is_conversation(problem)) {
    found.add_error({place_of(problem.folder / "data" / folder),
                     "an interactive or multi-pass problem has no one output to test",
                     "Remove the folder, and file solutions in submissions/ instead."});
    return;
  }
  engine::require_valid_flags(problem, tests);
  const std::optional<gen::Schema> schema = schema_of(problem);
  const auto errors = check_each(engine, tests, [&](const Test& test) -> std::optional<Error> {
    const fs::path output = output_file_of(test);
    for (const fs::path& file : {test.answer, output}) {
      if (fs::exists(file)) continue;
      return Error(place_of(file), "this file is missing",
                   fmt::format("A test in {} is an .in, an .ans and an .out file.", folder));
    }
    if (auto fault = fault_in(engine, problem, schema, test)) return fault;
    const std::optional<std::string> objection = objection_to(engine, problem, test, output);
    if (should_pass != objection.has_value()) return {};
    return Error(place_of(output),
                 objection ? "this output should be accepted, but is not: " + *objection
                           : "this output should be rejected, but is accepted",
                 "Correct the checker, its arguments or the file.");
  });
  add_first_errors(problem, errors, "tests in " + folder + " fail", found);
}

}  // namespace

bool has_unsupported_validators(const Problem& problem) {
  PackageTree tree(problem.folder);
  const auto is_script = [](const fs::path& file) {
    return file.extension() == ".ctd" || file.extension() == ".viva";
  };
  return std::ranges::any_of(
      split_words("input_validators input_format_validators"), [&](const std::string& name) {
        const auto folder = tree.find(name);
        return folder && std::ranges::any_of(tree.check_contents(*folder), is_script);
      });
}

fs::path output_file_of(const Test& test) {
  return fs::path(test.answer).replace_extension(".out");
}

std::vector<Test> self_tests(const Problem& problem, const std::string& folder) {
  PackageTree tree(problem.folder);
  const auto entry = problem.is_icpc() ? tree.find("data/" + folder) : std::nullopt;
  if (!entry) return {};
  std::vector<std::string> names;
  for (const fs::path& file : tree.check_contents(*entry)) {
    const std::string name = file.lexically_relative(tree.root() / "data").replace_extension();
    if (file.extension() == ".in" && !contains(name, ".files/")) {
      names.push_back(name);
    }
  }
  std::ranges::sort(names);
  return package::plan_tests(problem, names);
}

void check_inputs(Engine& engine, const Problem& problem, Verification& found) {
  // Checking the lock has validated them, with the bounds of their groups.
  if (!problem.recipe.empty()) return;
  if (!problem.is_icpc() && problem.schema.empty() && problem.input_validators.empty()) {
    found.notes.emplace_back("nothing validates the inputs");
  }
  const std::optional<gen::Schema> schema = schema_of(problem);
  auto errors = check_each(engine, problem.tests, [&](const Test& test) {
    return fault_in(engine, problem, schema, test);
  });
  if (schema && !problem.is_icpc()) excuse_spacing(engine, problem, *schema, errors, found);
  add_first_errors(problem, errors, "inputs are invalid", found);
}

void check_duplicates(Engine& engine, const Problem& problem, Verification& found) {
  std::map<Digest, const Test*> first_with;
  std::vector<std::pair<const Test*, const Test*>> repeats;
  for (const Test& test : problem.tests) {
    // Groups are scored separately, so two groups may share an input.
    Hasher hasher;
    hasher.add(test.group).add(fs::path(test.name).parent_path().native());
    hasher.add(engine.test_data.describe(problem, test.input).digest)
        .add(test.args)
        .add(test.checker_args);
    hasher.add(engine::hash_files(engine::read_test_files(test.files)));
    if (engine::is_conversation(problem))
      hasher.add(engine.test_data.describe(problem, test.answer).digest);
    const auto [first, is_new] = first_with.emplace(hasher.finish(), &test);
    if (!is_new) repeats.emplace_back(&test, first->second);
  }
  if (repeats.empty()) return;
  constexpr size_t most_named = 4;
  std::string message = "this has the same input as " + repeats.front().second->name;
  for (size_t index = 1; index < std::min(repeats.size(), most_named); ++index) {
    message += fmt::format(", {} as {}", repeats[index].first->name, repeats[index].second->name);
  }
  if (repeats.size() > most_named) {
    message += fmt::format(", and {} more repeat others", repeats.size() - most_named);
  }
  const Test& test = *repeats.front().first;
  found.warnings.emplace_back(place_of(problem, test, test.input), message,
                              problem.recipe.empty()
                                  ? "A repeat catches nothing new. Remove it, or change it."
                                  : "A repeat catches nothing new. Change its entry or the seed in "
                                    "generators/tests.yaml.");
}

void check_comparison(Engine& /*engine*/, const Problem& problem, Verification& found) {
  // A checker's arguments may well differ from test to test.
  if (problem.checker || engine::is_conversation(problem) || !problem.has_secret_tests()) return;
  std::set<std::multiset<std::string>> flags_of_secrets;
  const auto flags = [](const Test& test) {
    return std::multiset(test.checker_args.begin(), test.checker_args.end());
  };
  for (const Test& test : problem.tests) {
    if (!test.is_sample()) flags_of_secrets.insert(flags(test));
  }
  const auto odd = std::ranges::find_if(
      problem.tests, [&](const Test& test) { return !flags_of_secrets.contains(flags(test)); });
  if (odd == problem.tests.end()) return;
  found.warnings.emplace_back(
      place_of(problem, *odd, odd->input),
      "no secret test is compared with the same flags as this sample",
      "Give data/sample/ and data/secret/ the same flags, such as float_tolerance.");
}

void check_answers(Engine& engine, const Problem& problem, Verification& found) {
  if (engine::is_conversation(problem) || problem.checker_sees_files) return;
  auto errors = check_each(engine, problem.tests, [&](const Test& test) -> std::optional<Error> {
    const bool has_output = problem.is_icpc() && fs::exists(output_file_of(test));
    // A checker may need no answer.
    if (!has_output &&
        (!problem.checker || trim(*engine.test_data.read(problem, test.answer).text).empty()))
      return {};
    const fs::path file = has_output ? output_file_of(test) : test.answer;
    const std::optional<std::string> objection = objection_to(engine, problem, test, file);
    if (!objection) return {};
    return Error(place_of(problem, test, file), "this is rejected as an output: " + *objection,
                 problem.is_icpc() && !has_output
                     ? "Correct it or the checker. If answers have a form of their own, put a "
                       "right output in an .out file beside it."
                     : "Correct it or the checker.");
  });

  // If the checker rejects every secret answer and yet a solution passes, the answers are hints for
  // the checker and not outputs.
  size_t secret = 0;
  size_t rejected = 0;
  for (size_t index = 0; index < errors.size(); ++index) {
    if (problem.tests[index].is_sample()) continue;
    ++secret;
    if (errors[index]) ++rejected;
  }
  const auto passes = [](const VerifiedSolution& solution) {
    return solution.result && solution.result->verdict == Verdict::ac;
  };
  if (problem.checker && secret > 1 && rejected == secret &&
      std::ranges::any_of(found.solutions, passes)) {
    found.notes.emplace_back(
        "no secret answer passes as an output, so they are taken to have a form of their own");
    for (size_t index = 0; index < errors.size(); ++index) {
      if (!problem.tests[index].is_sample() || !problem.is_icpc()) errors[index].reset();
    }
  }
  add_first_errors(problem, errors, "answers are rejected", found);
}

void check_self_tests(Engine& engine, const Problem& problem, Verification& found) {
  found.attempt([&] { warn_of_unused_self_tests(problem, found); });
  found.attempt([&] { check_invalid_inputs(engine, problem, found); });
  for (const bool should_pass : {false, true}) {
    found.attempt([&] { check_example_outputs(engine, problem, should_pass, found); });
  }
}

}  // namespace judge::authoring::verifying
