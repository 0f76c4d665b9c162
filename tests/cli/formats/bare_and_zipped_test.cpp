#include "base/strings.hpp"
#include "tests/cli/format_fixture.hpp"

namespace judge::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

using BareFolder = FormatTest;

TEST_F(BareFolder, PairsAreFoundUnderEveryUsualName) {
  const std::pair<std::string, std::string> layouts[] = {{"#.in", "#.out"},
                                                         {"#.in", "#.ans"},
                                                         {"#.IN", "#.Out"},
                                                         {"#.in.txt", "#.out.txt"},
                                                         {"input#.txt", "output#.txt"},
                                                         {"Input_#.TXT", "expected_output_#.txt"},
                                                         {"input/#.txt", "output/#.txt"},
                                                         {"input/input#.txt", "output/output#.txt"},
                                                         {"tests/in/#", "tests/out/#"},
                                                         {"input.#", "output.#"},
                                                         {"I.#", "O.#"},
                                                         {"i#.txt", "o#.txt"},
                                                         {"#", "#.a"}};
  for (const auto& [input, answer] : layouts) {
    set_package({{"README.md", "Add them."}, {"notes.txt", "x"}, {"._1.in", "x"}, {"a.out", "x"}});
    for (const int number : {10, 2}) {
      const std::string text = std::to_string(number);
      add({{replace_all(input, "#", text), text + " 1\n"},
           {replace_all(answer, "#", text), std::to_string(number + 1)}});
    }
    const Json result = judge(wrong_for("10"));
    EXPECT_EQ(each(result, "name"), "secret/2 secret/10") << input;
    EXPECT_EQ(each(result, "verdict"), "AC WA") << input;
    EXPECT_EQ(result["notes"], Json::array()) << input;
  }
}

TEST_F(BareFolder, TokensAreComparedWithTheirCase) {
  set_package({{"1.in", "\n"}, {"1.out", "Yes 1\n"}});
  EXPECT_THAT(judge("print(' Yes\\n\\n1 ')"), Is("AC"));
  EXPECT_THAT(judge("print('yes 1')"), Is("WA"));
}

TEST_F(BareFolder, SubfoldersAreGroupsAndSamplesComeFirst) {
  set_package(numbered_pairs({"large/1", "small/1", "sample1"}));
  scratch.write("judge.yaml", "problems: {p: {path: p, credit: {small: 30, large: 70}}}\n");
  const Json result = judge(wrong_for("1"));
  EXPECT_EQ(each(result, "name"), "sample/sample1 secret/large/1 secret/small/1");
  EXPECT_EQ(result["score"], 30);
}

TEST_F(BareFolder, ALetteredInputNeedsItsAnswer) {
  set_package({{"I.1", "1 1\n"}, {"O.1", "2\n"}, {"I.2", "2 2\n"}});
  EXPECT_THAT(refusal(), AllOf(HasSubstr("I.2: this input has no answer"), HasSubstr("in o.2")));
}

TEST_F(BareFolder, NoFileOfATestIsDroppedInSilence) {
  set_package(numbered_pairs({"1"}));
  add({{"3.out", "3\n"}, {"spj.cpp", ""}});
  EXPECT_THAT(judge(), AllOf(Is("AC", "p/3.out has no input"), Is("AC", "p/spj.cpp is not used")));
  add({{"q4.txt", "1 1\n"}, {"4.reply", "2\n"}, {"gen2.py", ""}});
  EXPECT_THAT(judge(), Is("AC", "p/4.reply and 1 more file are in no test"));
  add({{"1.ans", "12\n"}});
  EXPECT_THAT(refusal(), HasSubstr("both the answer of one test, and they differ"));
  add({{"1.ans", "11\n"}, {"input2.txt", "1 1\n"}});
  EXPECT_THAT(refusal(),
              AllOf(HasSubstr("p/input2.txt: this input has no answer"), HasSubstr("output2.txt")));
}

TEST_F(BareFolder, WhatIsNotOneProblemIsRefused) {
  set_package({{"notes.txt", "x"}});
  EXPECT_THAT(refusal(), AllOf(HasSubstr("problem.xml (Polygon)"), HasSubstr("1.in with 1.out")));
  add(numbered_pairs({"a/1", "b/1"}));
  add({{"a/config.yaml", "time: 1s\n"}, {"b/config.yaml", "time: 2s\n"}});
  EXPECT_THAT(refusal(), HasSubstr("this holds 2 problems, starting with a"));
}

TEST_F(BareFolder, DataFromWindowsJudgesLikeCleanDataInEveryFormat) {
  for (const File& mark : {File{"notes.txt", ""}, File{"config.yaml", "checker_type: strict\r\n"},
                           File{"config.yml",
                                "\xEF\xBB\xBF"
                                "1.in:\r\n  score: 100\r\n"}}) {
    set_package({mark,
                 {"1.in",
                  "\xEF\xBB\xBF"
                  "1 2\r\n"},
                 {"1.out", "\xFF\xFE\x33\0\r\0\n\0"s}});
    EXPECT_THAT(judge(), AllOf(Is("AC", "1.in was saved with"),
                               Is("AC", "1.out was saved with the encoding UTF-16")));
  }
}

TEST_F(BareFolder, ALongAnswerIsNotAnExceededOutputLimit) {
  set_package({{"1.in", "\n"}, {"1.out", std::string(size_t{9} << 20, 'x')}});
  EXPECT_THAT(judge("print('x' * (9 << 20))"), Is("AC"));
}

TEST_F(BareFolder, StressTakesASchemaAndStd) {
  set_package(numbered_pairs({"1"}));
  EXPECT_THAT(run("stress", sum_in_python).errors, HasSubstr("generators/input.yaml"));
  add({{"std.py", std::string(sum_in_python)},
       {"generators/input.yaml", "input:\n  - a: {int: 0..9}\n    b: {int: 0..9}\n"}});
  EXPECT_EQ(run("stress", wrong_for("9")).json()["counterexample"]["input"], "9 0\n");
}

using ZippedPackage = FormatTest;

TEST_F(ZippedPackage, TestsMayBeHardLinksInATar) {
  set_package({{"a/1.in", "1 2\n"}, {"a/1.out", "3\n"}});
  fs::create_directory(scratch / "p/b");
  for (const std::string name : {"1.in", "1.out"}) {
    fs::create_hard_link(scratch / ("p/a/" + name), scratch / ("p/b/" + name));
  }
  ASSERT_EQ(run_command(scratch.path(), {"tar", "-czf", package = "sum.tar.gz", "./p"}).status, 0);
  EXPECT_EQ(each(judge(), "verdict"), "AC AC");
}

TEST_F(ZippedPackage, AnEnclosingFolderLinksAndMacLitterDoNotMatter) {
  set_zip("sum.kpp",
          {{"__MACOSX/x/._problem.yaml", "x"},
           {".DS_Store", "x"},
           {"x/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n"},
           {"x/data/secret/1.in", "->../sample/1.in"},
           {"x/data/secret/1.ans", "->../sample/1.ans"},
           {"x/data/secret/._2.in", "x"},
           {"x\\data\\sample\\1.in", "1 2\n"},
           {"x/data/sample/1.ans", "3\n"}});
  const Json result = judge();
  EXPECT_EQ(result["problem"], "sum");
  EXPECT_EQ(each(result, "verdict"), "AC AC");
}

TEST_F(ZippedPackage, NamesInGbkAreDecoded) {
  const std::string name = "\xB2\xE2\xCA\xD4\xCA\xFD\xBE\xDD";
  set_zip("sum.zip", numbered_pairs({name + "1", name + "2"}));
  EXPECT_EQ(each(judge(), "name"), "secret/测试数据1 secret/测试数据2");
}

TEST_F(ZippedPackage, ErrorsNameTheFileInTheArchive) {
  set_zip("sum.zip", {{"t/1.in", "1 2\n"}});
  EXPECT_THAT(refusal(), HasSubstr("judge: sum.zip/t/1.in: this input has no answer"));
}

TEST_F(ZippedPackage, NothingMayLeaveIt) {
  scratch.write("secret.txt", "3\n");
  const std::pair<std::vector<File>, const char*> faults[] = {
      {{{"../1.out", "3\n"}}, "would be unpacked outside"},
      {{{scratch / "1.out", "3\n"}}, "would be unpacked outside"},
      {{{"1.out", "->" + (scratch / "secret.txt").string()}}, "link that leaves"},
      {{{"1.out", "->../secret.txt"}}, "link that leaves"},
      {{{"a/here", "->.."}, {"up", "->a/here/.."}}, "link that leaves"},
      {{{"d", "->."}, {"d/1.out", "3\n"}}, "link that cannot be made"},
      {{{"1.out", "3\n"}, {"1.out", "4\n"}}, "in the archive twice"}};
  for (auto [files, message] : faults) {
    files.push_back({"1.in", "1 2\n"});
    set_zip("sum.zip", files);
    EXPECT_THAT(refusal(), AllOf(HasSubstr("sum.zip: "), HasSubstr(message)));
  }
  EXPECT_FALSE(fs::exists(scratch / "1.out"));
}

TEST_F(ZippedPackage, ABombOrDamageIsRefused) {
  // The sizes in the headers are what a bomb of that size would claim.
  const CommandResult made = run_command(scratch.path(), {"python3", "-c", R"(
import struct, zipfile
for name, count, size in ("one.zip", 1, 3 << 30), ("many.zip", 9, 1 << 29):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as z:
        for n in range(count): z.writestr(f"{n}.in", "0" * 54321)
    data = open(name, "rb").read().replace(struct.pack("<I", 54321), struct.pack("<I", size))
    open(name, "wb").write(data)
)"});
  ASSERT_EQ(made.status, 0) << made;
  package = "one.zip";
  EXPECT_THAT(refusal(), HasSubstr("one.zip: '0.in' unpacks to more than 1 GiB"));
  package = "many.zip";
  EXPECT_THAT(refusal(), HasSubstr("many.zip: the archive unpacks to more than 4 GiB"));
  scratch.write(package, scratch.read(package).substr(0, 200));
  EXPECT_THAT(refusal(), HasSubstr("damaged"));
}

TEST_F(ZippedPackage, AClassIsGradedOnIt) {
  set_zip("problems/sum.zip", numbered_pairs({"1", "2"}));
  scratch.write("class/ada/sum.py", wrong_for("2"));
  scratch.write("judge.yaml", "problems: {sum: {credit: per-test}}\n");
  const CommandResult graded = run_judge(scratch, {"grade", "class", "--json"});
  ASSERT_EQ(graded.status, 0) << graded;
  EXPECT_EQ(graded.json()["students"][0]["total"], 50);
}

TEST_F(ZippedPackage, ARecipeIsFollowedButNothingIsSavedInIt) {
  set_zip("sum.zip",
          {{"problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n"},
           {"generators/input.yaml", "input:\n  - a: {int: 0..9}\n    b: {int: 0..9}\n"},
           {"generators/tests.yaml", "cases: [random: 2]\n"},
           {"submissions/accepted/a.py", std::string(sum_in_python)}});
  EXPECT_EQ(each(judge(), "verdict"), "AC AC");
  EXPECT_THAT(run_judge(scratch, {"gen", package}).errors,
              HasSubstr("cannot be written into an archive"));
  scratch.write("mine.py", wrong_for("9"));
  const CommandResult stress = run_judge(scratch, {"stress", package, "mine.py", "--save"});
  EXPECT_THAT(stress.output, HasSubstr("9 0"));
  EXPECT_THAT(stress.errors, HasSubstr("tests cannot be added"));
}

}  // namespace
}  // namespace judge::test
