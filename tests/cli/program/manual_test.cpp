// Follows the README and the guides as a reader would, and compares the output that they show.

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "base/strings.hpp"
#include "tests/support/command.hpp"
#include "tests/support/manual_page.hpp"

namespace judge::test {
namespace {

/// With the reason. Every other command is run.
const std::map<std::string, std::string> commands_not_run{
    {"scripts/test", "It is what runs this test."},
    {"scripts/demo", "It would rebuild the program under test. Its grading is in the README too."},
    {"judge serve --roster examples/roster.csv", "It never ends. tests/serve starts servers."},
    {"cpack --config build/CPackConfig.cmake -B build", "install_test.cpp makes the package."},
    {"sudo apt-get install ./build/judge_*.deb", "It needs root, and would change the machine."},
};

/// These exit with 1, and all others with 0.
const std::set<std::string> commands_that_reject{
    "judge run buckets examples/class/bo/buckets.py",
    "judge run leap week4/ada/leap.py",
    "judge run varlen-practice prompt.py",
    "judge run varlen-practice table.py",
    "judge stress buckets solutions/buckets/run_time_error/short_table.py",
    "judge stress varlen solutions/varlen/wrong_answer/floating_point.c",
    "judge stress varlen varlen.py",
    "judge stress product product/submissions/wrong_answer/two_greatest.py --save",
};

/// By student and problem: a verdict, or "none".
using VerdictTable = std::map<std::string, std::map<std::string, std::string>>;

/// The table in examples/README.md, whose cells read "AC" or "WA: the reason".
VerdictTable documented_verdicts() {
  VerdictTable table;
  std::vector<std::string> heading;
  for (const std::string& line : split_lines(read_file(source_folder() / "examples/README.md"))) {
    if (!line.starts_with("| ")) continue;
    std::vector<std::string> cells;
    for (const std::string& cell : split(line.substr(1, line.size() - 2), '|')) {
      cells.emplace_back(trim(cell.substr(0, cell.find(':'))));
    }
    for (size_t i = 1; i < heading.size(); ++i) table[cells[0]][heading[i]] = cells.at(i);
    if (heading.empty()) heading = cells;
  }
  return table;
}

VerdictTable graded_verdicts(const Json& results) {
  VerdictTable table;
  for (const Json& student : results["students"]) {
    for (const auto& [problem, result] : student["problems"].items()) {
      table[student["id"].get<std::string>()][problem] =
          result.is_null() ? "none" : result["verdict"].get<std::string>();
    }
  }
  return table;
}

/// A reader whose home is the scratch folder, so all pages of one test share a cache.
class Manual : public testing::Test {
 protected:
  /// The system's compilers come first, since the pages show what they give.
  CommandResult type(const std::string& command) const {
    return run_command(scratch / folder,
                       {"-u", "XDG_CACHE_HOME", "HOME=" + scratch.path().string(), "bash", "-c",
                        "PATH=$HOME/.local/bin:/usr/bin:$PATH; " + command});
  }

  void follow_command(const PageStep& step) {
    SCOPED_TRACE(step.subject);
    const std::vector<std::string> words = split_words(step.subject);
    if (commands_not_run.contains(step.subject)) {
      passed_over.insert(step.subject);
    } else if (words.at(0) == "cd") {
      folder /= words.at(1);
    } else {
      ASSERT_THAT(words[0], testing::AnyOf("judge", "cmake", "cat", "echo", "rm"))
          << "Allow this program here, or give the reason why the command is not run.";
      const CommandResult run = type(step.subject);
      ASSERT_EQ(run.status, commands_that_reject.contains(step.subject) ? 1 : 0) << run;
      EXPECT_EQ(run.errors, "");
      EXPECT_TRUE(step.text.empty() || shows_output(step.text, run.output))
          << "The page shows:\n"
          << step.text << "But it prints:\n"
          << run.output;
    }
  }

  /// Starts in a new folder. Returns the excerpts, which the caller must account for.
  std::vector<std::string> follow(const std::string& page, const fs::path& start) {
    SCOPED_TRACE(page);
    folder = start;
    fs::create_directories(scratch / folder);
    std::vector<std::string> excerpts;
    for (const PageStep& step : steps_of_page(read_file(source_folder() / page))) {
      if (step.kind == PageStep::Kind::command) follow_command(step);
      if (step.kind == PageStep::Kind::file) scratch.write(folder / step.subject, step.text);
      if (step.kind == PageStep::Kind::excerpt) excerpts.push_back(step.text);
      if (HasFatalFailure()) break;
    }
    return excerpts;
  }

  Scratch scratch;
  fs::path folder;
  std::set<std::string> passed_over;
};

TEST_F(Manual, TheReadmeAndTheTeachersGuideDoWhatTheySay) {
  fs::create_directory(scratch / "checkout");
  fs::create_directory_symlink(binary_folder(), scratch / "checkout/build");
  ASSERT_THAT(follow("README.md", "checkout"), testing::IsEmpty());
  ASSERT_FALSE(HasFatalFailure());
  EXPECT_EQ(passed_over.size(), commands_not_run.size()) << "One is no longer in the README.";
  EXPECT_EQ(graded_verdicts(Json::parse(scratch.read(folder / "graded/results.json"))),
            documented_verdicts());

  EXPECT_THAT(follow("docs/teacher/guide.md", "teacher"), testing::IsEmpty());
}

TEST_F(Manual, TheAuthorsGuideDoesWhatItSays) {
  fs::create_directories(scratch / ".local/bin");
  fs::create_symlink(judge_path(), scratch / ".local/bin/judge");
  const std::vector<std::string> excerpts = follow("docs/author/guide.md", "author");
  ASSERT_FALSE(HasFatalFailure());

  // The guide also tells what a weak recipe would lead to.
  const std::string recipe = "cases: [{random: 3, bounds: {a: 1..100}}]";
  EXPECT_THAT(read_file(source_folder() / "docs/author/guide.md"), testing::HasSubstr(recipe));
  scratch.write("author/product/generators/tests.yaml", recipe);
  ASSERT_EQ(type("judge gen product").status, 0);
  const std::vector<std::string> commands{"judge verify product", "judge mutate product"};
  ASSERT_EQ(excerpts.size(), commands.size());
  for (size_t i = 0; i < commands.size(); ++i) {
    const CommandResult run = type(commands[i]);
    EXPECT_EQ(run.status, 1) << run;
    EXPECT_TRUE(shows_output("...\n" + excerpts[i] + "...\n", run.output)) << excerpts[i] << run;
  }
}

TEST_F(Manual, TheStudentsGuideDoesWhatItSays) {
  fs::create_directories(scratch / ".local/bin");
  fs::create_symlink(judge_path(), scratch / ".local/bin/judge");
  EXPECT_THAT(follow("docs/student/guide.md", "student"), testing::IsEmpty());
}

TEST(ShownOutput, MayDifferOnlyInMeasurementsAndWhereLinesAreLeftOut) {
  EXPECT_TRUE(shows_output("a.c  AC   64 ms  yes\n", "a.c  AC  1.2 ms  yes\n"));
  EXPECT_FALSE(shows_output("a.c  AC   64 ms  yes\n", "a.c  WA   64 ms  yes\n"));
  EXPECT_FALSE(shows_output("time limit 1 s\n", "time limit 2 s\n"));
  EXPECT_TRUE(shows_output("a\n...\nd\n", "a\nb\nc\nd\n"));
  EXPECT_FALSE(shows_output("a\n...\nc\n", "a\nb\nc\nd\n"));
  EXPECT_FALSE(shows_output("a\nb\n", "a\n"));
}

}  // namespace
}  // namespace judge::test
