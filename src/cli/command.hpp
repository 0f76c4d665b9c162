#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace judge::cli {

class Session;

enum class ExitStatus { all_is_well = 0, rejected = 1, error = 2 };

/// An option ("--out") or a positional argument ("PROBLEM"), and where its value goes.
struct Argument {
  /// Takes a value that is not empty. Throws if it is wrong.
  using Parser = std::function<void(const std::string&)>;

  std::string name;
  std::variant<bool*, std::string*, std::vector<std::string>*, std::optional<std::uint64_t>*,
               Parser>
      target;
  std::string help;
  /// What the help calls an option's value: "DIR".
  std::string value_name;
  bool required = false;
};

inline Argument required_argument(std::string name, std::string* target, std::string help) {
  return {std::move(name), target, std::move(help), "", true};
}

inline Argument problem_argument(std::string* target) {
  return required_argument("PROBLEM", target, "An id from judge.yaml, or the path of a package");
}

inline Argument no_diagnosis_flag(bool* target) {
  return {"--no-diagnosis", target, "Do not look for the line at which a program goes wrong"};
}

inline Argument submission_argument(std::string* target) {
  return required_argument("SUBMISSION", target,
                           "A source file, a folder of sources or a compiled program");
}

/// Describes a command as data, so that only one source has to compile CLI11.
struct Command {
  std::string name;
  std::string summary;
  std::string example;
  /// Their targets are kept alive by `run`.
  std::vector<Argument> arguments;
  std::function<ExitStatus(Session&)> run;
};

Command run_command();
Command grade_command();
Command serve_command();
Command merge_command();
Command export_command();
Command schema_command();
Command gen_command();
Command stress_command();
Command verify_command();
Command mutate_command();
Command init_command();
Command new_command();
Command doctor_command();
Command cache_command();

/// Fills in the arguments' targets, and returns the command that was named. Returns null after
/// printing the help or the version. Throws Error for wrong usage.
const Command* parse_command_line(int argc, char** argv, const std::vector<Command>& commands,
                                  const std::vector<Argument>& common);

}  // namespace judge::cli
