#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/build/program.hpp"
#include "engine/result.hpp"
#include "engine/run/runner.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// The time that a test framework takes before the student's code runs, which is not charged.
struct Startup {
  Duration usual_time{};
  /// The processor time that it took in this run. Empty if it never ended.
  std::function<std::optional<Duration>(const sandbox::Captured&)> measure;
};

struct Invocation {
  std::string_view input;
  std::vector<std::string> args;
  /// The limits after the language's factors. See limits_for.
  Limits limits;
  /// Put in its working folder.
  std::vector<sandbox::FileView> files;
  /// If the program has a data file of this name, in any letter case, that file is left out.
  std::string withheld_file;
  /// A folder within the working folder, whose files are returned after the run. "." returns all
  /// files, and an empty name returns none.
  std::string collect;
  /// A package's checker, validator or generator. Its limits are only a safeguard, so they reserve
  /// little memory and a near miss is not timed again.
  bool is_tool = false;
  /// NAME=value, beside those of its language.
  std::vector<std::string> environment;
  /// Which of the two programs of a submission with unit tests to run, by its folder: "sample/".
  std::string part;
  Startup startup;
  /// Lets the program start processes, even if its language does not allow that.
  bool may_fork = false;
};

struct Execution : sandbox::Captured {
  /// AC if it ended well, whatever it printed. Otherwise TLE, MLE, OLE or RTE.
  Verdict verdict = Verdict::je;
  std::string message;
  /// An exception that its runtime reported, even if it then exited with 0.
  std::string error_line;

  /// Whether it exited by itself, within its limits, with this status.
  bool exited_with(int status) const;
  /// What caused an RTE. It is `other` for any other verdict.
  Cause cause() const;
  /// The content of a collected file, or null.
  const std::string* find_collected(std::string_view name) const;
};

struct Interaction {
  Execution program;
  Execution interactor;
  /// Whether the interactor ended before it could know that the program had ended.
  bool interactor_ended_first = false;
  std::string transcript;
};

/// The problem's limits, or a test's own, with the language's time factor.
Limits limits_for(const Problem& problem, const Language& language,
                  const course::LimitOverride& own = {});

/// The invocation's files, and the program's own data files whose names do not clash with them.
std::vector<sandbox::FileView> working_files(const Program& program, const Invocation& invocation);

void hash_limits(const Limits& limits, Hasher& hasher);

/// Runs the program once, or twice if other work could explain a timeout. Nothing is stored.
/// Throws for a failure of ours.
Execution execute(Runner& runner, const Program& program, const Invocation& invocation);

/// Like execute, for a program that talks to an interactor. When the interactor ends and `accepts`
/// returns false for it, the program is stopped.
Interaction interact(Runner& runner, const Program& program, const Invocation& invocation,
                     const Program& interactor, const Invocation& interactor_invocation,
                     const std::function<bool(const Execution&)>& accepts);

}  // namespace judge::engine
