#include "authoring/draft/save.hpp"

#include <fmt/core.h>

#include "authoring/generate/fresh.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/temporary.hpp"
#include "generators/recipe/missing_schema.hpp"

namespace judge::authoring {
namespace {

void require_valid_tests(const Problem& problem, const SchemaDraft& draft) {
  const size_t invalid = draft.untidy.size() + draft.rejected.size();
  if (invalid == 0) return;
  throw Error({display_path(problem.recipe)},
              fmt::format("a problem with a recipe needs tests that fit its schema exactly, and {}",
                          count_of(invalid, "test does not", "tests do not")),
              "Correct each such test, or the generator that prints it, and run judge gen. Then "
              "run this again.");
}

/// A new schema makes the lock stale, so the next command generates the tests again. This does so
/// beforehand, with a copy of the draft.
void require_same_tests(Engine& engine, const Problem& problem, const SchemaDraft& draft,
                        const OnProgress& progress) {
  const TempFolder folder;
  Problem with_draft = problem;
  with_draft.schema = folder.path() / "input.yaml";
  write_file(with_draft.schema, draft.text);
  FreshFiles fresh;
  try {
    generate_fresh(engine, with_draft, recipe_of(with_draft), fresh, progress);
  } catch (const Error& failure) {
    throw Error(failure.where(),
                "a new schema has the tests generated again, and that fails: " + failure.message(),
                "See that the generators and the reference give the same each time, with judge gen "
                "--check. Then run this again.");
  }
  for (const Test& test : with_draft.tests) {
    for (const auto& [ending, file] : {std::pair{".in", test.input}, {".ans", test.answer}}) {
      const auto made = fresh.hashes().find("data/" + test.name + ending);
      if (made == fresh.hashes().end() || made->second == sha256(read_file(file)).hex()) continue;
      throw Error({display_path(with_draft.recipe)},
                  fmt::format("a new schema has the tests generated again, and {} then differs",
                              made->first),
                  "A generator or the reference may depend on the clock or the machine. Correct "
                  "that, and run judge gen. Then run this again.");
    }
  }
}

}  // namespace

bool waits_for_schema(const Problem& problem) {
  try {
    recipe_of(problem);
    return false;
  } catch (const gen::MissingSchema&) {
    return true;
  }
}

fs::path place_for_schema(const Problem& problem) {
  if (problem.unpacked) {
    throw Error({display_path(problem.archive)}, "a schema cannot be written into an archive",
                "Unpack it and give the folder, or leave out --write.");
  }
  fs::path file = problem.folder / "generators" / "input.yaml";
  if (name_exists(file)) {
    throw Error({display_path(file)}, "this problem has a schema already, and it is kept",
                "Leave out --write to see a new draft, or remove the file first.");
  }
  return file;
}

void save_draft(Engine& engine, const Problem& problem, SchemaDraft& draft,
                const OnProgress& progress) {
  try {
    if (!problem.recipe.empty()) {
      require_valid_tests(problem, draft);
      if (!draft.recipe_waits) require_same_tests(engine, problem, draft, progress);
    }
    const fs::path file = place_for_schema(problem);
    write_file(file, draft.text);
    draft.file = file;
  } catch (const Error& failure) {
    draft.save_failure = failure;
  } catch (const std::exception& failure) {
    draft.save_failure = Error(failure.what());
  }
  if (draft.save_failure) return;
  if (!problem.recipe.empty())
    draft.notes.emplace_back("The lock covers the schema too, so run judge gen.");
  if (problem.reference() != nullptr) return;
  draft.notes.push_back(fmt::format(
      "To answer drawn inputs, judge stress needs a right solution. Put one in {}, or name it with "
      "--against.",
      display_path(problem.folder / "submissions" / "accepted")));
}

}  // namespace judge::authoring
