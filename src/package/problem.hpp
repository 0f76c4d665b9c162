#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temporary.hpp"
#include "base/units.hpp"
#include "course/limits.hpp"
#include "course/penalties.hpp"
#include "package/constants.hpp"
#include "package/expectation.hpp"
#include "package/group_hints.hpp"
#include "package/scoring.hpp"

namespace judge::package {

/// How a checker, an interactor or a validator is called, and how it answers.
enum class Protocol { icpc, testlib, lemon, hustoj, syzoj, qduoj };

/// How a time limit follows from the times of the filed solutions.
struct TimeRule {
  /// The limit is at least this many times the slowest run that must fit.
  double above_accepted = 2;
  /// A solution that must not fit takes at least this many times the limit.
  double below_too_slow = 1.5;
  Duration resolution = std::chrono::seconds(1);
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
  Protocol protocol = Protocol::icpc;
  /// Files from elsewhere in the package that are put beside it, such as testlib.h.
  std::vector<fs::path> resources;
  /// If it is C++: the compiler's options on the judge that it was written for.
  std::vector<std::string> cpp_options;
};

/// The arguments of input validators, by their names. Those under "" are for all.
using ValidatorArgs = std::map<std::string, std::vector<std::string>>;

/// Stands for an input or an answer that a package means to be empty.
constexpr const char* no_test_data = "/dev/null";

struct Test {
  /// The path below data/ without an extension: "sample/1", "secret/small/03".
  std::string name;
  /// "sample", "secret", or a group below it: "secret/small".
  std::string group;
  /// Empty until they are made, where the package leaves that to us.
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
  course::LimitOverride limits;
  /// Where the package leaves its input to be made: the generator's name, then its arguments.
  std::vector<std::string> made_by;
  /// Which file to take, where that generator writes several.
  std::string made_as;
  /// Whether a student may see its data. True for samples.
  bool full_feedback = false;
  /// For a student who fails it and may see it.
  std::string hint;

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
  std::vector<Expectation> expectations;
};

/// Whether a source that a package adds to solutions can start the program.
bool is_driver(const File& source);

enum class Format { icpc_2025, icpc_draft, icpc_legacy, polygon, luogu, hydro, bare };

struct UnitTests;

/// A problem, whatever format it was loaded from. Paths are absolute.
struct Problem {
  std::string id;
  std::string title;
  Format format = Format::icpc_2025;
  fs::path folder;
  /// Where the package is an archive: its path, and what holds `folder`.
  fs::path archive;
  std::shared_ptr<const TempFolder> unpacked;
  /// Shared by copies, and by nothing else. An engine reads the package's tests and programs once
  /// for each load, and lets them go with it. So to see an edit, load the package again.
  std::shared_ptr<const void> load = std::make_shared<char>();

  /// As in CourseProblem.
  std::string encoding;
  bool ignores_prompts = false;
  course::Penalties penalties;

  Limits limits;
  /// By language id. A time factor replaces the language's own.
  std::map<std::string, double> time_factors;
  std::map<std::string, double> memory_factors;
  TimeRule time_rule;
  /// Nobody has stated the time limit, and it is still to be found by the rule.
  bool awaits_time_limit = false;
  /// Where the package states no memory limit: the one that its format's own judges give.
  std::optional<Bytes> customary_memory;
  Limits compile_limits{std::chrono::seconds(60), gib(2), mib(8)};
  Limits checker_limits{std::chrono::seconds(60), gib(2), mib(8)};
  /// The most source code that a submission may hold, where the package states it.
  std::optional<Bytes> code_limit;
  /// The languages that submissions may use. Empty allows all.
  std::vector<std::string> languages;
  course::FileIo files;

  /// In judging order.
  std::vector<Test> tests;
  std::vector<GroupHint> group_hints;
  /// Where `tests` lacks the generated ones, and prompts must still be told as in judging.
  std::vector<Test> all_tests;
  /// Without it, the problem is pass-fail.
  std::optional<ScoreGroup> scoring;
  bool lower_score_is_better = false;
  /// Scores the groups that have grader_args.
  std::optional<ProgramSource> grader;
  /// The number by which a testlib checker means all that a test is worth. 0 if it gives points.
  double points_scale = 0;
  /// Without one, outputs are compared with the answers.
  std::optional<ProgramSource> checker;
  /// These must accept too.
  std::vector<ProgramSource> further_checkers;
  /// Whether the checker's working folder holds the files that the solution wrote.
  bool checker_sees_files = false;
  /// Whether the checker or the interactor gets the solution's source. Programs then cannot share
  /// its verdict on equal outputs, so this is set only where its own source may look for it.
  bool checker_sees_source = false;
  /// Talks with the solution. One of testlib's also writes a log, which a checker then gets.
  std::optional<ProgramSource> interactor;
  /// How often the checker or the interactor may have a solution run on one test.
  std::size_t most_passes = 1;
  std::vector<ProgramSource> input_validators;
  /// Those that Test::made_by names.
  std::vector<ProgramSource> generators;
  std::vector<FiledSolution> solutions;
  Constants constants;
  /// The files that are added to solutions, by language id or "default", with constants filled in.
  std::map<std::string, std::vector<File>> included;

  /// Null unless the submission is a function or a class that unit tests call.
  std::shared_ptr<const UnitTests> unit_tests;

  /// generators/input.yaml and generators/tests.yaml, or empty.
  fs::path schema;
  fs::path recipe;

  /// What loading found doubtful. Shown with every result.
  std::vector<std::string> warnings;

  /// The model solution, else the first accepted one, else null.
  const FiledSolution* reference() const;
  /// Raises the output limit, if need be, to well above the size of this answer.
  void make_room_for(const fs::path& answer);
  bool has_secret_tests() const;
  /// Whether the package's own code starts the program, so that students hand in what it calls.
  bool takes_libraries() const;
  /// Whether a filed solution is expected to draw a certain message from the checker.
  bool expects_messages() const;
  bool is_icpc() const {
    return format == Format::icpc_2025 || format == Format::icpc_draft ||
           format == Format::icpc_legacy;
  }
};

}  // namespace judge::package

namespace judge {
using package::Problem;
using package::Test;
}  // namespace judge
