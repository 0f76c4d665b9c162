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
  /// These limits replace the test's own.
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
  /// Set if the output needs no further check, because an interactor, the checker of a pass or a
  /// missing output file has already decided.
  std::optional<Check> check;
  /// The solution's source and the files that it wrote, if the problem lets the checker see them.
  std::vector<File> written;
  std::string transcript;
  /// What is wrong with where the output was written, or empty.
  std::string slip;
  /// These two are for a unit test: the checks that failed, and whether the framework skipped the
  /// test.
  std::string assertion;
  bool was_skipped = false;
};

/// Whether the package's interactor or checker takes part in running a solution, which means that
/// the run needs the answer too.
bool is_conversation(const Problem& problem);

/// Runs the program in the problem's way: on its streams, on files, with an interactor, or in
/// several passes. Throws for JE.
CaseRun run_case(Engine& engine, const Problem& problem, const Program& program, const Case& test);

}  // namespace judge::engine
