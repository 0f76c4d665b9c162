#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/workspace.hpp"
#include "authoring/draft/draft.hpp"
#include "authoring/mutate/mutate.hpp"
#include "authoring/verify/verify.hpp"
#include "report/summaries.hpp"

/// The use cases of a problem's author. A request names a problem by its id in judge.yaml, or by
/// the path of its package.
namespace judge::app {

struct GenerateRequest {
  /// Only compares the data and a fresh generation with tests.lock.
  bool check = false;
  /// Otherwise a problem without a recipe is passed over.
  bool needs_recipe = true;
};

authoring::Generation generate(Workspace& workspace, const CourseProblem& entry,
                               const GenerateRequest& request, const OnStep& on_step = unwatched);

authoring::Verification verify(Workspace& workspace, const CourseProblem& entry,
                               const OnStep& on_step = unwatched,
                               const authoring::PartToVerify& part = {});

struct SchemaRequest {
  std::string problem;
  /// Saves the draft as generators/input.yaml, which must not exist.
  bool write = false;
};

authoring::SchemaDraft draft_schema(Workspace& workspace, const SchemaRequest& request,
                                    const OnStep& on_step = unwatched);

struct StressRequest {
  std::string problem;
  std::string submission;
  bool exhaustive = false;
  bool no_diagnosis = false;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> runs;
  /// Adds the failing input to the problem's tests.
  bool save = false;
  /// A program to give the answers in the reference's place: a path, or a filed solution's name.
  std::string against;
  /// Each is such as "n=1..8".
  std::vector<std::string> bounds;
};

/// Leaves the report's `command` to the caller.
report::StressReport stress(Workspace& workspace, const StressRequest& request,
                            const OnStep& on_step = unwatched);

struct MutateRequest {
  std::string problem;
  /// Adds tests that close the holes.
  bool fix = false;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> mutants;
};

struct MutateOutcome {
  authoring::MutationResult result;
  /// Whether `fix` is possible for this package.
  bool can_be_fixed = false;
};

MutateOutcome mutate(Workspace& workspace, const MutateRequest& request,
                     const OnStep& on_step = unwatched);

using report::ExportFormat;

struct ExportRequest {
  std::string problem;
  ExportFormat format = ExportFormat::modern;
  /// Empty for a name that follows from the problem's id.
  std::string out;
};

report::ExportSummary export_problem(Workspace& workspace, const ExportRequest& request,
                                     const OnStep& on_step = unwatched);

struct AutograderRequest {
  /// The assignment whose problems are taken if none are named. If it is empty too, all problems
  /// are taken.
  std::string assignment;
  std::vector<std::string> problems;
  /// Empty for autograder.zip.
  fs::path file;
};

/// Writes a Gradescope autograder, and returns what went into it.
report::AutograderSummary export_autograder(Workspace& workspace, const AutograderRequest& request,
                                            const OnStep& on_step = unwatched);

}  // namespace judge::app
