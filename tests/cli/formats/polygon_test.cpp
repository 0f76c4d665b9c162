#include <array>

#include "base/strings.hpp"
#include "package/load.hpp"
#include "tests/cli/format_fixture.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* polygon_descriptor = R"(<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
  <names><name language="english" value="Sum &amp; more"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>2000</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" id="1"/>
        <test method="generated" cmd="gen 2" id="2"/>
        <test method="generated" cmd="many 10" from-file="3" id="3"/>
        <test method="generated" cmd="many 10" from-file="4" id="4"/>
      </tests>
    </testset>
  </judging>
  <files>
    <resources><file path="files/testlib.h" type="h.g++"/><file path="files/gone.sty"/></resources>
    <executables>
      <executable><source path="files/gen.py" type="python.3"/><binary path="files/gen.exe"/></executable>
      <executable><source path="files/many.py" type="python.3"/></executable>
    </executables>
  </files>
  <assets>
    <checker type="testlib">
      <source path="files/check.cpp" type="cpp.g++17"/><binary path="check.exe"/>
      <testset><test-count>0</test-count><tests/></testset>
    </checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/wa.py" type="python.3"/></solution>
      <solution tag="do-not-run"><source path="solutions/wa.py" type="python.3"/></solution>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>
)";

/// Starts as a standard package from Windows.
class Polygon : public FormatTest {
 protected:
  Polygon() {
    add({{"problem.xml", replace_all(polygon_descriptor, "\n", "\r\n")},
         {"check.exe", "MZ"},
         {"tests/01", "1 10\r\n"},
         {"files/testlib.h", tiny_testlib},
         {"files/check.cpp", halving_checker},
         {"files/gen.py", "import sys\r\nn = int(sys.argv[-1])\r\nprint(n % 10, 10 + n // 10)\r\n"},
         {"files/many.py",
          "import sys\nfor n in 3, 4: open(str(n), 'w').write(f'{n} {sys.argv[1]}\\n')\n"},
         {"files/val.py",
          "import sys\nassert sys.argv[1:3] == ['--testset', 'tests']\n"
          "if input().startswith('7'): print('FAIL seven', file=sys.stderr); sys.exit(3)\n"},
         {"solutions/wa.py", "print(0)\n"},
         {"solutions/main.py", std::string(sum_in_python)}});
  }

  void edit(std::string_view from, std::string_view to) const {
    const std::string xml = scratch.read("p/problem.xml");
    ASSERT_THAT(xml, HasSubstr(std::string(from)));
    scratch.write("p/problem.xml", replace_all(xml, from, to));
  }

  void set_groups(const std::string& groups) const {
    edit("id=\"1\"", "group=\"0\" points=\"0.0\"");
    edit("id=\"2\"", "group=\"a\" points=\"10.0\"");
    edit("id=\"3\"", "group=\"b\" points=\"15.0\"");
    edit("id=\"4\"", "group=\"b\" points=\"25.0\"");
    edit("</tests>", "</tests><groups>" + groups + "</groups>");
  }

  static std::string far_off_for(const std::string& numbers) {
    return replace_all(wrong_for(numbers), "+ (a in", "- (a in");
  }
};

TEST_F(Polygon, AStandardPackageIsCompletedWithoutBeingWrittenTo) {
  const Json result = judge(far_off_for("4"));
  EXPECT_EQ(each(result, "name"), "sample/01 secret/02 secret/03 secret/04");
  EXPECT_EQ(each(result, "verdict"), "AC AC AC WA");
  EXPECT_THAT(result["tests"][3]["message"].get<std::string>(), HasSubstr("far off"));
  EXPECT_THAT(result, Is("WA", "tests/01 was saved with Windows line endings"));
  EXPECT_EQ(list_folder(scratch / "p/tests").size(), 1U);
}

TEST_F(Polygon, WhatWasMadeIsKeptUntilItsMakerChanges) {
  add({{"files/gen.py", "import random\nprint(random.randrange(10**15), 0)\n"}});
  const auto made = [&] { return judge("import sys\nsys.exit(input())")["tests"][1]["message"]; };
  const Json first = made();
  EXPECT_EQ(made(), first);
  add({{"files/gen.py", "print(123456, 0)\n"}});
  EXPECT_THAT(made().get<std::string>(), HasSubstr("123456"));
}

TEST_F(Polygon, AFullPackageNeedsNoGeneratorOrSolution) {
  for (const std::string number : {"1", "2", "3", "4"}) {
    add({{"tests/0" + number, number + " 0\n"}, {"tests/0" + number + ".a", number + "\n"}});
  }
  for (const char* name : {"files/gen.py", "files/many.py", "solutions", "files/check.cpp"}) {
    fs::remove_all(scratch / "p" / name);
  }
  EXPECT_THAT(refusal(), HasSubstr("lacks the checker 'files/check.cpp'"));
  edit("<checker ", "<checker name=\"std::ncmp.cpp\" ");
  EXPECT_EQ(each(judge(wrong_for("3")), "verdict"), "AC AC WA AC");
}

TEST_F(Polygon, LimitsTitleAndTagsAreRead) {
  const Problem problem = package::load_problem({.id = "p", .path = scratch / "p"},
                                                course::load_course({}, scratch.path()));
  EXPECT_EQ(problem.title, "Sum & more");
  EXPECT_EQ(problem.limits.time, std::chrono::seconds(2));
  EXPECT_EQ(problem.limits.memory, mib(128));
  EXPECT_FALSE(problem.scoring);
  ASSERT_EQ(problem.solutions.size(), 2U);
  EXPECT_THAT(problem.solutions[0].expectations.at(0).required, ElementsAre(Verdict::wa));
  EXPECT_EQ(problem.reference()->source.name, "solutions/main.py");
}

TEST_F(Polygon, GroupsHavePoliciesAndDependencies) {
  set_groups(R"(<group name="a" points-policy="each-test"/>
    <group name="b" points-policy="complete-group"><dependencies><dependency group="0"/></dependencies></group>)");
  const Json right = judge();
  EXPECT_EQ(right["score"], 50);
  EXPECT_EQ(right["max_score"], 50);
  EXPECT_EQ(judge(far_off_for("3"))["score"], 10);
  EXPECT_EQ(judge(far_off_for("1"))["score"], 10);
  edit("complete-group", "each-test");
  EXPECT_EQ(judge(far_off_for("3"))["score"], 35);
}

TEST_F(Polygon, ACheckerGivesPointsOrPercent) {
  set_groups("");
  EXPECT_EQ(judge(wrong_for("2"))["score"], 40.5);
  edit("<judging ", "<judging treat-points-from-checker-as-percent=\"true\" ");
  EXPECT_EQ(judge(wrong_for("2"))["score"], 40.05);
}

TEST_F(Polygon, SolutionsUseTheNamedFiles) {
  edit(R"(input-file="" output-file="")", R"(input-file="a.in" output-file="a.out")");
  const std::string on_files =
      "print(sum(map(int, open('a.in').read().split())), file=open('a.out', 'w'))";
  EXPECT_THAT(refusal(),
              HasSubstr("solutions/main.py: this gives no answer to the test sample/01"));
  add({{"solutions/main.py", on_files}});
  EXPECT_THAT(judge(on_files), Is("AC"));
  EXPECT_THAT(judge("print(11)"), Is("WA"));
}

TEST_F(Polygon, TheCheckerGetsTheLogOfTheInteractor) {
  edit("<validators>",
       R"(<interactor><source path="files/talk.py" type="python.3"/></interactor><validators>)");
  add({{"files/talk.py", asking_interactor}});
  EXPECT_EQ(each(judge(far_off_for("2")), "verdict"), "AC WA AC AC");
  add({{"files/talk.py", replace_all(asking_interactor, "if int", "if False and int")}});
  EXPECT_THAT(judge(far_off_for("2"))["tests"][1]["message"].get<std::string>(),
              HasSubstr("far off"));
}

TEST_F(Polygon, AGraderIsCompiledWithSolutionsInItsLanguage) {
  edit("</resources>", R"(<file path="files/grader.c" type="c.gcc" for-types="c.*">
    <stages><stage name="compile"/></stages><assets><asset name="solution"/></assets></file></resources>)");
  add({{"files/grader.c",
        "long add(long, long);\n" + replace_all(sum_in_c, "a + b", "add(a, b)")}});
  EXPECT_THAT(judge("long add(long a, long b) { return a + b; }\n", "mine.c"), Is("AC"));
}

TEST_F(Polygon, StressSeedsTheGeneratorsAndAsksTheValidator) {
  const auto stress = [&](const std::string& numbers) {
    scratch.write("mine.py", far_off_for(numbers));
    return run_judge(scratch, {"stress", "p", "mine.py", "--runs", "30", "--json"}).json();
  };
  EXPECT_THAT(stress("7, 8")["counterexample"]["input"].get<std::string>(),
              testing::StartsWith("8 "));
  EXPECT_THAT(stress("7"), Is("AC", "seven"));
}

TEST_F(Polygon, FaultsAreNamedWithTheirLine) {
  const std::string whole = scratch.read("p/problem.xml");
  const std::array<const char*, 3> faults[] = {
      {"</names>", "</nomes>", "problem.xml:3: this is not valid XML"},
      {"2000", "2 s", "problem.xml:6: <time-limit> cannot have the number '2 s'"},
      {">4<", ">5<", "says 5 tests, but the list has 4"},
      {"tests/%02d<", "tests/%s<", "no place for the test's number"},
      {"tests/%02d<", "../%02d<", "lies outside the package"},
      {"tests/%02d<", "tests/%03d<", "problem.xml:12: the package lacks the test tests/001"},
      {"gen 2", "other 2", "nor the source of its generator 'other'"},
      {"gen 2", "gen two", "'gen two' failed"},
      {"from-file=\"4\"", "from-file=\"5\"", "wrote no file named 5"},
      {"\"main\"", "\"rejected\"", "nor a main solution"},
      {"<judging ", "<judging run-count=\"2\" ", "more than once are not supported"}};
  for (const auto& [from, to, message] : faults) {
    scratch.write("p/problem.xml", whole);
    edit(from, to);
    EXPECT_THAT(refusal(), HasSubstr(message));
  }
}

}  // namespace
}  // namespace judge::test
