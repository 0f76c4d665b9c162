#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/cli/packed.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Students hand in a class. The words that only the package's code has hold "zqx".
class Drivers : public SumProblem {
 protected:
  Drivers() {
    scratch.write("sum/include/cpp/main.cpp", R"(#include <cassert>
#include <cstdio>
#include "sum.h"
int main() {
  long zqx_a, zqx_b;
  std::scanf("%ld %ld", &zqx_a, &zqx_b);
  const long zqx_sum = Sum().add(zqx_a, zqx_b);
  assert(zqx_sum != -99);
  std::printf("%ld\n", zqx_sum);
})");
  }

  /// All that the students of this class get.
  std::string feedback_for(const std::vector<File>& files) const {
    fs::remove_all(scratch / "class");
    for (const File& file : files) scratch.write("class/ada/" + file.name, file.content);
    const CommandResult run = run_judge(
        scratch, {"grade", "class", "--problem", "sum", "--gradescope-results", "gs.json"});
    EXPECT_EQ(run.status, 0) << run;
    std::string all = scratch.read("gs.json");
    for (const auto& page : fs::directory_iterator(scratch / "graded/feedback")) {
      all += read_file(page.path());
    }
    EXPECT_THAT(all, Not(HasSubstr("zqx")));
    return all;
  }

  /// The students' totals, in the order of their names.
  std::string totals_of(const std::vector<File>& download) const {
    fs::remove_all(scratch / "graded");
    scratch.write("download.zip", packed("download.zip", download));
    const CommandResult run =
        run_judge(scratch, {"grade", "download.zip", "--problem", "sum", "--json"});
    EXPECT_EQ(run.status, 0) << run;
    std::vector<std::string> totals;
    const Json results = run.json();
    for (const Json& student : results.at("students")) totals.push_back(student["total"].dump());
    return join(totals, " ");
  }

  const std::string whole = "struct Sum { long add(long a, long b) { return a + b; } };\n";
  const std::string header = "#pragma once\nstruct Sum { long add(long a, long b); };\n";
  const std::string body = "#include \"sum.h\"\nlong Sum::add(long a, long b) { return a + b; }\n";
};

TEST_F(Drivers, AHeaderAloneIsASubmissionOnlyWhereThereIsADriver) {
  EXPECT_THAT(judge_source("sum.h", whole), Is("AC"));
  fs::remove_all(scratch / "sum/include");
  EXPECT_THAT(run_judge(scratch, {"run", "sum", "sum.h"}).errors, HasSubstr("extension .h"));
}

TEST_F(Drivers, AHeaderAloneIsFoundInEveryKindOfDownload) {
  const std::string wrong = replace_all(whole, "+", "-");
  EXPECT_EQ(totals_of({{"class/ada/sum.h", whole}, {"class/bo/work/Sum.hpp", whole}}), "100 100");
  EXPECT_EQ(totals_of({{"ada.h", whole}, {"bo.h", wrong}}), "100 0");
  EXPECT_EQ(totals_of({{"ada_101_9001_sum.h", wrong},
                       {"ada_101_9005_sum-1.h", whole},
                       {"bo_102_9002_sum.h", header},
                       {"bo_102_9003_sum.cpp", body}}),
            "100 100");
  EXPECT_EQ(totals_of({{"Ada Example_11_assignsubmission_file/sum.h", whole}}), "100");
  EXPECT_EQ(totals_of({{"Week 1_ada_attempt_2026-01-02-03-04-05_sum.h", whole}}), "100");
  EXPECT_EQ(totals_of({{"export/submission_metadata.yml",
                        "submission_1:\n  :submitters:\n  - {\":name\": Ada, \":sid\": '1'}\n"},
                       {"export/submission_1/sum.h", whole}}),
            "100");
}

TEST_F(Drivers, AMainOfTheStudentsIsSetAsideWhereverItStands) {
  scratch.write("judge.yaml",
                "languages:\n  cpp: {compile: 'g++ -Wall -Werror -I. -o {out}/main {sources}'}\n");
  const std::string main = "static void show() {}\nint main(int, char**) { show(); }\n";
  EXPECT_THAT(judge_source("sum.h", whole + main), Is("AC", "main function in sum.h was set"));
  scratch.write("work/sum.h", header);
  scratch.write("work/sum.cpp", body + main);
  scratch.write("work/demo.cpp", "int main() { unfinished }\n");
  EXPECT_THAT(judge_file("work"), Is("AC", "demo.cpp was set aside"));
  fs::rename(scratch / "work/sum.cpp", scratch / "work/main.cpp");
  EXPECT_THAT(judge_file("work"), Is("AC"));

  set_only_test("", "3\n");
  const std::string start = "public class Main { public static void main(String[] a) { ";
  scratch.write("sum/include/java/Main.java", start + "System.out.println(Sum.add(1, 2)); } }");
  EXPECT_THAT(judge_source("Main.java",
                           start + "new Main(); } }\n"
                                   "class Sum { static int add(int a, int b) { return a + b; } }"),
              Is("AC", "main function in Main.java was set aside"));
}

TEST_F(Drivers, ThePageSaysWhatAReplacedHeaderLost) {
  scratch.write("sum/include/cpp/sum.h", header);
  EXPECT_THAT(feedback_for({{"sum.h", replace_all(header, "};", "void clear(); };")},
                            {"sum.cpp", body + "void Sum::clear() {}\n"}}),
              AllOf(HasSubstr("sum.h was replaced"), HasSubstr("was not compiled: clear."),
                    HasSubstr("no declaration matches")));
}

TEST_F(Drivers, OnlyTheTeacherGetsALogThatQuotesTheDriver) {
  EXPECT_THAT(feedback_for({{"sum.h", "struct Sum { void add(long, long) {} };\n"}}),
              HasSubstr("sum.h:1: 'add' returns nothing"));
  const Json result = Json::parse(scratch.read("graded/results.json"))["students"][0]["problems"];
  EXPECT_THAT(result["sum"].value("teacher_log", ""), HasSubstr("zqx_sum"));
  EXPECT_THAT(run_judge(scratch, {"run", "sum", "class/ada"}).output, HasSubstr("zqx_sum"));
  EXPECT_THAT(feedback_for({{"sum.h", header}}), HasSubstr("declared but never defined"));
}

TEST_F(Drivers, AStudentStillGetsTheCompilersWordsOnTheirOwnSlips) {
  // It relies on the driver's #include.
  const std::string slip =
      "struct Sum {\nlong add(long a, long b) { std::puts(\"\");\nreturn a + c; } };\n";
  EXPECT_THAT(feedback_for({{"sum.h", slip}}),
              AllOf(HasSubstr("sum.h:3:"), HasSubstr("not declared"), Not(HasSubstr("sum.h:2:"))));
}

TEST_F(Drivers, NoSteeringMakesTheLogQuoteTheDriver) {
  for (const std::string& lines :
       {"#pragma once\n#include \"main.cpp\"\n" + whole, whole + "#line 5 \"main.cpp\"\n#error\n",
        whole + "#undef assert\n#define assert(x) static_assert(0, \"\\nsum.h:1:1: error: \" #x)\n",
        whole + "#define add(a, b) add(a, 1 << 99)\n"}) {
    feedback_for({{"sum.h", lines}});
    EXPECT_THAT(scratch.read("graded/results.json"), HasSubstr("zqx")) << lines;
  }
}

TEST_F(Drivers, NoAssertionOrTracebackQuotesTheDriver) {
  EXPECT_THAT(feedback_for({{"sum.h", replace_all(whole, "a + b", "-99")}}),
              HasSubstr("Assertion failed in the problem"));
  scratch.write("sum/include/python3/__main__.py",
                "import solution\nzqx = []\nprint(solution.add(lambda: zqx[1]))\n");
  EXPECT_THAT(feedback_for({{"sum.py", "def add(read):\n    return read() + 1\n"}}),
              AllOf(HasSubstr("IndexError"), HasSubstr("return read() + 1")));
}

TEST_F(Drivers, JavasLogQuotesOnlyTheStudent) {
  scratch.write("sum/include/java/Main.java",
                "class Main { public static void main(String[] a) { int zqx = Sum.add(1, 2); } }");
  EXPECT_THAT(feedback_for({{"Sum.java", "class Sum { int add(int a, int b) { return 1; } }"}}),
              HasSubstr("'add' is not static"));
  EXPECT_THAT(feedback_for({{"Sum.java", "class Sum { int add(int a, int b) { return c; } }"}}),
              HasSubstr("cannot find symbol"));
}

TEST_F(Drivers, AKitKeepsTheCompileFlagsAndSaysThatItHoldsTheDriver) {
  scratch.write("course.yaml",
                "languages:\n  cpp:\n    version: g++ -dumpversion\n"
                "    compile: /usr/bin/g++ -DCOURSE -I. -o {out}/main {sources}\n");
  scratch.write("sum.h", "#ifdef COURSE\n" + whole + "#endif\n");
  EXPECT_THAT(judge_file("sum.h"), Is("CE"));
  for (const char* kit : {"kit", "kit.zip"}) {
    const CommandResult made =
        run_judge(scratch, {"export", "sum", "--student", "--config", "course.yaml", "--out", kit});
    EXPECT_THAT(made.output, AllOf(HasSubstr("holds all of include/"),
                                   HasSubstr("unit_tests/secret/"), HasSubstr("not cpp.version")));
    const CommandResult run = run_judge(scratch, {"run", kit, "sum.h"});
    EXPECT_EQ(run.status, 0) << run;
  }
  // No other setting is taken from a package.
  scratch.write("kit/judge.yaml", scratch.read("kit/judge.yaml") + "    run: /bin/false\n");
  EXPECT_EQ(run_judge(scratch, {"run", "kit", "sum.h"}).status, 0);
}

}  // namespace
}  // namespace judge::test
