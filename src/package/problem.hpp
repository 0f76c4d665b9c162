#pragma once

// The package library reads a problem package of any format (ICPC, Polygon, Hydro, Luogu, or a bare
// folder of tests) into one plain struct, Problem. load.hpp has the function that does so, and each
// format has a folder in formats/.
//
// It reads the package, which is untrusted, and looks on the host for testlib.h and for the jars of
// test frameworks. It writes only to unpack an archive into a temporary folder. It never builds or
// runs a package's programs, and it uses no network, clock or terminal.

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
  /// The name that messages use: "output_validator", "wrong_answer/int32.cpp".
  std::string name;
  /// A file or a folder.
  fs::path path;
  /// These two are empty unless the package states them.
  std::string language;
  std::string entry_point;
  /// A solution is built as a submission is. Any other program may bring build and run scripts.
  bool is_solution = false;
  Protocol protocol = Protocol::icpc;
  /// Files from elsewhere in the package that are put beside it, such as testlib.h.
  std::vector<fs::path> resources;
  /// For a C++ program, the compiler options of the judge that it was written for.
  std::vector<std::string> cpp_options;
};

/// The arguments of input validators, by the validators' names. Those under "" go to all of them.
using ValidatorArgs = std::map<std::string, std::vector<std::string>>;

/// The path that stands for an input or an answer which the package means to be empty.
constexpr const char* no_test_data = "/dev/null";

struct Test {
  /// The path below data/ without an extension: "sample/1", "secret/small/03".
  std::string name;
  /// "sample", "secret", or a group below it: "secret/small".
  std::string group;
  /// If the package leaves it to judge to make the input or the answer, that path is empty until
  /// then.
  fs::path input;
  fs::path answer;
  /// The submission's command-line arguments.
  std::vector<std::string> args;
  /// A folder whose contents are put in the submission's working folder, or empty.
  fs::path files;
  /// The arguments of the package's output validator, or else the flags of the default comparison.
  std::vector<std::string> checker_args;
  Location checker_args_where;
  ValidatorArgs validator_args;
  course::LimitOverride limits;
  /// If the input is to be generated, this is the generator's name followed by its arguments.
  std::vector<std::string> made_by;
  /// If that generator writes several files, this names the one that is the input.
  std::string made_as;
  /// Whether a student may see its data. True for samples.
  bool full_feedback = false;
  /// Shown to a student who fails the test, if they may see it.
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
  /// If the package is an archive, these are its path and the temporary folder that holds `folder`.
  fs::path archive;
  std::shared_ptr<const TempFolder> unpacked;
  /// Identifies one load of the package: copies of a Problem share it, and nothing else does. An
  /// engine reads the package's tests and programs once for each load, and forgets them when the
  /// last copy is gone. So to see an edit, load the package again.
  std::shared_ptr<const void> load = std::make_shared<char>();

  /// These three mean the same as in CourseProblem.
  std::string encoding;
  bool ignores_prompts = false;
  course::Penalties penalties;

  Limits limits;
  /// Factors on the limits, by language id. A time factor here replaces the language's own.
  std::map<std::string, double> time_factors;
  std::map<std::string, double> memory_factors;
  TimeRule time_rule;
  /// Whether nobody has stated the time limit, so that it must still be found by `time_rule`.
  bool awaits_time_limit = false;
  /// If the package states no memory limit, this is the one that its format's own judges give.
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
  /// The full list of tests, if `tests` holds only some of them. Prompts and labels are learned
  /// from it, so that they come out the same as when the whole problem is judged. Usually empty.
  std::vector<Test> all_tests;
  /// Empty for a pass-fail problem.
  std::optional<ScoreGroup> scoring;
  bool lower_score_is_better = false;
  /// Scores the groups that have grader_args.
  std::optional<ProgramSource> grader;
  /// The number of points from a testlib checker that earns a test's whole worth, such as 1 or 100.
  /// It is 0 if the checker's points are taken as they are.
  double points_scale = 0;
  /// If there is no checker, outputs are compared with the answers.
  std::optional<ProgramSource> checker;
  /// Further checkers, each of which must accept the output too.
  std::vector<ProgramSource> further_checkers;
  /// Whether the checker's working folder holds the files that the solution wrote.
  bool checker_sees_files = false;
  /// Whether the checker or the interactor gets the solution's source. Two solutions with equal
  /// outputs then cannot share one verdict, which costs time. So this is set only if the text of
  /// that checker or interactor suggests that it looks for the source.
  bool checker_sees_source = false;
  /// The program that talks with the solution. A testlib interactor also writes a log, which the
  /// checker then gets.
  std::optional<ProgramSource> interactor;
  /// The most times that the checker or the interactor may have a solution run on one test.
  std::size_t most_passes = 1;
  std::vector<ProgramSource> input_validators;
  /// The programs that Test::made_by names.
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
  /// The one of those warnings which says that the time limit was inferred, or empty.
  std::string inference_warning;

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

/// The record of what the recipe gave, below the package's folder.
constexpr const char* lock_file = "generators/tests.lock";

/// Where the lock is, or will be. Throws if that is a link that leads out of the package.
fs::path lock_path_of(const Problem& problem);

}  // namespace judge::package

namespace judge {
using package::Problem;
using package::Test;
}  // namespace judge
