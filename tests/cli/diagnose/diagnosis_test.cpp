#include "base/strings.hpp"
#include "tests/cli/program/doctor_fixture.hpp"
#include "tests/cli/sum_problem.hpp"
#include "tests/support/browser.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Passes every test but secret/2, where line 5 overflows.
constexpr std::string_view adds_ints = R"(#include <stdio.h>
int main(void) {
  int a, b;
  scanf("%d %d", &a, &b);
  int sum = a + b;
  printf("%d\n", sum);
}
)";

MATCHER_P3(IsAt, kind, file, line, "") {
  *result_listener << arg.dump();
  return arg.is_object() && arg["kind"] == kind && arg["file"] == file && arg["line"] == line;
}

class Diagnosing : public SumProblem {
 protected:
  Json diagnosis_of(const std::string& name, std::string_view source,
                    const std::vector<std::string>& options = {}) const {
    return judge_source(name, source, options).at("diagnosis");
  }

  Json grade_class(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"grade", "class", "--problem", "sum", "--json"});
    const CommandResult run = run_judge(scratch, options);
    EXPECT_EQ(run.status, 0) << run;
    return run.json();
  }

  std::string page_of(const std::string& student) const {
    return read_file(scratch / ("graded/feedback/" + student + ".html"));
  }

  void add_schema() const {
    scratch.write("sum/generators/input.yaml",
                  "input:\n  - {a: {int: 0..2*10^9}, b: {int: 0..2*10^9}}\n");
    scratch.write("sum/submissions/accepted/sum.py", sum_in_python);
  }
};

TEST_F(Diagnosing, TheTerminalShowsTheLineAndWhatHappenedThere) {
  scratch.write("sum.c", adds_ints);
  EXPECT_THAT(run_judge(scratch, {"run", "sum", "sum.c"}).output,
              HasSubstr("sum.c, line 5, on test secret/2: Number too large for its type\n"
                        "  5 │ int sum = a + b;\n"
                        "  This line works out 2000000000 + 2000000000"));
}

TEST_F(Diagnosing, NoVerdictChangesAndAnAcceptedProgramIsLeftAlone) {
  Json with = judge_source("sum.c", adds_ints);
  Json without = judge_file("sum.c", {"--no-diagnosis"});
  EXPECT_THAT(with["diagnosis"], IsAt("overflow", "sum.c", 5));
  with["diagnosis"] = nullptr;
  EXPECT_EQ(with, without);

  const Json lucky = judge_source("lucky.c", R"(#include <stdio.h>
int main(void) { long a, b; volatile int large = 2147483647; large += 1;
  scanf("%ld %ld", &a, &b); printf("%ld\n", a + b); })");
  EXPECT_THAT(lucky, Is("AC"));
  EXPECT_EQ(lucky.at("diagnosis"), nullptr);
}

TEST_F(Diagnosing, AnOpenTestIsPreferred) {
  const Json found = diagnosis_of(
      "sum.py", "a, b = map(int, input().split())\nif a > 1: [][a]\nprint(b // (a - 1))\n");
  EXPECT_THAT(found, IsAt("division-by-zero", "sum.py", 3));
  EXPECT_EQ(found["test"], "sample/1");
  EXPECT_EQ(found["secret"], false);
}

TEST_F(Diagnosing, ASecondRunTakesItFromTheStore) {
  const std::string source = "import os\nraise ValueError(os.urandom(8).hex())\n";
  const Json first = diagnosis_of("sum.py", source);
  EXPECT_THAT(first, IsAt("exception", "sum.py", 2));
  EXPECT_EQ(diagnosis_of("sum.py", source), first);
  EXPECT_NE(diagnosis_of("sum.py", source, {"--no-cache"}), first);
}

TEST_F(Diagnosing, EveryInstrumentWorksAtTheLandlockLevel) {
  set_limits("time_limit: 0.3");
  const std::vector<std::string> level{"--sandbox", "landlock", "--fail-fast"};
  EXPECT_THAT(diagnosis_of("a.c", adds_ints, level), IsAt("overflow", "a.c", 5));
  EXPECT_THAT(
      diagnosis_of("b.c", "#include <stdio.h>\nint main() { int x;\nprintf(\"%d\", x); }", level),
      IsAt("uninitialised", "b.c", 3));
  EXPECT_THAT(diagnosis_of("c.c", "int main() {\nfor (;;) {}\n}", level),
              IsAt("endless-loop", "c.c", 2));
  EXPECT_THAT(diagnosis_of("d.py", "\n[][0]", level), IsAt("out-of-bounds", "d.py", 2));
}

TEST_F(Diagnosing, APlaceIsTheStudentsOwnUnderTheNameThatWasHandedIn) {
  scratch.write("project/main.c", "#include \"lib/share it.h\"\nint main() { return share(0); }\n");
  scratch.write("project/lib/share it.h", "\nint share(volatile int n) { return 10 / n; }\n");
  EXPECT_THAT(judge_file("project")["diagnosis"], IsAt("division-by-zero", "lib/share it.h", 2));
  set_limits("time_limit: 0.3");
  scratch.write("unset/src/main.c",
                "#include <stdio.h>\nint main() { int x;\nprintf(\"%d\", x); }");
  EXPECT_THAT(judge_file("unset")["diagnosis"], IsAt("uninitialised", "src/main.c", 3));
  scratch.write("spin/src/main.c", "int main() { int x = 0;\nwhile (1) x++;\n}");
  EXPECT_THAT(judge_file("spin", {"--fail-fast"})["diagnosis"],
              IsAt("endless-loop", "src/main.c", 2));
  set_limits("time_limit: 2");
  EXPECT_THAT(diagnosis_of("homework 1.java",
                           "package week1;\npublic class Adder {\n"
                           "  public static void main(String[] a) { a[0] = null; }\n}\n",
                           {"--fail-fast"}),
              IsAt("out-of-bounds", "homework 1.java", 3));

  scratch.write("sum/include/python3/main.py", "import solution\nsolution.add(lambda: 1 // 0)\n");
  EXPECT_THAT(diagnosis_of("mine.py", "\n\ndef add(read):\n    return read()\n"),
              IsAt("division-by-zero", "mine.py", 4));
  EXPECT_EQ(diagnosis_of("mine.py", "def add():\n    pass\n"), nullptr);
}

TEST_F(Diagnosing, TheWatcherHidesNoModuleOfTheStudents) {
  scratch.write("project/main.py", "from ast import Node\nNode()\n");
  scratch.write("project/ast.py", "def Node():\n    return 1 // 0\n");
  EXPECT_THAT(judge_file("project")["diagnosis"], IsAt("division-by-zero", "ast.py", 2));
}

TEST_F(Diagnosing, AProgramCannotNameAPlaceThatWasNotHandedIn) {
  const auto claim = [&](const std::string& place) {
    return diagnosis_of("sum.c",
                        "#include <stdio.h>\nint main() {\n"
                        "fputs(\"runtime error: division by zero\\nat /own/" +
                            place + "\\n\", stderr); }\n");
  };
  EXPECT_THAT(claim("sum.c:3"), IsAt("division-by-zero", "sum.c", 3));
  EXPECT_EQ(claim("sum.c:2000000000"), nullptr);
  EXPECT_EQ(claim("2000000000.c:1"), nullptr);
}

TEST_F(Diagnosing, TheCoursesOwnFlagsAndFilesApply) {
  scratch.write("judge.yaml",
                "problems:\n  sum: {path: sum, files: {input: in.txt, output: out.txt}}\n"
                "languages:\n  c:\n    compile: gcc -std=c89 -pedantic-errors -Wall -Werror -O3 "
                "-DSIZE=1 -o {out}/main {sources}\n");
  set_limits("time_limit: 0.3");
  const Json found = diagnosis_of("sum.c", R"(#include <stdio.h>
int main(void) { int a = 0; FILE* in = fopen("in.txt", "r");
  if (fscanf(in, "%d", &a) != 1) return 1;
  while (a == SIZE) {}
  return 0; })",
                                  {"--fail-fast"});
  EXPECT_THAT(found, IsAt("endless-loop", "sum.c", 4));
}

TEST_F(Diagnosing, AReadThatAnInteractorNeverAnswersIsNamed) {
  write_sum_problem(scratch, "type: interactive\nlimits: {time_limit: 0.3}\n");
  set_only_test("1\n", "");
  scratch.write("sum/output_validator/main.py",
                "import sys\nsys.exit(42 if sys.stdin.readline() else 43)\n");
  const Json found = diagnosis_of(
      "sum.c", "#include <stdio.h>\nint main() { int a;\n  puts(\"?\");\n  scanf(\"%d\", &a); }\n");
  ASSERT_THAT(found, IsAt("waiting-for-input", "sum.c", 4));
  EXPECT_THAT(found["message"].get<std::string>(), HasSubstr("flush"));
}

TEST_F(Diagnosing, OfASecretTestAStudentLearnsOnlyTheKindAndTheLine) {
  scratch.write("class/ada/sum.c", adds_ints);
  scratch.write("class/bo/sum.py",
                "a, b = map(int, input().split())\n"
                "if a > 100: raise type('E' + str(a), (Exception,), {})(b)\nprint(a + b)\n");
  const Json results = grade_class();
  EXPECT_THAT(results.dump(), AllOf(HasSubstr("works out 2000000000"), HasSubstr("E2000000000")));
  for (const char* student : {"ada", "bo"}) {
    EXPECT_THAT(page_of(student), AllOf(HasSubstr("on a secret test"), Not(HasSubstr("2000000000")),
                                        Not(HasSubstr("secret/2"))));
  }

  Browser browser;
  browser.open(scratch / "graded/feedback/ada.html");
  EXPECT_THAT(browser.evaluate("document.querySelector('.diagnosis').innerText").dump(),
              AllOf(HasSubstr("sum.c, line 5"), HasSubstr("does not fit in its type")));
  EXPECT_EQ(browser.evaluate("[...document.querySelectorAll('.faulty')].map(e => e.textContent)"),
            Json::array({"  int sum = a + b;"}));
  EXPECT_EQ(browser.evaluate("document.querySelector(document.querySelector('.diagnosis a').hash)"
                             ".className"),
            "faulty");
  browser.open(scratch / "graded/index.html");
  EXPECT_EQ(browser.evaluate("[...document.querySelectorAll('.fault')].map(e => e.innerText)"),
            Json::array({"ada Number too large for its type", "bo Uncaught error"}));
  EXPECT_THAT(browser.errors(), testing::IsEmpty());
}

TEST_F(Diagnosing, StressUsesTheShrunkCounterexample) {
  add_schema();
  scratch.write("class/ada/sum.c", adds_ints);
  const Json found = run_judge(scratch, {"stress", "sum", "class/ada/sum.c", "--json"}).json();
  ASSERT_THAT(found["diagnosis"], IsAt("overflow", "sum.c", 5));
  EXPECT_EQ(found["diagnosis"]["test"], nullptr);
  const std::vector<std::string> input =
      split_words(found["counterexample"]["input"].get<std::string>());
  EXPECT_THAT(found["diagnosis"]["message"].get<std::string>(), HasSubstr(input.at(0)));
  EXPECT_EQ(run_judge(scratch, {"stress", "sum", "class/ada/sum.c", "--json", "--no-diagnosis"})
                .json()["diagnosis"],
            nullptr);

  grade_class({"--stress"});
  EXPECT_THAT(page_of("ada"),
              AllOf(HasSubstr("This line works out"), Not(HasSubstr("on a secret"))));
}

TEST_F(Diagnosing, TheDoctorSaysWhichInstrumentsWork) {
  const auto finding = [&](const std::string& settings) {
    scratch.write("judge.yaml", course_with_only("c") + settings);
    const CommandResult run = run_judge(scratch, {"doctor", "--json"});
    EXPECT_EQ(run.status, 0) << run;
    return run.json().at("diagnosis");
  };
  EXPECT_EQ(finding("").at(0)["status"], "ok");
  EXPECT_EQ(finding("  c: {instruments: none}\n"), Json::array());
  // Without the default libraries, a link with the sanitizers fails as if they were not installed.
  const Json without =
      finding("  c: {compile: 'gcc -nodefaultlibs -o {out}/main {sources} -lc'}\n").at(0);
  EXPECT_EQ(without["status"], "missing");
  EXPECT_THAT(without["message"].get<std::string>(), HasSubstr("sanitizers"));
}

TEST_F(Diagnosing, WithoutValgrindTheDoctorSaysSoAndTheSanitizersStillWork) {
  scratch.write("judge.yaml", course_with_only("c") + "problems: {sum: {path: sum}}\n");
  scratch.write("sum.c", adds_ints);
  scratch.write("nothing", "");
  const auto without_valgrind = [&](const std::string& command) {
    return run_command(
        scratch.path(),
        {"unshare", "-rm", "sh", "-c",
         "mount --bind nothing /usr/bin/valgrind && exec \"$0\" --no-cache " + command,
         judge_path()});
  };
  const CommandResult doctor = without_valgrind("doctor");
  EXPECT_THAT(doctor.output, HasSubstr("sudo apt install valgrind")) << doctor;
  const CommandResult run = without_valgrind("run sum sum.c --json");
  EXPECT_THAT(run.json()["diagnosis"], IsAt("overflow", "sum.c", 5)) << run;
}

}  // namespace
}  // namespace judge::test
