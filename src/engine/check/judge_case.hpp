#pragma once

#include <string>

#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "engine/run/run_case.hpp"
#include "package/problem.hpp"

namespace judge::engine {

struct JudgedCase {
  /// It has no name yet. It has evidence unless the verdict is AC.
  TestResult result;
  /// The output that was checked, wherever the program wrote it.
  std::string output;
  std::string transcript;
  /// Whether the result depends on the problem's LabelBasis too.
  bool was_read_twice = false;
};

/// Runs the program on the case and checks its output. Throws for JE.
JudgedCase judge_case(Engine& engine, const Problem& problem, const Program& program,
                      const Case& test);

/// The half of judge_case that follows run_case.
JudgedCase judge_execution(Engine& engine, const Problem& problem, const Program& program,
                           const Case& test, CaseRun run);

/// Judges a solution against its own output, which becomes the case's answer. The answer is empty
/// if the problem has an ICPC interactor or several passes.
JudgedCase make_answer(Engine& engine, const Problem& problem, const Program& solution, Case test);

}  // namespace judge::engine
