// judge init and judge new.

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

TEST(Init, WritesTheCheckoutsCourseWithoutGeneratedData) {
  const Scratch scratch;
  const CommandResult made = run_judge(scratch, {"init", "my course", "--json"});
  ASSERT_EQ(made.status, 0) << made;
  EXPECT_EQ(made.json()["next"][0], "cd 'my course'");
  for (const char* folder : {"problems", "examples/class", "examples/canvas"}) {
    for (const auto& entry : fs::recursive_directory_iterator(source_folder() / folder)) {
      if (!entry.is_regular_file()) continue;
      const std::string name = entry.path().lexically_relative(source_folder());
      if (name.find("data/secret") != std::string::npos || name.ends_with("properties.cpp") ||
          name.ends_with(".pyc")) {
        EXPECT_FALSE(fs::exists(scratch / "my course" / name)) << name;
      } else {
        EXPECT_EQ(scratch.read("my course/" + name), read_file(entry.path())) << name;
      }
    }
  }
  EXPECT_EQ(scratch.read("my course/judge.yaml"), read_file(source_folder() / "judge.yaml"));
  EXPECT_EQ(fs::read_symlink(scratch / "my course/solutions/varlen"),
            fs::read_symlink(source_folder() / "solutions/varlen"));
}

TEST(Init, WritesNothingIfAnythingIsInTheWay) {
  for (const char* name : {"judge.yaml", "problems/varlen/problem.yaml", "solutions"}) {
    const Scratch scratch;
    scratch.write(fs::path("c") / name, "mine");
    const CommandResult refused = run_judge(scratch, {"init", "c"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.errors, testing::HasSubstr(std::string("c/") + name + ": this"));
    EXPECT_EQ(scratch.read(fs::path("c") / name), "mine");
    EXPECT_EQ(list_folder(scratch / "c").size(), 1U);
  }
}

TEST(Init, HasGitIgnoreOnlyGeneratedFiles) {
  const Scratch scratch;
  ASSERT_EQ(run_judge(scratch, {"init", "course"}).status, 0);
  ASSERT_EQ(run_judge(scratch, {"new", "sum", "--config", "course/judge.yaml"}).status, 0);
  std::string by_hand;
  for (const std::string problem : {"sum", "varlen"}) {
    const std::string folder = "problems/" + problem;
    ASSERT_EQ(run_judge(scratch, {"gen", "course/" + folder}).status, 0);
    for (const char* name : {"edge-mine.ans", "edge-mine.in", "large/test_group.yaml"}) {
      scratch.write("course/" + folder + "/data/secret/" + name, "");
      by_hand += folder + "/data/secret/" + name + "\n";
    }
  }
  scratch.write("course/graded/secret/grades.csv", "");
  EXPECT_EQ(run_command(scratch / "course",
                        {"sh", "-ec", "git init -q; git add -A; git ls-files '*/secret/*'"})
                .output,
            by_hand);
}

TEST(New, GenKeepsTheAuthorsOwnGitignore) {
  const Scratch scratch;
  ASSERT_EQ(run_judge(scratch, {"new", "sum"}).status, 0);
  scratch.write("sum/data/secret/.gitignore", "");
  ASSERT_EQ(run_judge(scratch, {"gen", "sum"}).status, 0);
  EXPECT_EQ(scratch.read("sum/data/secret/.gitignore"), "");
}

TEST(Init, ACloneKeepsHowSecretTestsAreCompared) {
  const Scratch scratch;
  ASSERT_EQ(run_judge(scratch, {"init", "course"}).status, 0);
  ASSERT_EQ(run_judge(scratch, {"new", "sum", "--config", "course/judge.yaml"}).status, 0);
  for (const std::string file :
       {"sum/data/secret/test_group.yaml", "sum/data/sample/test_group.yaml",
        "varlen/data/secret/test_group.yaml"}) {
    scratch.write("course/problems/" + file, "output_validator_args: [float_tolerance, 0.5]\n");
  }
  ASSERT_EQ(run_judge(scratch, {"gen", "course/problems/sum"}).status, 0);
  const CommandResult git =
      run_command(scratch / "course", {"sh", "-ec",
                                       "git init -q; git add -A; git checkout-index -a "
                                       "--prefix=../clone/; git ls-files '*/secret/*'"});
  EXPECT_EQ(
      git.output,
      "problems/sum/data/secret/test_group.yaml\nproblems/varlen/data/secret/test_group.yaml\n");
  scratch.write("near.py", "input()\nprint(sum(map(int, input().split())), end='.25\\n')\n");
  const CommandResult run = run_judge(scratch, {"run", "clone/problems/sum", "near.py"});
  EXPECT_EQ(run.status, 0) << run;
}

TEST(Init, KeepsAGitignore) {
  const Scratch scratch;
  scratch.write(".gitignore", "mine");
  EXPECT_EQ(run_judge(scratch, {"init", "."}).status, 0);
  EXPECT_EQ(scratch.read(".gitignore"), "mine");
}

TEST(New, GivesEachProblemItsOwnUuidAndOverwritesNone) {
  const Scratch scratch;
  const auto uuid_line = [&](const std::string& id) {
    run_judge(scratch, {"new", id});
    return split_lines(scratch.read(id + "/problem.yaml")).at(2);
  };
  const std::string first = uuid_line("a");
  EXPECT_THAT(first, testing::ContainsRegex("uuid: .[0-9a-f]{8}-[0-9a-f]{4}-4"));
  EXPECT_NE(uuid_line("b"), first);
  EXPECT_EQ(uuid_line("a"), first);
  for (const char* id : {"a", "../c", "two words", ""}) {
    EXPECT_EQ(run_judge(scratch, {"new", id}).status, 2) << id;
  }
}

TEST(New, AddsOneEntryToTheCourseHoweverThatIsWritten) {
  // The brackets hold what is added.
  for (const std::string course : {
           "# A\nproblems:\n   a:\n     points: 5 # B\n<   b: {points: 100}\n>\n# C\ntitle: T\n",
           "problems:\r\n  a:\r\n<  b: {points: 100}\r\n>",
           "problems:\n- a\n<- b\n>title: T\n",
           "problems: [a<, b>]  # [x]\n",
           "problems: { a: {points: 5}<, b: {points: 100}> }\n",
           "problems: {<b: {points: 100}>}\n",
           "problems:  # none yet\n<  b: {points: 100}\n>title: T\n",
           "\xEF\xBB\xBFtitle: T<\nproblems:\n  b: {points: 100}\n>",
           "<problems:\n  b: {points: 100}\n>",
           "problems:\n  b: {points: 5}\n<>",
       }) {
    const Scratch scratch;
    scratch.write("judge.yaml",
                  course.substr(0, course.find('<')) + course.substr(course.find('>') + 1));
    const CommandResult made = run_judge(scratch, {"new", "b", "--json"});
    EXPECT_EQ(made.json()["folder"], "problems/b") << made;
    EXPECT_EQ(scratch.read("judge.yaml"), replace_all(replace_all(course, "<", ""), ">", ""));
  }
}

TEST(New, SaysSoWhenItCannotAddToTheCourse) {
  const Scratch scratch;
  scratch.write("judge.yaml", "{title: T}\n");
  const CommandResult made = run_judge(scratch, {"new", "b"});
  EXPECT_THAT(made.output, testing::HasSubstr("List b under 'problems:'"));
  EXPECT_THAT(made.output, testing::HasSubstr("judge verify problems/b"));
  EXPECT_EQ(scratch.read("judge.yaml"), "{title: T}\n");
}

}  // namespace
}  // namespace judge::test
