#include <fmt/core.h>

#include "tests/cli/format_fixture.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* sum_after_300_ms =
    "import time\nwhile time.process_time() < 0.3: pass\nprint(sum(map(int, input().split())))\n";
constexpr const char* sum_in_100_mib =
    "held = b'x' * (100 << 20)\nprint(sum(map(int, input().split())))\n";

using Luogu = FormatTest;

TEST_F(Luogu, TestsShareAHundredPointsAndHaveTheirOwnLimits) {
  std::vector<File> files = numbered_pairs({"sum1", "sum2", "sum10"});
  files.push_back({"config.yml", "sum1.in: {timeLimit: 100}\nsum2.out: {memoryLimit: 65536}\n"});
  set_zip("P1001.zip", files);
  EXPECT_EQ(judge(wrong_for("1"))["score"], 67);
  EXPECT_EQ(each(judge(sum_after_300_ms), "verdict"), "TLE AC AC");
  EXPECT_EQ(judge(sum_in_100_mib)["tests"][1]["verdict"], "MLE");
  scratch.write("judge.yaml", "problems: {a: {path: P1001.zip, limits: {time: 3s}}}\n");
  EXPECT_THAT(judge(sum_after_300_ms), Is("AC"));
}

TEST_F(Luogu, TheOutputLimitIsWiderUnlessTheCourseStatesOne) {
  set_zip("P1.zip", {{"1.in", "\n"}, {"1.out", "a\n"}, {"config.yml", "1.in: {score: 100}"}});
  const char* nine_mib = "print('a' + ' ' * (9 << 20))";
  EXPECT_THAT(judge(nine_mib), Is("AC"));
  scratch.write("judge.yaml", "limits: {output: 8MiB}\n");
  EXPECT_THAT(judge(nine_mib), Is("OLE"));
}

TEST_F(Luogu, SubtasksAreReadInTheWayThatComesToAHundred) {
  set_package(numbered_pairs({"1", "2", "3"}));
  add({{"config.yml",
        "1.in: {score: 30}\n2.in: {score: 70, subtaskId: 1}\n3.in: {score: 70, subtaskId: 1}\n"}});
  Json result = judge(wrong_for("3"));
  EXPECT_THAT(result, Is("WA", "the minimum of its tests"));
  EXPECT_EQ(result["score"], 30);
  add({{"config.yml",
        "1.in: {score: 30}\n2.in: {score: 35, subtaskId: 1}\n3.in: {score: 35, subtaskId: 1}\n"}});
  EXPECT_EQ(judge(wrong_for("3"))["score"], 65);
}

TEST_F(Luogu, LinesMatterButNotTheirEnds) {
  set_package({{"1.in", "\n"}, {"1.out", "a b \n\nc\n"}, {"config.yml", "1.in: {score: 100}"}});
  EXPECT_THAT(judge("print('a b\\r\\n \\nc\\t\\n\\n')"), Is("AC"));
  for (const std::string text : {"a  b\\n\\nc", "a b\\nc", " a b\\n\\nc", "a b c", "A b\\n\\nc"}) {
    EXPECT_THAT(judge("print('" + text + "')"), Is("WA")) << text;
  }
}

TEST_F(Luogu, ACheckerFindsTestlibOrSaysWhereToPutIt) {
  set_package(numbered_pairs({"1", "2"}));
  add({{"checker.cpp", halving_checker}});
  scratch.write("p/testlib.h", tiny_testlib);
  EXPECT_EQ(judge(wrong_for("1"))["score"], 75);
  fs::create_directory(scratch / "pool");
  fs::rename(scratch / "p", scratch / "pool/p");
  fs::rename(scratch / "pool/p/testlib.h", scratch / "testlib.h");
  package = "pool/p";
  EXPECT_THAT(judge(), Is("JE", "needs testlib.h"));
  scratch.write("judge.yaml", "title: Example\n");
  EXPECT_THAT(judge("print(99)"), Is("WA"));
}

TEST_F(Luogu, MistakesAreNamed) {
  set_package(numbered_pairs({"1"}));
  const std::pair<File, const char*> faults[] = {
      {{"config.yml", "2.in: {score: 5}\n"}, "config.yml:1:1: no test has a file named '2.in'"},
      {{"config.yml", "1.in: {timelimit: 5}\n"}, "'timeLimit'"},
      {{"config.yml", "1.in: {memoryLimit: 256}\n"}, "number of KB"},
      {{"checker.cpp", "int main() {}\n"}, "no telling how to call it"}};
  for (const auto& [file, message] : faults) {
    add({file});
    EXPECT_THAT(refusal(), HasSubstr(message));
  }
}

class Hydro : public FormatTest {
 protected:
  Hydro() { set_package(numbered_pairs({"1", "2", "3", "4"})); }

  void configure(const std::string& yaml) const { add({{"config.yaml", yaml}}); }
};

TEST_F(Hydro, SubtasksCombineAndDependOnEachOther) {
  configure(R"(subtasks:
  - {id: 1, score: 20, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}
  - {id: 2, score: 30, type: sum, if: [1], cases: [{input: 3.in, output: 3.out, score: 10}, {input: 4.in, output: 4.out}]}
  - {id: 3, type: max, cases: [{input: 2.in, output: 2.out}, {input: 3.in, output: 3.out}]}
)");
  EXPECT_EQ(judge()["score"], 100);
  EXPECT_EQ(judge(wrong_for("1"))["score"], 50);
  EXPECT_EQ(judge(wrong_for("3"))["score"], 90);
  EXPECT_EQ(judge(wrong_for("2, 3"))["score"], 0);
}

TEST_F(Hydro, AnExportHasItsCasesFoundByName) {
  std::vector<File> files =
      numbered_pairs({"7/testdata/a1-1", "7/testdata/a1-2", "7/testdata/a2-1"});
  files.push_back({"7/problem.yaml", "pid: P7\ntitle: Sum\ntag: [easy]\n"});
  set_zip("export.zip", files);
  const Json result = judge(wrong_for("2"));
  EXPECT_EQ(each(result, "name"), "secret/1/a1-1 secret/1/a1-2 secret/2/a2-1");
  EXPECT_EQ(result["score"], 50);
}

TEST_F(Hydro, LimitsNestAndHaveRates) {
  const std::string limits = R"(time: 100ms
memory: 64m
subtasks:
  - cases: [{input: 1.in, output: 1.out}]
  - {time: 2s, memory: 1g, cases: [{input: 2.in, output: 2.out}, {input: 3.in, output: 3.out, time: 100}]}
)";
  configure(limits);
  const Json slow = judge(sum_after_300_ms);
  EXPECT_EQ(each(slow, "verdict"), "TLE AC TLE");
  EXPECT_EQ(slow["time_limit_ms"], 2000);
  configure(limits + "time_limit_rate: {py.py3: 20}\n");
  EXPECT_THAT(judge(sum_after_300_ms), Is("AC"));
  EXPECT_EQ(each(judge(sum_in_100_mib), "verdict"), "MLE AC AC");
  configure(limits + "time_limit_rate: {py.py3: 20}\nmemory_limit_rate: {py: 3}\n");
  EXPECT_THAT(judge(sum_in_100_mib), Is("AC"));
}

TEST_F(Hydro, FilenameAndLangsBindTheSubmission) {
  configure("filename: sum\nlangs: [py.py3, cc.cc17o2]\n");
  EXPECT_THAT(
      judge("print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))"),
      Is("AC"));
  EXPECT_THAT(judge("print(11)"), Is("WA"));
  EXPECT_THAT(judge(sum_in_c, "mine.c"), Is("CE"));
}

TEST_F(Hydro, TheBuiltInComparisons) {
  const auto verdict = [&](const std::string& yaml, const std::string& ending) {
    configure(yaml);
    return judge("print(sum(map(int, input().split())), end='" + ending + "')")["verdict"];
  };
  EXPECT_EQ(verdict("time: 1s", " \\n\\n"), "AC");
  EXPECT_EQ(verdict("time: 1s", ".0"), "WA");
  EXPECT_EQ(verdict("checker_type: strict", ""), "AC");
  EXPECT_EQ(verdict("checker_type: strict", " \\n"), "WA");
  EXPECT_EQ(verdict("checker_type: strict", "\\n\\n"), "WA");
  EXPECT_EQ(verdict("checker_type: testlib\nchecker: rcmp4", ".00001"), "AC");
}

TEST_F(Hydro, EachTypeOfCheckerIsCalledInItsOwnWay) {
  add({{"shared.py", "import sys\ndef number(name): return int(open(name).read().split()[0])\n"}});
  const std::pair<std::string, std::string> checkers[] = {
      {"testlib", "sys.exit(number(a[2]) > number(a[3]))"},
      {"hustoj", "sys.exit(number(a[3]) > number(a[2]))"},
      {"qduoj", "sys.exit(number(a[2]) > number(a[1]) + 10)"},
      {"lemon", "open(a[5], 'w').write('0' if number(a[2]) > number(a[3]) else '25')"},
      {"syzoj", "print(0 if number('user_out') > number('answer') else 100)"},
      {"kattis", "sys.exit(42 + (int(input()) > number(a[2])))"}};
  for (const auto& [type, code] : checkers) {
    add({{"chk.py", "from shared import *\na = sys.argv\n" + code + "\n"}});
    configure("checker_type: " + type +
              "\nchecker: {file: chk.py, lang: py.py3}\njudge_extra_files: [shared.py]\n");
    const Json result = judge(wrong_for("2"));
    EXPECT_EQ(each(result, "verdict"), "AC WA AC AC") << type;
    EXPECT_EQ(result["score"], 75) << type;
  }
}

TEST_F(Hydro, EachTestsShareIsRoundedDown) {
  add({{"chk.py", "import sys\nsys.stderr.write('points 0.5 half')\nsys.exit(7)\n"},
       {"percent.py", "print(58)"}});
  configure("checker_type: testlib\nchecker: chk.py\n");
  EXPECT_EQ(judge()["score"], 48);
  configure("checker_type: syzoj\nchecker: percent.py\n");
  EXPECT_EQ(judge()["score"], 56);
  configure("checker_type: syzoj\nchecker: percent.py\ncases: [{input: 1.in, output: 1.out}]\n");
  EXPECT_EQ(judge()["score"], 58);
}

TEST_F(Hydro, ACheckersMessageMayStateTheScoreAndTheStatus) {
  configure(R"(checker_type: testlib
checker: chk.py
subtasks:
  - {id: 1, score: 60, cases: [{input: 1.in, output: 1.out}]}
  - {id: 2, score: 40, if: [1], cases: [{input: 2.in, output: 2.out}]}
)");
  const auto on_first_test = [&](int status, const std::string& said) {
    add({{"chk.py", "import sys\nif open(sys.argv[1]).read()[0] == '1':\n  sys.stderr.write('" +
                        said + "')\n  sys.exit(" + std::to_string(status) + ")\n"}});
    const Json result = judge();
    return result["verdict"].get<std::string>() + " " + result["score"].dump();
  };
  EXPECT_EQ(on_first_test(1, "wrong answer score(30) close"), "WA 30");
  EXPECT_EQ(on_first_test(1, "wrong answer score(99)"), "WA 60");
  EXPECT_EQ(on_first_test(1, "wrong answer found score(30)"), "WA 0");
  EXPECT_EQ(on_first_test(1, "wrong answer status(1) score(30)"), "AC 70");
  EXPECT_EQ(on_first_test(1, "wrong answer status(1)"), "AC 40");
  EXPECT_EQ(on_first_test(0, "ok fine\\n score(30)"), "AC 70");
  EXPECT_EQ(on_first_test(0, "ok score(30)"), "AC 100");
  EXPECT_EQ(on_first_test(0, "ok \\nstatus(2)"), "WA 60");
  EXPECT_EQ(on_first_test(7, "points 1 score(30)"), "AC 70");
  EXPECT_EQ(on_first_test(5, "partially correct (5) score(30)"), "WA 30");
}

TEST_F(Hydro, AKattisCheckersScoreIsForARejectedOutput) {
  add({{"chk.py",
        "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('5')\n"
        "sys.exit(42 + (int(input()) != int(open(sys.argv[2]).read())))\n"}});
  configure("checker_type: kattis\nchecker: chk.py\n");
  EXPECT_EQ(judge(wrong_for("2"))["score"], 80);
}

TEST_F(Hydro, ACheckerReadsTheSourceOfEachSolution) {
  add({{"testlib.py", "exit('goto' in open('user_code').read())\n"},
       {"syzoj.py", "print(0 if 'goto' in open('code').read() else 100)\n"}});
  for (const std::string type : {"testlib", "syzoj"}) {
    configure(fmt::format("checker_type: {0}\nchecker: {0}.py\n", type));
    EXPECT_THAT(judge(), Is("AC")) << type;
    EXPECT_THAT(judge("# goto\n" + std::string(sum_in_python)), Is("WA")) << type;
  }
}

TEST_F(Hydro, ACheckerIsCompiledWithTheStandardOfItsSite) {
  const auto standard_is = [](const std::string& value) {
    return "// testlib\nint main() { return __cplusplus != " + value + "; }\n";
  };
  add({{"chk.cpp", standard_is("201402")}});
  configure("checker_type: testlib\nchecker: chk.cpp\n");
  EXPECT_THAT(judge(), Is("AC"));
  add({{"chk.cpp", standard_is("201703")}});
  configure("checker_type: testlib\nchecker: {file: chk.cpp, lang: cc.cc17o2}\n");
  EXPECT_THAT(judge(), Is("AC"));
  add({{"chk.cpp", "consteval int zero() { return 0; }\nint main() { return zero(); }\n"}});
  EXPECT_THAT(judge(), Is("AC"));
  set_package(numbered_pairs({"1"}));
  add({{"checker.cpp", "int concept, linux;\n" + standard_is("201402")}});
  EXPECT_THAT(judge(), Is("AC"));
}

TEST_F(Hydro, AnInteractiveProblemNeedsNoAnswers) {
  set_package({{"1.in", "1 2\n"}, {"2.in", "2 2\n"}, {"talk.py", asking_interactor}});
  configure("type: interactive\ninteractor: talk.py\n");
  EXPECT_EQ(each(judge(wrong_for("2")), "verdict"), "AC WA");
}

TEST_F(Hydro, UserFilesAreBesideTheSubmission) {
  add({{"add.h", "#define ADD(a, b) ((a) + (b))\n"}});
  configure("user_extra_files: [add.h]\n");
  EXPECT_THAT(judge("#include <stdio.h>\n#include \"add.h\"\nint main(void) { int a, b; "
                    "scanf(\"%d %d\", &a, &b); printf(\"%d\", ADD(a, b)); }",
                    "mine.c"),
              Is("AC"));
}

TEST_F(Hydro, WhatCannotBeJudgedIsNamed) {
  for (const std::string type : {"communication", "submit_answer", "objective", "remote_judge"}) {
    configure("type: " + type);
    EXPECT_THAT(refusal(),
                AllOf(HasSubstr("config.yaml:1"), HasSubstr(type + " problems are not supported")));
  }
  const std::pair<const char*, const char*> faults[] = {
      {"time: fast", "cannot be a time limit"},
      {"time: 1", "A bare number is in milliseconds"},
      {"memroy: 1g", "Did you mean 'memory'"},
      {"checker_type: testlib", "needs a checker"},
      {"{checker_type: testlib, checker: ../chk.cpp}", "outside the package"},
      {"cases: [{input: 9.in, output: 1.out}]", "there is no file '9.in'"},
      {"subtasks: [{id: 1, if: [4]}]", "which does not exist"},
      {"subtasks: [{id: 1, if: [1]}]", "depends on itself"}};
  for (const auto& [yaml, message] : faults) {
    configure(yaml);
    EXPECT_THAT(refusal(), HasSubstr(message));
  }
}

}  // namespace
}  // namespace judge::test
