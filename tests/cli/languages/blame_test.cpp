// Whose fault a rejection is, and what the teacher's own installation adds.

#include <fmt/core.h>

#include <fstream>

#include "language/java.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class Blame : public SumProblem {
 protected:
  Blame() {
    set_limits("time_limit: 20");
    set_only_test("20 22\n", "42\n");
  }

  CommandResult grade() const { return run_judge(scratch, {"grade", "class", "--problem", "sum"}); }
};

TEST_F(Blame, NoWordsInASourceOrItsNameBlameTheMachine) {
  EXPECT_THAT(judge_source("a.c", "oops // error: No space left on device\n"), Is("CE"));
  EXPECT_THAT(judge_source("a.py", "oops( # Killed signal terminated\n"), Is("CE"));
  EXPECT_THAT(judge_source("signal: killed.c", "oops\n"), Is("CE"));
  scratch.write("class/ada/sum.c", "_Static_assert(0, \": Disk quota\"\n\" exceeded\");\n");
  EXPECT_THAT(judge_file("class/ada/sum.c"), Is("CE"));
  EXPECT_THAT(grade().output, HasSubstr("although a test program did"));
}

TEST_F(Blame, MoreNamesThanACommandHoldsAreCe) {
  for (int i = 0; i < 700; ++i) {
    scratch.write(fmt::format("work/{}{}.c", std::string(200, 'a'), i), "int a;\n");
  }
  EXPECT_THAT(judge_file("work"), Is("CE", "too many"));
}

TEST_F(Blame, AProgramThatIsNestedTooDeeplyIsRefusedByEveryCommand) {
  for (const int depth : {32, 33, 45}) {
    std::string folder = fmt::format("class/{}/sum/", depth);
    scratch.write(folder + "main.py", sum_in_python);
    for (int i = 0; i < depth; ++i) folder += "a/";
    scratch.write(folder + "notes.txt", "deep\n");
  }
  const Json students =
      run_judge(scratch, {"grade", "class", "--problem", "sum", "--json"}).json()["students"];
  ASSERT_EQ(students.size(), 3U);
  for (const Json& student : students) {
    const std::string id = student["id"];
    for (const Json& result : {student["problems"]["sum"], judge_file("class/" + id + "/sum")}) {
      EXPECT_THAT(result, id == "32" ? Is("AC", "") : Is("CE", "nested too deeply")) << id;
    }
  }
}

TEST_F(Blame, EndlessRecursionInPythonStillNamesItself) {
  EXPECT_THAT(judge_source("a.py", "def f(n): return f(n + 1)\nf(0)\n"),
              Is("RTE", "RecursionError"));
}

TEST_F(Blame, AShortMainRunsOnJava25AndIsExplainedBeforeIt) {
  const std::string javac = run_command(scratch.path(), {"sh", "-c", "command -v javac"}).output;
  const bool is_new = language::java_release(javac.substr(0, javac.find('\n'))) >= 25;
  for (const char* source : {"void main() { IO.println(42); }",
                             "class Sum { void main() { System.out.println(42); } }"}) {
    EXPECT_THAT(judge_source("class/ada/sum-1.java", source),
                is_new ? Is("AC", "") : Is("CE", "Java 25 is needed"));
  }
  EXPECT_EQ(grade().output.find("is written for Java 25") == std::string::npos, is_new);
}

TEST_F(Blame, AJavaProgramMayBringALibrary) {
  scratch.write("Course.java", "public class Course { public static int answer() { return 42; } }");
  scratch.write("work/src/Main.java",
                "class Main { public static void main(String[] x) {"
                " System.out.println(Course.answer()); } }");
  fs::create_directories(scratch / "work/lib");
  ASSERT_EQ(
      run_command(scratch.path(),
                  {"sh", "-c", "javac Course.java && jar cf work/lib/course.jar Course.class"})
          .status,
      0);
  EXPECT_THAT(judge_file("work"), Is("AC"));
}

TEST_F(Blame, TheTeachersVirtualEnvironmentIsThePythonThatRuns) {
  fs::permissions(scratch.path(), fs::perms::all);
  scratch.write("a.py", "import courselib\nprint(courselib.answer)\n");
  for (const std::string kind : {"symlinks", "copies"}) {
    ASSERT_EQ(run_command(scratch.path(),
                          {"/usr/bin/python3", "-m", "venv", "--without-pip", "--" + kind, kind})
                  .status,
              0);
    const fs::path library =
        list_folder(scratch / kind / "lib").front().path() / "site-packages/courselib.py";
    const auto judge_in_it = [&](std::vector<std::string> args) {
      args.insert(args.begin(), {"PATH=" + (scratch / kind / "bin").string() + ":/usr/bin",
                                 judge_path(), "--cache-dir", "cache"});
      return run_command(scratch.path(), args);
    };
    scratch.write(library, "answer = 4\n");
    EXPECT_THAT(judge_in_it({"run", "sum", "a.py", "--json"}).json(), Is("WA"));
    std::ofstream(library) << "answer = 42\n";
    for (const char* level : {"namespaces", "landlock"}) {
      EXPECT_THAT(judge_in_it({"run", "sum", "a.py", "--json", "--sandbox", level}).json(),
                  Is("AC"))
          << kind << " " << level;
    }
    if (kind == "symlinks") {
      EXPECT_THAT(judge_in_it({"doctor"}).output, HasSubstr(kind + "/bin/python3"));
    }
  }
}

}  // namespace
}  // namespace judge::test
