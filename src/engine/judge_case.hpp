#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/engine.hpp"
#include "engine/execute.hpp"
#include "engine/result.hpp"
#include "package/problem.hpp"

namespace judge {

/// One input with its answer, from a package or made on the spot.
struct Case {
  std::string_view input;
  std::string_view answer;
  std::vector<std::string> args;
  std::vector<std::string> checker_args;
  std::vector<sandbox::FileView> files;
};

struct JudgedCase {
  /// Without a name. It has evidence unless it is AC.
  TestResult result;
  /// All that the program printed.
  std::string output;
};

/// Runs the program on the case and checks its output. Throws for JE.
JudgedCase judge_case(Engine& engine, const Problem& problem, const Program& program,
                      const Case& test);

/// The two halves of judge_case. The first does not need the answer.
Execution run_case(Engine& engine, const Problem& problem, const Program& program,
                   const Case& test);
JudgedCase judge_execution(Engine& engine, const Problem& problem, const Case& test, Execution run);

/// The contents of TestCase::files, sorted by name.
std::vector<File> read_test_files(const fs::path& folder);
Digest hash_files(const std::vector<File>& files);

/// Everything that decides a test's result.
struct ResultRequest {
  /// A program's key covers its files, its toolchain, the sandbox level and the build of judge.
  Digest program;
  Digest checker;
  Digest input;
  Digest answer;
  Digest files;
  std::vector<std::string> args;
  std::vector<std::string> checker_args;
  Limits limits;
  std::string cpu_model;

  Digest key() const;
};

/// As judge_case, for one of the package's tests, and through the store.
TestResult judge_test(Engine& engine, const Problem& problem, const Program& program,
                      const TestCase& test);

}  // namespace judge
