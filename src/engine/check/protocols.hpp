#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/result.hpp"
#include "engine/run/execute.hpp"
#include "package/problem.hpp"

/// How the checkers and interactors of each kind are called, and how their answers are read.
namespace judge::engine {

struct Outputs {
  std::string_view input;
  std::string_view answer;
  std::string_view output;
  /// A Lemon checker's first argument is the test's full score.
  std::vector<std::string> checker_args;
  /// Put in the checker's working folder.
  std::vector<sandbox::FileView> files;
};

struct Check {
  bool accepted = false;
  /// The rule that broke, the first difference, or an accepting checker's remark. One printable
  /// line.
  std::string message;
  Award award;
  /// Whether the checker wrote a teammessage.txt. `message` is then for the teacher alone.
  bool has_team_message = false;
  /// Printable, and cut to a readable size.
  std::string team_message;
  /// All that the checker wrote for the judges, where the problem expects messages. It may hold any
  /// bytes.
  std::string judge_message;
  /// The rule that the checker says was broken. Empty if the output was accepted.
  std::string rule;
  /// Where an accepted output differs from the answer in letter case, or empty. Only the default
  /// comparison sets this, and its verdicts are not stored, so `fields` leaves this out.
  std::string case_difference;
  /// The output was rejected only for its letter case. This too comes from the default comparison
  /// alone.
  bool is_right_but_for_case = false;

  static void fields(auto& self, auto& each) {
    each(self.accepted, self.message, self.award);
    each(self.has_team_message, self.team_message, self.judge_message, self.rule);
  }
};

enum class Role { checker, interactor };

constexpr int icpc_accepts = 42;
constexpr int icpc_rejects = 43;
/// The folder whose files come back from a checker or an interactor.
constexpr std::string_view feedback_folder = "feedback";
/// The file in that folder that a testlib interactor writes for the checker.
constexpr std::string_view interactor_log = "log";

/// The solution's source files as the checker or the interactor gets them. Empty unless the problem
/// lets its checker see the source.
std::vector<File> source_for_checker(const Problem& problem, const Program& checker,
                                     const Program& solution);

/// The solution's files that are safe to put in the checker's folder. Any that the checker could
/// mistake for one of its own, or load as code, is left out.
std::vector<sandbox::FileView> visible_to(const Program& checker, const std::vector<File>& written);

/// How to run a checker or an interactor. The result points into `outputs`, which must outlive it.
Invocation tool_invocation(const Problem& problem, const package::ProgramSource& tool, Role role,
                           const Outputs& outputs);

/// Whether an interactor that exited like this lets the solution go on to its own end.
bool is_acceptance(package::Protocol protocol, const Execution& run);

/// Throws if the tool crashed, hung or broke its protocol.
Check read_check(const Problem& problem, const package::ProgramSource& tool, Role role,
                 const Outputs& outputs, const Execution& run);

/// What a checker or a validator said, on one printable line.
std::string feedback_of(const Execution& run);

}  // namespace judge::engine
