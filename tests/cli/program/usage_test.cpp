// The help, the version, and what a slip on the command line is told.

#include <gmock/gmock.h>

#include <regex>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

class Usage : public testing::Test {
 protected:
  CommandResult judge(const std::string& words) const {
    return run_judge(scratch, split_words(words));
  }

  void expect_refused(const std::string& words, const std::string& message) const {
    const CommandResult run = judge(words);
    EXPECT_EQ(run.status, 2) << words;
    EXPECT_THAT(run.errors, testing::StartsWith("judge: " + message)) << words;
  }

  /// The lines under a heading of the help, up to an empty one.
  std::vector<std::string> help_section(const std::string& command,
                                        const std::string& heading) const {
    const std::vector<std::string> lines = split_lines(judge(command + " --help").output);
    auto first = std::ranges::find(lines, heading);
    if (first != lines.end()) ++first;
    return {first, std::find(first, lines.end(), "")};
  }

  Scratch scratch;
};

TEST_F(Usage, TheVersionIsTheProjects) {
  const std::string build = read_file(source_folder() / "CMakeLists.txt");
  std::smatch version;
  ASSERT_TRUE(std::regex_search(build, version, std::regex(R"(project\(judge VERSION (\S+))")));
  const CommandResult run = judge("--version");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.output, "judge " + version.str(1) + "\n");
}

TEST_F(Usage, EveryCommandsHelpHasAnExampleThatParses) {
  const std::vector<std::string> commands = help_section("", "Commands:");
  ASSERT_GE(commands.size(), 12U);
  for (const std::string& line : commands) {
    const std::string name = split_words(line).at(0);
    const std::vector<std::string> example = help_section(name, "Example:");
    ASSERT_THAT(example, testing::ElementsAre(testing::StartsWith("  judge " + name)));
    // The level is looked at only after the whole line has been parsed, and before any work.
    expect_refused(replace_all(example[0], "  judge ", "") + " --sandbox stop",
                   "unknown sandbox level 'stop'");
  }
}

TEST_F(Usage, HelpIsAlsoACommand) {
  EXPECT_EQ(judge("help").output, judge("--help").output);
  for (const char* words :
       {"-j 1 help new", "--json help new", "help -j 1 new", "--jobs=1 help help new"}) {
    EXPECT_EQ(judge(words).output, judge("new --help").output) << words;
  }
  const CommandResult run = judge("help grade");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.output, testing::HasSubstr("Usage: judge grade"));
}

TEST_F(Usage, AWrongWordIsNamed) {
  expect_refused("", "no command was given");
  expect_refused("grde", "unknown command 'grde'\n  Did you mean 'grade'?");
  expect_refused("version", "unknown command 'version'\n  Did you mean '--version'?");
  expect_refused("help grde", "unknown command 'grde'\n  Did you mean 'grade'?");
  expect_refused("-V", "unknown option '-V'\n  Did you mean '--version'?");
  expect_refused("grade a —dry-run",
                 "'—dry-run' is one argument too many\n  It starts with a long");
  expect_refused("please grade", "unknown command 'please'");
  expect_refused("grade", "SUBMISSIONS is required\n  See: judge grade --help");
  expect_refused("grade --dryrun", "unknown option '--dryrun'\n  Did you mean '--dry-run'?");
  expect_refused("grade a --output=b", "unknown option '--output'\n  Did you mean '--out'?");
  expect_refused("grade a --frobnicate", "unknown option '--frobnicate'\n  See: judge grade");
  expect_refused("--dry-run grade a", "unknown option '--dry-run'\n  A command's own options go");
  expect_refused("grade My Class.zip", "'Class.zip' is one argument too many\n  If a name has");
  expect_refused("grade a --out", "--out needs a value\n  Write --out DIR.");
  expect_refused("--config", "--config needs a value");
  expect_refused("grade a --out b --out c --json", "--out is given more than once");
}

TEST_F(Usage, SwappedArgumentsAndTheWrongFolderAreNoticed) {
  scratch.write("course/judge.yaml", "problems: [sum]\n");
  scratch.write("course/class/ada/sum.c", sum_in_c);
  const std::string outside =
      "there is no judge.yaml here or above\n  Run this in course, or add --config "
      "course/judge.yaml";
  expect_refused("grade course/class", outside);
  for (const std::string command : {"run", "stress"}) {
    expect_refused(command + " sum course/class/ada/sum.c", outside);
    expect_refused(command + " course/class/ada/sum.c sum",
                   "course/class/ada/sum.c: this is a submission, and the problem comes first");
  }
}

}  // namespace
}  // namespace judge::test
