#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/on_progress.hpp"
#include "package/problem.hpp"

namespace judge::authoring {

/// What a program of the package made of inputs that were drawn from a draft.
struct DraftTrial {
  std::size_t tried = 0;
  std::size_t refused = 0;
  /// The shortest input that it refused, and why.
  std::string input;
  std::string reason;
};

struct SchemaDraft {
  std::string problem;
  /// The whole of input.yaml.
  std::string text;
  std::size_t tests = 0;
  /// Whether the problem has a recipe that cannot make its tests until there is a schema.
  bool recipe_waits = false;
  /// The tests that the draft accepts only once their spacing is mended.
  std::vector<Error> untidy;
  /// Whether such a test is an error once there is a schema, as it is in an ICPC package.
  bool needs_tidy_tests = false;
  /// The tests that it does not accept.
  std::vector<Error> rejected;
  /// The tests that the package's own validators refuse. The draft accepts them like any other.
  std::vector<Error> invalid;
  /// Empty if the package has no such program, or it could not be run.
  std::optional<DraftTrial> validators;
  std::optional<DraftTrial> reference;
  /// Why a draw found no input, if one did.
  std::string draw_failure;
  /// What the tests and the programs could not tell, in whole sentences.
  std::vector<std::string> doubts;
  std::vector<std::string> notes;
  /// Where it was saved, if it was.
  fs::path file;
  /// Why it was not saved, if that was asked for.
  std::optional<Error> save_failure;

  /// Whether it accepts every test, and nothing has shown that it allows too much.
  bool passes_checks() const;
};

/// Drafts a schema from the problem's tests, and tries it on the validators and the reference.
/// Any schema that the problem has is ignored. `recipe_waits` is what waits_for_schema says.
SchemaDraft draft_schema(Engine& engine, const Problem& problem, bool recipe_waits,
                         const OnProgress& progress);

}  // namespace judge::authoring
