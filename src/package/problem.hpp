#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/units.hpp"
#include "package/constants.hpp"

namespace judge {

/// What one run of a program may use.
struct Limits {
  Duration time = std::chrono::seconds(1);
  Bytes memory = mib(256);
  Bytes output = mib(8);
};

/// A program that a package brings.
struct ProgramSource {
  /// For messages: "output_validator", "wrong_answer/int32.cpp".
  std::string name;
  /// A file or a folder.
  fs::path path;
  /// Empty unless the package states them.
  std::string language;
  std::string entry_point;
  /// A solution is built as a submission is. Any other program may bring build and run scripts.
  bool is_solution = false;
};

/// The arguments of input validators, by their names. Those under "" are for all.
using ValidatorArgs = std::map<std::string, std::vector<std::string>>;

struct TestCase {
  /// The path below data/ without an extension: "sample/1", "secret/small/03".
  std::string name;
  /// "sample", "secret", or a group below it: "secret/small".
  std::string group;
  fs::path input;
  fs::path answer;
  /// The submission's command-line arguments.
  std::vector<std::string> args;
  /// A folder whose contents are put in the submission's working folder, or empty.
  fs::path files;
  /// For the package's output validator, or the flags of the default comparison.
  std::vector<std::string> checker_args;
  Location checker_args_where;
  ValidatorArgs validator_args;
  /// Whether a student may see its data. True for samples.
  bool full_feedback = false;

  bool is_sample() const { return group == "sample"; }
  /// Whether it belongs to this group, or lies in this folder below data/, at any depth.
  bool is_in(std::string_view group_or_folder) const;
};

/// A solution that the package files under the verdict it should get.
struct FiledSolution {
  ProgramSource source;
  /// The folder below submissions/: "accepted", "wrong_answer".
  std::string folder;
  bool is_model = false;
};

/// A problem, whatever format it was loaded from. Paths are absolute.
struct Problem {
  std::string id;
  std::string title;
  fs::path folder;

  Limits limits;
  Limits compile_limits{std::chrono::seconds(60), gib(2), mib(8)};
  Limits checker_limits{std::chrono::seconds(60), gib(2), mib(8)};
  /// The most source code that a submission may hold, where the package states it.
  std::optional<Bytes> code_limit;
  /// The languages that submissions may use. Empty allows all.
  std::vector<std::string> languages;

  /// In judging order.
  std::vector<TestCase> tests;
  /// Without one, outputs are compared with the answers.
  std::optional<ProgramSource> checker;
  std::vector<ProgramSource> input_validators;
  std::vector<FiledSolution> solutions;
  Constants constants;
  /// The files that are added to solutions, by language id or "default", with constants filled in.
  std::map<std::string, std::vector<File>> included;

  /// generators/input.yaml and generators/tests.yaml, or empty.
  fs::path schema;
  fs::path recipe;

  /// What loading found doubtful. Shown with every result.
  std::vector<std::string> warnings;

  /// The model solution, else the first accepted one, else null.
  const FiledSolution* reference() const;
};

}  // namespace judge
