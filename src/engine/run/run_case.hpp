#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/check/protocols.hpp"
#include "engine/engine.hpp"
#include "engine/run/execute.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// The contents of Test::files, sorted by name.
std::vector<File> read_test_files(const fs::path& folder);

/// What an instrumented program runs with.
struct Instrumentation {
  /// In the place of the test's own.
  Limits limits;
  std::vector<std::string> environment;
};

/// One input with its answer, from a package or made on the spot.
struct Case {
  /// The test whose arguments, limits and files apply.
  const Test& settings;
  std::string_view input;
  std::string_view answer;
  std::vector<File> files = read_test_files(settings.files);
  std::optional<Instrumentation> instrumentation;
};

/// A solution's runs on one case. Its `output` is what is to be checked, wherever that was written,
/// and its time and memory are the most of any pass.
struct CaseRun : Execution {
  /// Set where an interactor, an earlier pass or a missing file has settled the matter.
  std::optional<Check> check;
  /// Its source and the files that it wrote, as far as the checker sees them.
  std::vector<File> written;
  std::string transcript;
  /// See FoundOutput.
  std::string slip;
  /// Of a unit test: what failed, as in Evidence, and whether the framework skipped it.
  std::string assertion;
  bool was_skipped = false;
};

/// Whether running a solution involves the package's programs, and with them the answer.
bool is_conversation(const Problem& problem);

/// Runs the program in the problem's way: on its streams, on files, with an interactor, or in
/// several passes. Throws for JE.
CaseRun run_case(Engine& engine, const Problem& problem, const Program& program, const Case& test);

}  // namespace judge::engine
