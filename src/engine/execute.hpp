#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/program.hpp"
#include "engine/result.hpp"
#include "engine/runner.hpp"
#include "package/problem.hpp"

namespace judge {

struct Invocation {
  std::string_view input;
  std::vector<std::string> args;
  /// As they apply: see limits_for.
  Limits limits;
  /// Put in its working folder.
  std::vector<sandbox::FileView> files;
  /// As in sandbox::Request.
  std::string collect;
  /// A package's checker, validator or generator. Its limits are only a safeguard, so they reserve
  /// little memory and a near miss is not timed again.
  bool is_tool = false;
};

struct Execution {
  /// AC if it ended well, whatever it printed. Otherwise TLE, MLE, OLE or RTE.
  Verdict verdict = Verdict::je;
  std::string message;
  /// An exception that its runtime reported, even if it then exited with 0.
  std::string error_line;
  sandbox::Measurement measurement;
  std::string output;
  std::string errors;
  std::vector<File> collected;

  /// Whether it exited by itself, within its limits, with this status.
  bool exited_with(int status) const;
};

/// The problem's limits, with the language's time factor.
Limits limits_for(const Problem& problem, const Language& language);

void hash_limits(const Limits& limits, Hasher& hasher);

/// Runs the program once, or twice if other work could explain a timeout. Nothing is stored.
/// Throws for a failure of ours.
Execution execute(Runner& runner, const Program& program, const Invocation& invocation);

}  // namespace judge
