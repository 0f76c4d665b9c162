#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "tests/cli/packed.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

using Totals = std::map<std::string, double>;

File packed_file(const std::string& name, const std::vector<File>& files) {
  return {name, packed(name, files)};
}

class Download : public testing::Test {
 protected:
  Download() {
    write_sum_problem(scratch);
    scratch.write("judge.yaml",
                  "problems:\n"
                  "  sum: {path: sum, credit: per-test}\n"
                  "  add: {path: sum, points: 10}\n"
                  "assignments:\n"
                  "  one: {problems: [sum]}\n"
                  "  exam: {problems: [sum, add], attempt: first}\n");
  }

  CommandResult grade_zip(const std::vector<File>& files,
                          std::vector<std::string> options = {}) const {
    scratch.write("download.zip", packed("download.zip", files));
    options.insert(options.begin(), {"grade", "download.zip"});
    return run_judge(scratch, options);
  }
  CommandResult grade_folder(const std::vector<File>& files,
                             std::vector<std::string> options = {}) const {
    fs::remove_all(scratch / "class");
    for (const File& file : files) scratch.write("class/" + file.name, file.content);
    options.insert(options.begin(), {"grade", "class"});
    return run_judge(scratch, options);
  }

  Json results() const { return Json::parse(scratch.read("graded/results.json")); }
  Totals marks(const CommandResult& run) const {
    EXPECT_EQ(run.status, 0) << run;
    Totals totals;
    for (const Json& student : results().value("students", Json()))
      totals[student["id"]] = student["total"];
    return totals;
  }
  Json result_of(const std::string& id) const {
    for (const Json& student : results().value("students", Json())) {
      if (student["id"] == id) return student["problems"].at("sum");
    }
    return {{"message", "there is no such student"}};
  }
  std::vector<std::string> doubts() const {
    std::vector<std::string> lines;
    for (const Json& remark : results().value("needs_a_look", Json())) {
      lines.push_back(remark.value("path", "") + ": " + remark.value("reason", ""));
    }
    return lines;
  }

  /// The marks of a clean folder in which the first student is right twice, the second is half
  /// right once, and the third has no program.
  Totals clean_marks(const std::string& first, const std::string& second,
                     const std::string& third) const {
    Totals clean = marks(grade_folder({{first + "/sum.py", right},
                                       {first + "/add.py", right},
                                       {second + "/sum.py", half},
                                       {third + "/notes.txt", "Sorry"}}));
    EXPECT_EQ(clean, (Totals{{first, 110}, {second, 50}, {third, 0}}));
    return clean;
  }

  Scratch scratch;
  const std::string right{sum_in_python};
  const std::string half = "print(sum(map(int, input().split())) % 2**31)\n";
  const std::string wrong = "print(-1)\n";
  const std::string mac_junk{"\0\5\26\7\0\2\0\0Mac OS X", 16};
  const std::vector<std::string> one_problem = {"--assignment", "one"};
};

TEST_F(Download, CanvasGivesTheMarksOfACleanFolder) {
  const Totals clean = clean_marks("101", "102", "103");
  const CommandResult run =
      grade_zip({{"exampleada_101_9001_sum.py", wrong},
                 {"exampleada_101_9007_Sum-1.py", "\xEF\xBB\xBF" + right},
                 {"exampleada_101_9002_add-2.py.txt", right},
                 packed_file("team_1_LATE_102_9003_work.zip",
                             {{"work/sum (1).py", half}, {"__MACOSX/work/._sum.py", mac_junk}}),
                 {"exampleada_103_text.html", "<p>print(3)</p>"}});
  EXPECT_EQ(marks(run), clean);
  EXPECT_THAT(run.output, HasSubstr("Read as a Canvas download"));
  EXPECT_EQ(results()["layout"], "canvas");
  EXPECT_THAT(result_of("101")["repairs"].dump(),
              AllOf(HasSubstr("Sum-1.py was read as Sum.py"), HasSubstr("latest of 2")));
  EXPECT_THAT(doubts(), Contains(HasSubstr("103_text.html: text typed")));
}

TEST_F(Download, CanvasNumbersDoNotBreakAProgram) {
  const CommandResult run = grade_zip(
      {{"ada_101_9001_Main-1.java",
        "public class Main { public static void main(String[] a) { var in = new "
        "java.util.Scanner(System.in); System.out.println(in.nextLong() + in.nextLong()); } }"},
       {"team_2_102_9002_main-2.cpp", "#include \"util.h\"\nint main() { solve(); }\n"},
       {"team_2_102_9003_util-2.h",
        "#include <cstdio>\nvoid solve() { long a, b; scanf(\"%ld %ld\", &a, &b); "
        "printf(\"%ld\\n\", a + b); }\n"},
       {"LATE_anon_x7Kq_9004_homework.py", right}},
      one_problem);
  EXPECT_EQ(marks(run), (Totals{{"101", 100}, {"102", 100}, {"anon_x7Kq", 100}}));
  EXPECT_TRUE(fs::exists(scratch / "graded/sources/sum/ada-101/Main.java"));
  EXPECT_TRUE(fs::exists(scratch / "graded/sources/sum/team_2-102/util.h"));
}

TEST_F(Download, MoodleGivesTheMarksOfACleanFolder) {
  const Totals clean = clean_marks("11", "12", "13");
  std::string utf16 = "\xFF\xFE";
  for (const char c : right) utf16 += {c, '\0'};
  const std::vector<File> files = {
      {"CS1/Ada Example_11_assignsubmission_file/SUM.PY", utf16},
      packed_file("CS1/Ada Example_11_assignsubmission_file/add.7z", {{"add/main.py", right}}),
      {"CS1/Ada Example_12_assignsubmission_file_/sum.py.py", half},
      {"CS1/Cy Example_13_assignsubmission_onlinetext_onlinetext.html", "<p>Sorry</p>"}};
  EXPECT_EQ(marks(grade_zip(files)), clean);
  EXPECT_EQ(results()["students"][1]["name"], "Ada Example");
  EXPECT_EQ(marks(grade_folder(files)), clean);
  EXPECT_EQ(results()["layout"], "moodle");
  EXPECT_EQ(scratch.read("graded/sources/sum/Ada Example-11/SUM.py"), right);
  EXPECT_EQ(scratch.read("class/" + files[0].name), utf16);
}

TEST_F(Download, OfBlackboardsAttemptsTheChosenOneCounts) {
  const Totals clean = clean_marks("ada_e", "bo", "cy");
  const std::vector<File> files = {
      {"Week_1_ada_e_attempt_2026-10-30-09-00-00.txt", "Name: Ada Example (ada_e)\r\n"},
      {"Week_1_ada_e_attempt_2026-10-30-09-00-00_sum.py", wrong},
      {"Week_1_ada_e_attempt_2026-10-30-09-00-00_add.py", right},
      {"Week_1_ada_e_attempt_2026-10-31-19-59-00_sum.py", right},
      {"Week_1_bo_attempt_2026-10-29-09-00-00_sum.py", right},
      packed_file("Week_1_bo_attempt_2026-10-30-09-00-00_all.tar.gz", {{"./sum.py", half}}),
      {"Week_1_cy_attempt_2026-10-30-09-00-00.txt", "Name: Cy Example (cy)\n"}};
  EXPECT_EQ(marks(grade_zip(files)), clean);
  EXPECT_THAT(doubts(), Contains(HasSubstr("an attempt without a file")));
  EXPECT_EQ(marks(grade_zip(files, {"--assignment", "exam"})),
            (Totals{{"ada_e", 10}, {"bo", 100}, {"cy", 0}}));
  EXPECT_EQ(marks(grade_zip(files, {"--assignment", "exam", "--attempt", "best"})),
            (Totals{{"ada_e", 110}, {"bo", 100}, {"cy", 0}}));
  const Json ada = grade_zip(files, {"--dry-run", "--json"}).json()["students"][0];
  EXPECT_EQ(ada["name"], "Ada Example");
  EXPECT_EQ(ada["problems"]["sum"][0]["time"], "2026-10-31T19:59:00");
}

TEST_F(Download, EachMemberOfAGradescopeGroupGetsTheMark) {
  Totals clean = clean_marks("s1", "s2", "cy@example.org");
  clean["s4"] = clean["s1"];
  const std::vector<File> files = {{"assignment_7_export/submission_metadata.yml", R"(---
submission_51:
  :submitters:
  - :name: Ada Example
    :sid: s1
    :email: ada@example.org
  - :name: Dee Example
    :sid: s4
    :email: dee@example.org
  :created_at: 2026-10-31 19:30:00.123456000 -04:00
  :results:
    tests:
    - name: one
  :history: []
submission_52:
  :submitters:
  - {":name": Bo Example, ":sid": s2, ":email": bo@example.org}
  :created_at: 2026-11-01 01:00:00.000000000 Z
submission_53:
  :submitters:
  - :name: Cy Example
    :sid:
    :email: cy@example.org
)"},
                                   {"assignment_7_export/submission_51/hw/sum.py", right},
                                   {"assignment_7_export/submission_51/hw/add.py", right},
                                   {"assignment_7_export/submission_52/sum.py", half},
                                   {"assignment_7_export/submission_53/report.pdf", "%PDF-1.4"}};
  EXPECT_EQ(marks(grade_zip(files)), clean);
  EXPECT_EQ(list_folder(scratch / "graded/sources/sum").size(), 2U);
  const Json ada = grade_zip(files, {"--dry-run", "--json"}).json()["students"][0];
  EXPECT_EQ(ada["problems"]["sum"][0]["time"], "2026-10-31T23:30:00Z");
}

TEST_F(Download, ALemonContestGivesTheMarksOfACleanFolder) {
  const Totals clean = clean_marks("GD-1", "GD-2", "GD-3");
  EXPECT_EQ(marks(grade_folder({{"day1.cdf", "{}"},
                                {"data/sum/sum1.in", "1 2\n"},
                                {"source/GD-1/sum/sum.py", right},
                                {"source/GD-1/sum/brute.py", wrong},
                                {"source/GD-1/GD-1/add/add.py", right},
                                {"source/GD-2/sum.py", "# \xD7\xA2\xCA\xCD\xDF\x5C\n" + half},
                                {"source/GD-3/notes.txt", "Sorry"}})),
            clean);
  EXPECT_EQ(results()["layout"], "lemon");
}

TEST_F(Download, AMacZipOfFoldersGivesTheMarksOfACleanFolder) {
  const Totals clean = clean_marks("ada", "bo", "cy");
  EXPECT_EQ(
      marks(grade_zip({packed_file("class/ada.zip", {{"sum/sum.py", right}, {"sum/add.py", right}}),
                       {"__MACOSX/class/bo/._sum.py", mac_junk},
                       {"class/.DS_Store", mac_junk},
                       {"class/.trash/sum.py", right},
                       {"class/bo/._sum.py", mac_junk},
                       {"class/bo/week1/sum.py", half},
                       {"class/bo/week1/sum.py~", right},
                       {"class\\cy\\notes.txt", "Sorry"}})),
      clean);
  EXPECT_EQ(results()["root"], "class/");
}

TEST_F(Download, ASingleFileBringsWhatItUses) {
  const std::string adds = "long plus(long a, long b) { return a + b; }\n";
  const std::string c_main =
      "int main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", plus(a, b)); }\n";
  const CommandResult run =
      grade_folder({{"ada/sum.c", "#include \"sum.h\"\n" + c_main},
                    {"ada/sum.h", "#include <stdio.h>\nlong plus(long, long);\n"},
                    {"ada/arithmetic.c", adds},
                    {"ada/scratch.c", "this does not compile\n"},
                    {"ada/add.c", std::string(sum_in_c)},
                    {"bo/sum.py", "import helper\n"},
                    {"bo/helper.py", right},
                    {"bo/test_sum.py", "import sum\nassert False\n"},
                    {"cy/main.py", "from sum import solve\nsolve()\n"},
                    {"cy/sum.py", "def solve():\n  " + right}});
  EXPECT_EQ(marks(run), (Totals{{"ada", 110}, {"bo", 100}, {"cy", 100}}));
}

TEST_F(Download, AJavaFileBringsItsClassesButNotAnotherProgram) {
  const std::string program =
      "class Main {\n  public static void main(String[] a) { int sum, add; new Reader(); }\n}\n";
  const Json found = grade_folder({{"ada/sum.java", program},
                                   {"ada/add.java", program},
                                   {"ada/Reader-1.java", "class Reader {}\n"}},
                                  {"--dry-run", "--json"})
                         .json();
  EXPECT_THAT(
      found["students"][0]["problems"]["sum"][0]["repairs"].dump(),
      AllOf(HasSubstr("Reader-1.java was judged with it"), testing::Not(HasSubstr("add.java"))));
}

TEST_F(Download, WhatIsAmbiguousNeedsALook) {
  const std::vector<File> files = {
      {"ada/first.py", half}, {"ada/second.py", right}, {"bo/sum.py", right}};
  EXPECT_THAT(marks(grade_folder(files, one_problem)), Contains(Pair("ada", 100)));
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("first.py (WA), second.py (AC)")));
  EXPECT_THAT(marks(grade_folder(files)), Contains(Pair("ada", 0)));
  EXPECT_THAT(doubts(), Contains(HasSubstr("ada/first.py: matches no problem")));
}

TEST_F(Download, ABadArchiveIsRefusedForItsStudentAlone) {
  File deep{"sum.py", right};
  for (int level = 0; level < 4; ++level) deep = packed_file("inner.zip", {deep});
  const std::string zeros(size_t{65} << 20, '\0');
  const CommandResult run =
      grade_zip({{"ada/sum.py", right},
                 {"../sum.py", right},
                 packed_file("bo/work.tar", {{"../../sum.py", right}, {"/sum.py", right}}),
                 packed_file("cy/work.tar", {{"sum.py", "->../ada/sum.py"}}),
                 {"dee/work.zip", deep.content},
                 packed_file("eli/work.zip", {{"sum.py", zeros}}),
                 {"fay/work.zip", deep.content.substr(0, 60)},
                 packed_file("gus/work.zip", std::vector<File>(20'001, {"a", ""}))},
                one_problem);
  EXPECT_EQ(
      marks(run),
      (Totals{{"ada", 100}, {"bo", 0}, {"cy", 0}, {"dee", 0}, {"eli", 0}, {"fay", 0}, {"gus", 0}}));
  EXPECT_THAT(doubts(), Contains(HasSubstr("bo/work.tar/../../sum.py: has a name that leads out")));
  EXPECT_THAT(result_of("cy"), Is("CE", "is a link"));
  EXPECT_THAT(result_of("dee"), Is("CE", "inside 3 others"));
  EXPECT_THAT(result_of("eli"), Is("CE", "larger than 64 MiB"));
  EXPECT_THAT(result_of("fay"), Is("CE", "damaged"));
  EXPECT_THAT(result_of("gus"), Is("CE", "more than 20,000 files"));
  EXPECT_FALSE(fs::exists(scratch / "sum.py"));
}

TEST_F(Download, ADamagedDownloadCostsNobodyAMark) {
  const std::string whole = packed("a.zip", {{"ada/sum.py", right}, {"bo/sum.py", right}});
  scratch.write("cut.zip", whole.substr(0, whole.size() - 30));
  const CommandResult cut = run_judge(scratch, {"grade", "cut.zip"});
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.errors, HasSubstr("cut.zip: the archive is damaged"));

  std::string flipped = whole;
  flipped[flipped.find("PK\7\b") - 5] ^= 0x55;
  scratch.write("flipped.zip", flipped);
  EXPECT_EQ(run_judge(scratch, {"grade", "flipped.zip"}).status, 2);
  EXPECT_THAT(result_of("ada"), Is("JE", "damaged"));
  EXPECT_THAT(result_of("bo"), Is("AC"));
}

TEST_F(Download, NamesAreDecodedBeforeBackslashesSeparateThem) {
  // The second byte of the last character is that of a backslash.
  const std::vector<File> chinese = {{"\xD5\xC5\xDF\x5C\\sum.py", right}};
  EXPECT_EQ(marks(grade_zip(chinese, {"--name-encoding", "GBK"})), (Totals{{"张運", 100}}));
  EXPECT_THAT(doubts(), IsEmpty());
  EXPECT_EQ(marks(grade_zip({{"\xD5\xC5\xC8\xFD/sum.py", right}})), (Totals{{"张三", 100}}));
  const File korean = {"\xC8\xAB\xB1\xE6\xB5\xBF/sum.py", right};
  EXPECT_EQ(marks(grade_zip({korean}, {"--name-encoding", "CP949"})), (Totals{{"홍길동", 100}}));
  // The detector needs more than a name or two.
  std::vector<File> whole_class;
  Totals all;
  for (const std::string name :
       {"홍길동", "김민수", "이지은", "박서준", "최유진", "정하늘", "강민재", "조은비"}) {
    whole_class.push_back({*from_utf8(name + "/sum.py", "CP949"), right});
    all[name] = 100;
  }
  EXPECT_EQ(marks(grade_zip(whole_class)), all);
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("read as CP949")));
  // These bytes look Korean, but the roster knows better.
  scratch.write("roster.csv", "Name\n李明\n");
  EXPECT_EQ(marks(grade_zip({{"\xC0\xEE\xC3\xF7/sum.py", right}}, {"--roster", "roster.csv"})),
            (Totals{{"李明", 100}}));
}

TEST_F(Download, AFolderGivenTooHighIsNotOneStudent) {
  EXPECT_EQ(marks(grade_folder({{"term/week1/ada/sum.py", right},
                                {"term/week1/bo/sum.py", half},
                                {"notes/plan.txt", "x"}})),
            (Totals{{"ada", 100}, {"bo", 50}}));
  const std::vector<File> sections = {{"a/ada/sum.py", right},
                                      {"a/bo/sum.py", right},
                                      {"b/cy/sum.py", right},
                                      {"b/dee/sum.py", right}};
  EXPECT_THAT(grade_folder(sections).errors, HasSubstr("a class of its own"));
  EXPECT_EQ(marks(grade_folder(sections, {"--layout", "folders"})).size(), 2U);
  const CommandResult nothing = grade_folder({{"ada/essay.txt", "x"}, {"bo/other.py", right}});
  EXPECT_EQ(nothing.status, 2);
  EXPECT_THAT(nothing.errors, HasSubstr("nothing in here is for sum or add"));
}

TEST_F(Download, ADryRunShowsTheMatchingAndWritesNothing) {
  const CommandResult run =
      grade_zip({{"ada_LATE_101_9001_sum-1.py", right}, {"bo_102_link.html", "x"}}, {"--dry-run"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output,
              AllOf(HasSubstr("Canvas"), HasSubstr("ada (101), marked late"),
                    HasSubstr("sum-1.py was read as sum.py"), HasSubstr("a link was handed in")));
  EXPECT_FALSE(fs::exists(scratch / "graded"));
}

TEST_F(Download, CopiesOfSourcesReplaceOnlyOurOwn) {
  ASSERT_EQ(grade_folder({{"ada/sum.py", right}}).status, 0);
  ASSERT_EQ(grade_folder({{"bo/sum.py", right}}).status, 0);
  EXPECT_FALSE(fs::exists(scratch / "graded/sources/sum/ada"));
  scratch.write("mine/sources/notes.txt", "mine");
  EXPECT_THAT(run_judge(scratch, {"grade", "class", "--out", "mine"}).errors,
              HasSubstr("would replace this"));
  EXPECT_EQ(scratch.read("mine/sources/notes.txt"), "mine");
}

TEST_F(Download, CanvasUploadsAreOrderedInsideArchivesToo) {
  const std::vector<File> files = {{"ada_101_9001_sum.py", wrong},
                                   packed_file("ada_101_9002_work.zip", {{"work/sum.py", right}}),
                                   {"bo_102_9003_sum.py", right},
                                   packed_file("bo_102_9004_sum.zip", {{"main.py", half}}),
                                   packed_file("cy_103_9005_work.zip", {{"sum.py", right}}),
                                   {"cy_103_9006_sum.py", half}};
  EXPECT_EQ(marks(grade_zip(files)), (Totals{{"101", 100}, {"102", 50}, {"103", 50}}));
  EXPECT_THAT(results()["unmatched"].dump(), HasSubstr("ada_101_9001_sum.py"));
  EXPECT_EQ(marks(grade_zip(files, {"--attempt", "first"})),
            (Totals{{"101", 0}, {"102", 100}, {"103", 100}}));
  EXPECT_EQ(marks(grade_zip(files, {"--attempt", "best"})),
            (Totals{{"101", 100}, {"102", 100}, {"103", 100}}));
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(Download, ALaterArchiveUnderOtherNamesIsJudgedTooAndNeedsALook) {
  EXPECT_EQ(marks(grade_zip({{"ada_101_9001_sum.py", wrong},
                             packed_file("ada_101_9002_work.zip", {{"final.py", right}}),
                             {"bo_102_9003_hw.py", right},
                             packed_file("bo_102_9004_work.zip", {{"hw.py", half}})},
                            one_problem)),
            (Totals{{"101", 100}, {"102", 50}}));
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("final.py (AC)")));
}

TEST_F(Download, WhatIsPassedOverLeavesATrace) {
  const std::vector<File> files = {{"ada/venv/sum.py", right},
                                   {"ada/venv/lib/a/sum.py", wrong},
                                   {"bo/sum.py", right},
                                   {"bo/sources/.judge", ""},
                                   {"bo/results.json", "{}"},
                                   {"cy/node_modules/a/sum.py", right},
                                   {"dee/sum.py~", right},
                                   {"eli/.work/sum.py", right},
                                   packed_file("fay/sum.zip", {{".DS_Store", mac_junk}})};
  for (const bool is_packed : {false, true}) {
    EXPECT_EQ(marks(is_packed ? grade_zip(files) : grade_folder(files)),
              (Totals{{"ada", 100}, {"bo", 100}, {"cy", 0}, {"dee", 0}, {"eli", 0}, {"fay", 0}}));
    EXPECT_THAT(results()["unmatched"].dump(), HasSubstr("ada/venv/"));
    EXPECT_THAT(doubts(), ElementsAre(HasSubstr("cy/node_modules/:"), HasSubstr("dee/sum.py~:"),
                                      HasSubstr("eli/.work/:"), HasSubstr("no work in it")));
  }
}

TEST_F(Download, WorkThatIsOnlyForAnotherProblemIsListed) {
  EXPECT_EQ(marks(grade_folder({{"ada/sum.py", right}, {"ada/add.py", right}, {"bo/add.py", right}},
                               one_problem)),
            (Totals{{"ada", 100}, {"bo", 0}}));
  ASSERT_EQ(results()["unmatched"].size(), 1U);
  EXPECT_EQ(results()["unmatched"][0]["path"], "bo/add.py");
}

TEST_F(Download, EarlierResultsInTheClassAreListedAndNoStudent) {
  ASSERT_EQ(grade_folder({{"ada/sum.py", right}}, {"--out", "class/old"}).status, 0);
  scratch.write("class/old/shares/1-of-2", "");
  EXPECT_EQ(marks(run_judge(scratch, {"grade", "class"})), (Totals{{"ada", 100}}));
  EXPECT_EQ(results()["unmatched"][0]["path"], "old/");
}

TEST_F(Download, WithOneProblemAFileIsAStudent) {
  const std::vector<File> files = {{"s-1.py", right},
                                   {"s-2.py.txt", half},
                                   {"s-2 (1).py", wrong},
                                   packed_file("s-3.zip", {{"a.py", right}})};
  const Totals expected = {{"s-1", 100}, {"s-2", 50}, {"s-3", 100}};
  EXPECT_EQ(marks(grade_folder(files, one_problem)), expected);
  std::vector<File> enclosed = files;
  for (File& file : enclosed) file.name.insert(0, "week1/");
  EXPECT_EQ(marks(grade_zip(enclosed, one_problem)), expected);
  EXPECT_THAT(grade_folder({{"ada.py", right}, {"bo.py", right}}).errors,
              HasSubstr("With one --problem"));
  EXPECT_EQ(grade_folder({{"sum.py", right}, {"helper.py", right}}, one_problem).status, 2);
}

TEST_F(Download, AnOddPathCostsNobodyTheCopyOfTheirSources) {
  std::string deep;
  for (int level = 0; level < 22; ++level) deep += std::string(201, 'd') + "/";
  const CommandResult run = grade_zip({{"ada/sum/main.py", right},
                                       {"ada/sum/" + deep + "a.txt", ""},
                                       {"al/sum/main.py", right},
                                       {"al/sum/" + deep.substr(404) + "a.txt", ""},
                                       {"bo/sum/main.py", right},
                                       {"bo/sum/a", ""},
                                       {"bo/sum/a/b.txt", ""},
                                       {"cy/sum.py", right}});
  EXPECT_THAT(run.output, HasSubstr("The class page is")) << run;
  EXPECT_EQ(scratch.read("graded/sources/sum/cy/sum.py"), right);
  EXPECT_THAT(result_of("ada"), Is("AC", "too long a name"));
  EXPECT_EQ(marks(run), (Totals{{"ada", 100}, {"al", 100}, {"bo", 100}, {"cy", 100}}));
  EXPECT_THAT(result_of("bo")["repairs"].dump(),
              HasSubstr("a was left out, since a folder has its name"));
}

TEST_F(Download, ResultsReplaceNoFileOfTheTeachers) {
  const std::vector<File> files = {{"ada_101_9001_sum.py", right}};
  const std::string mine = "id,name,essay,total\n";
  for (const std::string name :
       {"grades.csv", "results.json", "canvas-import.csv", "feedback/ada-101.html"}) {
    fs::remove_all(scratch / "graded");
    scratch.write("graded/" + name, mine);
    EXPECT_THAT(grade_zip(files).errors, HasSubstr(name + ": judge did not write this file"));
    EXPECT_EQ(scratch.read("graded/" + name), mine);
  }
  fs::remove_all(scratch / "graded");
  ASSERT_EQ(grade_zip(files).status, 0);
  fs::remove_all(scratch / "graded/sources");
  fs::remove(scratch / "graded/index.html");
  ASSERT_EQ(grade_zip(files).status, 0);
  scratch.write("graded/grades.csv", "id,name,sum,add,total,comment\n");
  EXPECT_EQ(grade_zip(files).status, 2);
}

TEST_F(Download, AWrongOptionSaysWhatIsKnown) {
  const std::vector<File> files = {{"ada/sum.py", right}};
  EXPECT_THAT(grade_zip(files, {"--layout", "canvass"}).errors,
              HasSubstr("Did you mean 'canvas'?"));
  EXPECT_THAT(grade_zip(files, {"--layout", "moodle"}).errors,
              HasSubstr("has the layout 'moodle'"));
  EXPECT_THAT(grade_zip(files, {"--attempt", "last"}).errors, HasSubstr("latest"));
  EXPECT_THAT(grade_zip(files, {"--name-encoding", "klingon"}).errors, HasSubstr("such as GBK"));
}

}  // namespace
}  // namespace judge::test
