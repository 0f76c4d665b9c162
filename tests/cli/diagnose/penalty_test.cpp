// The penalty for memory errors, through the real sandbox, compilers and instruments.
#include "base/strings.hpp"
#include "tests/cli/files/json_schemas.hpp"
#include "tests/cli/sum_problem.hpp"
#include "tests/support/browser.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A right program in C or C++, with this as its line 5.
std::string adding_with(const std::string& line) {
  return "#include <stdio.h>\n#include <stdlib.h>\nvoid* kept; volatile long sink;\n"
         "int main(void) { long a, b; if (scanf(\"%ld %ld\", &a, &b) != 2) return 1;\n" +
         line + "\nprintf(\"%ld\\n\", a + b); return 0; }\n";
}

const std::string loses_a_block = "kept = malloc(7); kept = 0;";

MATCHER_P2(IsPenalisedFor, kind, line, "") {
  *result_listener << arg.dump(1).substr(0, 3000);
  return arg.contains("penalty") && arg["penalty"]["reason"]["kind"] == kind &&
         arg["penalty"]["reason"]["line"] == line;
}

MATCHER(HasFullMarksAndNoNote, "") {
  *result_listener << arg.dump(1).substr(0, 3000);
  return arg["score"] == 30 && !arg.contains("penalty") && arg["notes"].empty();
}

class Penalising : public SumProblem {
 protected:
  Penalising() { set_course("penalties: {memory_errors: 10%}\n"); }

  void set_course(const std::string& top) const {
    scratch.write("judge.yaml",
                  top + "problems: {sum: {path: sum, points: 30, credit: per-test}}\n");
  }

  CommandResult judge(const std::string& words) const {
    CommandResult run = run_judge(scratch, split_words(words));
    EXPECT_EQ(run.status, 0) << run;
    return run;
  }

  void set_one_test() const { set_only_test("1 2\n", "3\n"); }
};

TEST_F(Penalising, ALeakOfAnySizeCostsItsShareOnceAndNamesTheLine) {
  const Json result = judge_source("sum.c", adding_with(loses_a_block), {"--no-diagnosis"});
  EXPECT_THAT(result, AllOf(Is("AC"), IsPenalisedFor("leak", 5)));
  EXPECT_EQ(result["score"], 27);
  EXPECT_EQ(result["penalty"]["points"], 3);
  EXPECT_EQ(result["penalty"]["score_before"], 30);
  EXPECT_EQ(result["diagnosis"]["test"], "sample/1");
  EXPECT_THAT(judge("run sum sum.c").output,
              AllOf(HasSubstr("sum.c, line 5, on test sample/1: Memory never freed"),
                    HasSubstr("The tests gave 30, and this memory error costs 3."),
                    HasSubstr("score 27 of 30, after the penalty")));
}

TEST_F(Penalising, EachKindOfErrorCounts) {
  set_one_test();
  for (const auto& [kind, line] : std::vector<std::pair<std::string, std::string>>{
           {"out-of-bounds", "volatile long few[2] = {0, 0}; sink = few[b];"},
           {"use-after-free", "long* p = new long(1); kept = p; delete p; sink = *(long*)kept;"},
           {"uninitialised", "long unset; if (unset == 12345) sink = 1;"},
           {"invalid-pointer", "delete new long[2];"},
           // A fault that is not about memory must not hide one that is.
           {"leak", "int large = 2147483647; sink = large + (int)a; " + loses_a_block}}) {
    EXPECT_THAT(judge_source("sum.cpp", adding_with(line)), IsPenalisedFor(kind, 5));
  }
}

TEST_F(Penalising, ReachableMemoryAndOtherLanguagesCostNothing) {
  set_one_test();
  EXPECT_THAT(judge_source("sum.cpp", R"(#include <iostream>
#include <vector>
long* table = new long[9];
int main() { std::ios::sync_with_stdio(false); std::vector<long> v(2);
  std::cin >> v[0] >> v[1]; std::cerr << "at last\n"; std::cout << v[0] + v[1] << std::endl; exit(0); })"),
              HasFullMarksAndNoNote());
  EXPECT_THAT(judge_source("sum.py", sum_in_python), HasFullMarksAndNoNote());
}

TEST_F(Penalising, AProblemsOwnRuleReplacesTheCourses) {
  set_one_test();
  scratch.write("sum.c", adding_with(loses_a_block));
  const auto score_with = [&](const std::string& share) {
    scratch.write("judge.yaml",
                  "penalties: {memory_errors: 10%}\nproblems:\n"
                  "  sum: {path: sum, penalties: {memory_errors: " +
                      share + "}}\n");
    return judge_file("sum.c")["score"];
  };
  EXPECT_EQ(score_with("0%"), 100);
  EXPECT_EQ(score_with("12.5%"), 87.5);
}

TEST_F(Penalising, APartlyAcceptedProgramPaysForPassedTestsOnlyAndNeverMoreThanItHas) {
  const std::string fails_one = "if (a == 2000000000) { b = 0; ";
  const Json clean = judge_source("a.c", adding_with(fails_one + loses_a_block + " }"));
  EXPECT_THAT(clean, Is("WA"));
  EXPECT_FALSE(clean.contains("penalty"));
  const Json leaky = judge_source("b.c", adding_with(fails_one + "} " + loses_a_block));
  EXPECT_EQ(leaky["score"], clean["score"].get<double>() - 3);
  set_course("penalties: {memory_errors: 100%}\n");
  const Json all = judge_file("b.c");
  EXPECT_EQ(all["score"], 0);
  EXPECT_EQ(all["penalty"]["points"], clean["score"]);
}

TEST_F(Penalising, EveryReportShowsItAndAStudentLearnsNoSecret) {
  scratch.write("class/ada/sum.c",
                adding_with("if (a > 1000) { kept = malloc(a / 2500000 + 77); kept = 0; }"));
  set_course("");
  judge("grade class");
  set_course("penalties: {memory_errors: 10%}\n");
  const std::string reason = "Memory never freed, in sum.c, line 5, on ";
  EXPECT_THAT(judge("grade class --gradescope-results g.json").output,
              AllOf(HasSubstr("ada, sum: -3, " + reason + "test secret/2"),
                    HasSubstr("sum: the penalty for memory errors changed from 0% to 10% (still "
                              "AC); the memory error in sum.c, line 5 now costs 3")));
  EXPECT_EQ(scratch.read("graded/grades.csv"), "id,name,sum,total\nada,ada,27,27\n");
  const std::string results = scratch.read("graded/results.json");
  EXPECT_THAT(results, HasSubstr("877 bytes"));
  EXPECT_THAT(schema_objections({{"results", results}, {"course", scratch.read("judge.yaml")}},
                                SchemaKeys::closed),
              testing::ElementsAre("", ""));
  EXPECT_EQ(Json::parse(scratch.read("g.json"))["score"], 27);
  for (const char* file : {"g.json", "graded/feedback/ada.html"}) {
    EXPECT_THAT(scratch.read(file),
                AllOf(HasSubstr("sum.c, line 5, on a secret test"), HasSubstr("costs 3."),
                      Not(HasSubstr("877")), Not(HasSubstr("secret/2"))));
  }

  Browser browser;
  browser.open(scratch / "graded/feedback/ada.html");
  EXPECT_THAT(browser.evaluate("document.body.innerText").dump(),
              AllOf(HasSubstr("the tests gave 30"), HasSubstr("Memory error, sum (−3)")));
  EXPECT_THAT(browser
                  .evaluate("document.querySelector(document.querySelector('.diagnosis a').hash)"
                            ".innerText")
                  .dump(),
              HasSubstr("malloc"));
  browser.open(scratch / "graded/index.html");
  EXPECT_THAT(browser.evaluate("document.querySelector('#marks tbody').innerText").dump(),
              HasSubstr("memory error 27"));
  EXPECT_THAT(browser.evaluate("document.body.innerText").dump(), HasSubstr(reason));

  judge("grade class --shard 1/1 --out shared");
  judge("merge shared --no-cache");
  EXPECT_EQ(scratch.read("shared/feedback/ada.html"), scratch.read("graded/feedback/ada.html"));

  set_course("penalties: {memory_errors: 10%}\nlanguages: {c: {instruments: none}}\n");
  EXPECT_THAT(judge("grade class").output,
              HasSubstr("the tests give the same score (still AC); the penalty for a memory error "
                        "no longer applies"));
}

TEST_F(Penalising, AProgramThatCannotBeCheckedNeedsALook) {
  set_one_test();
  scratch.write("class/ada/sum.c", adding_with(loses_a_block));
  const auto is_flagged = [](const std::string& cause) {
    return AllOf(HasSubstr("A program could not be checked for memory errors. A mark may depend"),
                 HasSubstr(cause));
  };
  // The first is no program at all, and the second tells its version and then fails.
  for (const char* tool : {"", "#!/bin/sh\ntest $1 = --version\n"}) {
    scratch.write("broken", tool);
    if (*tool != 0)
      fs::permissions(scratch / "broken", fs::perms::owner_all | fs::perms::others_all);
    const CommandResult run =
        run_command(scratch.path(),
                    {"unshare", "-rm", "sh", "-c",
                     "mount --bind broken /usr/bin/valgrind && exec \"$0\" --no-cache grade class",
                     judge_path()});
    EXPECT_THAT(run.output, is_flagged("Valgrind")) << run;
  }
  EXPECT_THAT(scratch.read("graded/feedback/ada.html"), HasSubstr("the mark may still change"));

  set_course("penalties: {memory_errors: 10%}\nlanguages: {c: {instruments: none}}\n");
  EXPECT_THAT(judge("grade class").output, is_flagged("has no instruments"));
  EXPECT_THAT(judge_file("class/ada/sum.c"), Is("AC", "may have a memory error"));
}

TEST_F(Penalising, TheAddressOfAVectorsEndIsNotCounted) {
  set_one_test();
  const Json result = judge_source(
      "sum.cpp", "#include <vector>\n" + adding_with("std::vector<long> v(2); kept = &v[2];"));
  EXPECT_THAT(result, Is("AC", "not a definite error"));
  EXPECT_EQ(result["score"], 30);
}

TEST_F(Penalising, VerifyWarnsOfAReferenceOrADriverWithAnError) {
  set_one_test();
  scratch.write("sum/submissions/accepted/sum.c", adding_with(loses_a_block));
  EXPECT_THAT(run_judge(scratch, {"verify", "sum"}).output,
              HasSubstr("this would get the penalty for memory errors, for line 5 of sum.c"));

  scratch.write("sum/include/c/main.c", adding_with(loses_a_block));
  scratch.write("sum/submissions/accepted/sum.c", "int unused;\n");
  EXPECT_THAT(run_judge(scratch, {"verify", "sum"}).output,
              AllOf(HasSubstr("may have a memory error"), HasSubstr("definitely lost")));
}

TEST_F(Penalising, TheCasesOfUnitTestsAreCheckedToo) {
  fs::remove_all(scratch / "sum");
  scratch.write("sum/unit_tests/secret/sum_test.cpp",
                "#include <gtest/gtest.h>\nint add(int, int);\n"
                "TEST(Sum, Small) { EXPECT_EQ(add(1, 2), 3); }\n"
                "TEST(Sum, Large) { EXPECT_EQ(add(500, 2), 502); }\n");
  scratch.write("sum/submissions/accepted/sum.cpp", "int add(int a, int b) { return a + b; }\n");
  const Json result = judge_source(
      "sum.cpp", "int add(int a, int b) {\n  return a > 99 ? *new int(a + b) : a + b;\n}\n");
  EXPECT_THAT(result, AllOf(Is("AC"), IsPenalisedFor("leak", 2)));
  EXPECT_EQ(result["diagnosis"]["test"], "secret/Sum.Large");
  EXPECT_EQ(result["diagnosis"]["secret"], true);
}

TEST_F(Penalising, ExportsBringItAlong) {
  scratch.write("sum.c", adding_with(loses_a_block));
  judge("export --gradescope");
  const auto zipped = [&](const char* name) {
    return run_command(scratch.path(), {"unzip", "-p", "autograder.zip", name}).output;
  };
  EXPECT_THAT(zipped("course/judge.yaml"), HasSubstr("memory_errors"));
  EXPECT_THAT(zipped("packages.txt"), HasSubstr("valgrind\n"));
  judge("export sum --student");
  fs::remove(scratch / "judge.yaml");
  EXPECT_THAT(judge("run sum-practice sum.c").output,
              HasSubstr("A memory error such as this one will cost points."));
}

TEST_F(Penalising, ACoursesOwnSanitizersFailOnlyWrongPrograms) {
  fs::remove_all(scratch / "sum/data/secret");
  const std::string flags =
      "languages: {c: {compile: 'gcc -fsanitize=address,undefined -o {out}/main {sources}'}}\n";
  set_course(flags);
  // Freed memory is held back, and this frees more than the limit.
  EXPECT_THAT(
      judge_source("right.c",
                   adding_with("for (int i = 0; i < 3000; ++i) { char* p = malloc(100000);"
                               " for (int k = 0; k < 100000; k += 4000) p[k] = 1; free(p); }")),
      Is("AC", "a leak costs nothing in sum"));
  EXPECT_THAT(judge_source("wrong.c", adding_with("kept = malloc(1); sink = ((char*)kept)[b];")),
              Is("RTE"));
  judge("export sum --student --out kit");
  fs::remove(scratch / "judge.yaml");
  judge("run kit right.c");
  set_course(flags + "penalties: {memory_errors: 10%}\n");
  EXPECT_THAT(judge_source("leak.c", adding_with(loses_a_block)), IsPenalisedFor("leak", 5));
}

TEST_F(Penalising, AWrongRuleIsRefusedWithItsPlace) {
  scratch.write("sum.py", sum_in_python);
  for (const auto& [rule, complaint] :
       {std::pair("penalties: 10%\n", "penalties: {memory_errors: 10%}"),
        {"penalties: {memory_errors: 10}\n", "not a percentage"},
        {"penalties: {memory_error: 10%}\n", "'memory_errors'"},
        {"problems:\n  sum:\n  penalties: {memory_errors: 10%}\n", "Indent it further"}}) {
    scratch.write("judge.yaml", rule);
    EXPECT_THAT(run_judge(scratch, {"run", "sum", "sum.py"}).errors,
                AllOf(HasSubstr("judge.yaml:"), HasSubstr(complaint)));
  }
}

}  // namespace
}  // namespace judge::test
