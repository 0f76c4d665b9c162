#include <gmock/gmock.h>
#include <sys/stat.h>

#include "base/strings.hpp"
#include "sandbox/sandbox.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Passes the sample and the first of the two secret tests.
constexpr std::string_view sum_that_wraps = "print(sum(map(int, input().split())) % 2**31)\n";

/// One package under two ids: "sum" gives credit for each test, and "add" is all or nothing.
class Grade : public testing::Test {
 protected:
  Grade() {
    write_sum_problem(scratch);
    scratch.write("judge.yaml",
                  "title: Sums\n"
                  "problems:\n"
                  "  sum: {path: sum, credit: per-test}\n"
                  "  add: {path: sum, points: 10}\n"
                  "assignments:\n"
                  "  week2: {problems: [add]}\n");
  }

  fs::path hand_in(const std::string& name, std::string_view source = sum_in_python) const {
    return scratch.write("class/" + name, source);
  }
  void link(const std::string& name, const fs::path& target) const {
    fs::create_directories((scratch / "class" / name).parent_path());
    fs::create_symlink(target, scratch / "class" / name);
  }
  CommandResult grade(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"grade", "class"});
    return run_judge(scratch, options);
  }

  std::string csv() const { return scratch.read("graded/grades.csv"); }
  Json results() const { return Json::parse(scratch.read("graded/results.json")); }
  Json result_of(const std::string& id, const std::string& problem = "sum") const {
    for (const Json& student : results().value("students", Json())) {
      if (student["id"] == id) return student["problems"].at(problem);
    }
    return {{"message", "there is no such student"}};
  }
  std::vector<std::string> paths_under(const std::string& key) const {
    std::vector<std::string> paths;
    for (const Json& remark : results().value(key, Json())) paths.push_back(remark["path"]);
    return paths;
  }

  Scratch scratch;
};

TEST_F(Grade, AClassGetsItsTableItsCsvAndItsJson) {
  hand_in("s10/sum.c", sum_in_c);
  hand_in("s10/add/main.py", "import helper\n");
  hand_in("s10/add/helper.py");
  hand_in("s2/Sum.py", sum_that_wraps);
  hand_in("s2/add.py", sum_that_wraps);
  hand_in("s3/sum.py", "print(\n");
  const CommandResult run = grade();
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(run.errors, "");
  EXPECT_THAT(run.output,
              AllOf(HasSubstr("Sums · 3 students"), ContainsRegex("s2 +50 WA +0 WA +50"),
                    HasSubstr("graded/grades.csv"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(csv(), "id,name,sum,add,total\ns2,s2,50,0,50\ns3,s3,0,0,0\ns10,s10,100,10,110\n");
  EXPECT_EQ(results()["students"][2]["total"], 110);
  EXPECT_EQ(result_of("s10")["language"], "c");
  EXPECT_THAT(result_of("s3"), Is("CE"));
  EXPECT_TRUE(result_of("s3", "add").is_null());
  EXPECT_THAT(paths_under("needs_a_look"), IsEmpty());
  const std::string printed = grade({"--json"}).output;
  EXPECT_EQ(printed, scratch.read("graded/results.json"));
}

TEST_F(Grade, FullMarksAreExactAndNothingLessLooksLikeThem) {
  std::string course = "problems:\n";
  for (const int count : {3, 7, 49, 1000}) {
    const std::string id = "of" + std::to_string(count);
    course += "  " + id + ": {credit: per-test}\n";
    scratch.write("shares/problems/" + id + "/problem.yaml", "problem_format_version: 2025-09\n");
    for (int test = 0; test < count; ++test) {
      const std::string name = "shares/problems/" + id + "/data/secret/" + std::to_string(test);
      scratch.write(name + ".in", test == 999 ? "0 1\n" : "1 0\n");
      scratch.write(name + ".ans", "1\n");
    }
    scratch.write("shares/class/all/" + id + ".c", sum_in_c);
    scratch.write("shares/class/near/" + id + ".py", "print(input()[0])\n");
  }
  scratch.write("shares/judge.yaml", course);
  const CommandResult run =
      run_judge(scratch, {"grade", "shares/class", "--config", "shares/judge.yaml", "--json"});
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_EQ(run.json()["students"][0]["total"].dump(), "400");
  EXPECT_THAT(scratch.read("graded/grades.csv"), HasSubstr("all,all,100,100,100,100,400"));
  EXPECT_THAT(scratch.read("graded/grades.csv"), HasSubstr("near,near,100,100,100,99.9,399.9"));
}

TEST_F(Grade, OnlyTestsThatCannotChangeTheScoreAreSkipped) {
  hand_in("ada/sum.py", "print(42)\n");
  hand_in("ada/add.py", "print(42)\n");
  ASSERT_EQ(grade().status, 0);
  EXPECT_EQ(result_of("ada")["score"], 50);
  EXPECT_EQ(result_of("ada")["tests"][2]["verdict"], "WA");
  EXPECT_TRUE(result_of("ada", "add")["tests"][1]["verdict"].is_null());
}

TEST_F(Grade, ASecondRunDoesOnlyWhatChanged) {
  // What it prints differs each time that it really runs.
  const std::string clock = "import time; print(time.time_ns())\n";
  hand_in("ada/sum.py", clock);
  hand_in("bo/sum.py", clock + "# first\n");
  const auto printed = [&](const std::string& id, size_t test) {
    return result_of(id)["tests"][test].at("evidence").at("actual").get<std::string>();
  };
  ASSERT_EQ(grade().status, 0);
  const std::string first[] = {printed("ada", 0), printed("ada", 1), printed("bo", 0)};

  hand_in("bo/sum.py", clock + "# second\n");
  scratch.write("sum/data/secret/1.in", "21 21\n");
  ASSERT_EQ(grade().status, 0);
  EXPECT_EQ(printed("ada", 0), first[0]);
  EXPECT_NE(printed("ada", 1), first[1]);
  EXPECT_NE(printed("bo", 0), first[2]);
  ASSERT_EQ(grade({"--no-cache"}).status, 0);
  EXPECT_NE(printed("ada", 0), first[0]);
}

TEST_F(Grade, ASecondVersionUnderAnotherNameNeedsALook) {
  for (const char* name : {"ada/sum.py", "ada/add.py", "ada/sum_v2.py", "ada/scratch.py"})
    hand_in(name);
  ASSERT_EQ(grade().status, 0);
  EXPECT_THAT(paths_under("needs_a_look"), ElementsAre("ada/sum_v2.py"));
  EXPECT_THAT(paths_under("unmatched"), ElementsAre("ada/scratch.py"));
}

TEST_F(Grade, WhatIsNotJudgedIsListed) {
  for (const char* name : {"ada/sum.py", "ada/sum.pdf", "ada/summ.py", "ada/week1/notes.txt",
                           "ada/.DS_Store", "ada/._sum.py", "__MACOSX/ada/._sum.py", "stray.py"}) {
    hand_in(name);
  }
  const CommandResult run = grade();
  EXPECT_EQ(csv(), "id,name,sum,add,total\nada,ada,100,0,100\n");
  EXPECT_THAT(paths_under("unmatched"), ElementsAre("stray.py", "ada/sum.pdf", "ada/week1/"));
  EXPECT_THAT(paths_under("needs_a_look"), ElementsAre("ada/summ.py"));
  EXPECT_THAT(run.output, HasSubstr("ada/summ.py: matches no problem. Did you mean 'sum'?"));
}

TEST_F(Grade, OfTwoCandidatesTheBestCountsAndTheTeacherIsTold) {
  hand_in("ada/sum.py", sum_that_wraps);
  hand_in("ada/sum.py3");
  for (const char* name : {"sum", "suM", "sUm", "Sum", "SUm", "SUM"}) {
    hand_in(std::string("bo/") + name + ".py");
  }
  const CommandResult run = grade();
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output, HasSubstr("sum.py (WA), sum.py3 (AC). The best counts"));
  EXPECT_THAT(result_of("ada"), Is("AC", "2 submissions"));
  EXPECT_THAT(result_of("bo"), Is("CE", "6 files are for one problem"));
  EXPECT_THAT(paths_under("needs_a_look"), ElementsAre("ada/sum.py3", "bo/"));
}

TEST_F(Grade, ALinkIsFollowedOnlyInsideTheStudentsFolder) {
  hand_in("ada/drafts/final.txt");
  link("ada/sum.py", "drafts/final.txt");
  link("ada2/sum.py", "../ada/drafts/final.txt");
  link("bo/sum", "../ada");
  link("cy/sum/main.py", "../../ada/drafts/final.txt");
  link("dee/sum.py", "sum.py");
  link("eli", "ada");
  EXPECT_EQ(grade().status, 0);
  EXPECT_THAT(result_of("ada"), Is("AC"));
  EXPECT_THAT(result_of("ada2"), Is("CE", "a link out of the student's folder"));
  EXPECT_THAT(result_of("bo"), Is("CE", "a link out of the student's folder"));
  EXPECT_THAT(result_of("cy"), Is("CE", "main.py is a link"));
  EXPECT_THAT(result_of("dee"), Is("CE", "leads nowhere"));
  EXPECT_THAT(paths_under("unmatched"), ElementsAre("eli", "ada/drafts/"));
}

TEST_F(Grade, OddFilesAndNamesDoNotStopTheClass) {
  fs::resize_file(hand_in("huge/sum.py"), std::uintmax_t{1} << 32);
  hand_in("pipe/\xff\x1b[2J\n.txt");
  ASSERT_EQ(::mkfifo((scratch / "class/pipe/sum.py").c_str(), 0600), 0);
  hand_in("word/sum.docx", "PK\x03\x04");
  hand_in("=Zo\xeb, \"Z\"/sum.py");
  fs::create_directories(scratch / "class/idle");
  const CommandResult run = grade();
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output, AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xeb"))));
  EXPECT_THAT(result_of("huge"), Is("CE", "larger than"));
  EXPECT_THAT(result_of("pipe"), Is("CE", "not a regular file"));
  EXPECT_THAT(result_of("=Zo\\xEB, \"Z\""), Is("AC"));
  EXPECT_THAT(paths_under("needs_a_look"),
              ElementsAre("huge/sum.py", "pipe/sum.py", "word/sum.docx"));
  EXPECT_THAT(csv(), AllOf(HasSubstr("\n\"'=Zo\\xEB, \"\"Z\"\"\","), HasSubstr("idle,idle,0,0,0")));
}

TEST_F(Grade, WhatWeMayNotReadIsBlankAndTheRestIsGraded) {
  hand_in("ada/sum.py");
  const fs::path file = hand_in("bo/sum.py");
  const fs::path folder = hand_in("cy/sum.py").parent_path();
  // The build folder may be closed to an ordinary user.
  fs::copy_file(judge_path(), scratch / "judge");
  fs::copy_file(sandbox::supervisor_path(), scratch / "judge-supervisor");
  fs::permissions(scratch.path(), fs::perms::all);
  fs::permissions(file, fs::perms::none);
  fs::permissions(folder, fs::perms::none);
  const CommandResult run =
      run_command(scratch.path(), as_ordinary_user({"./judge", "grade", "class", "--no-cache"}));
  fs::permissions(folder, fs::perms::owner_all);
  EXPECT_EQ(run.status, 2) << run;
  EXPECT_THAT(run.output, HasSubstr("bo/sum.py: Permission denied"));
  EXPECT_EQ(csv(), "id,name,sum,add,total\nada,ada,100,0,100\nbo,bo,,0,\ncy,cy,,,\n");
}

TEST_F(Grade, ABrokenCheckerLeavesMarksBlankUntilItIsMended) {
  hand_in("ada/sum.py");
  hand_in("bo/sum.py");
  scratch.write("sum/output_validator/check.py", "raise SystemExit(0)\n");
  const CommandResult run = grade();
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.output, HasSubstr("ada/sum.py and 1 more: "));
  EXPECT_THAT(run.errors, HasSubstr("2 students without a total"));
  EXPECT_EQ(csv(), "id,name,sum,add,total\nada,ada,,0,\nbo,bo,,0,\n");
  EXPECT_TRUE(results()["students"][0].at("total").is_null());

  fs::remove_all(scratch / "sum/output_validator");
  EXPECT_EQ(grade().status, 0);
  EXPECT_THAT(csv(), HasSubstr("bo,bo,100,0,100"));
}

TEST_F(Grade, AnAssignmentOrAProblemNarrowsWhatIsGraded) {
  hand_in("ada/sum.py");
  hand_in("ada/add.py");
  EXPECT_EQ(grade({"--assignment", "week2"}).status, 0);
  EXPECT_EQ(csv(), "id,name,add,total\nada,ada,10,10\n");
  EXPECT_THAT(paths_under("unmatched"), IsEmpty());
  EXPECT_EQ(grade({"--problem", "add", "--problem", "sum", "--problem", "add"}).status, 0);
  EXPECT_EQ(csv(), "id,name,add,sum,total\nada,ada,10,100,110\n");

  fs::remove(scratch / "judge.yaml");
  EXPECT_THAT(grade().errors, HasSubstr("there is no judge.yaml"));
  EXPECT_EQ(grade({"--problem", "./sum/"}).status, 0);
  EXPECT_EQ(csv(), "id,name,sum,total\nada,ada,100,100\n");
}

TEST_F(Grade, ItsOwnResultsAreNoStudent) {
  hand_in("ada/sum.py");
  ASSERT_EQ(grade({"--out", "class/marks"}).status, 0);
  ASSERT_EQ(grade({"--out", "class/marks"}).status, 0);
  EXPECT_EQ(scratch.read("class/marks/grades.csv"), "id,name,sum,add,total\nada,ada,100,0,100\n");
}

TEST_F(Grade, WrongUsageSaysWhatToDoAndKeepsTheOldMarks) {
  hand_in("ada/sum.py");
  scratch.write("graded/grades.csv", "old marks");
  const std::pair<std::vector<std::string>, const char*> mistakes[] = {
      {{"grade", "klass"}, "klass: there is no such folder"},
      {{"grade", "class/ada"}, "there are no students' folders"},
      {{"grade", "class/ada/sum.py"}, "use judge run"},
      {{"grade", "class", "--assignment", "week1"}, "Did you mean 'week2'?"},
      {{"grade", "class", "--problem", "summ"}, "Did you mean 'sum'?"},
      {{"grade", "class", "--assignment", "week2", "--problem", "sum"}, "has no problem 'sum'"},
      {{"grade", "class", "--out", "judge.yaml"}, "Choose another folder with --out."}};
  for (const auto& [args, expected] : mistakes) {
    const CommandResult run = run_judge(scratch, args);
    EXPECT_EQ(run.status, 2) << run;
    EXPECT_THAT(run.errors, HasSubstr(expected));
  }
  EXPECT_EQ(csv(), "old marks");
}

TEST_F(Grade, TheRerunOfARegradeThatWasCutShortListsEveryChange) {
  hand_in("ada/sum.py", sum_that_wraps);
  ASSERT_EQ(grade().status, 0);
  hand_in("ada/sum.py");
  // The file for Gradescope comes after the marks and the pages, and cannot go below a plain file.
  ASSERT_EQ(grade({"--gradescope-results", "judge.yaml/results.json"}).status, 2);
  EXPECT_THAT(scratch.read("graded/grades.csv"), HasSubstr("ada,ada,100"));
  ASSERT_EQ(grade().status, 0);
  ASSERT_EQ(results()["changes"].size(), 1U);
  EXPECT_EQ(results()["changes"][0]["before"], 50);
}

TEST_F(Grade, NeedsALookNamesEachCauseOnceAndItsLinesSettleIt) {
  hand_in("ada/sum.py");
  hand_in("ada/sum (1).py");
  hand_in("bo/add.py");
  hand_in("bo/homework.py");
  hand_in("cy: \"x\"/add.py");
  hand_in("cy: \"x\"/homework.py");
  const std::string text = grade().output;
  const std::string cause = "A source was not judged. A mark may depend on this.";
  EXPECT_EQ(text.find(cause), text.rfind(cause));
  EXPECT_LT(text.find(cause), text.find("for one problem. No mark depends on this.")) << text;
  EXPECT_THAT(scratch.read("graded/index.html"), HasSubstr(cause));
  EXPECT_THAT(paths_under("needs_a_look"),
              ElementsAre("bo/homework.py", "cy: \"x\"/homework.py", HasSubstr("ada/")));

  std::string overrides;
  for (const std::string& line : split_lines(text)) {
    if (contains(line, "- {student")) overrides += line + "\n";
  }
  scratch.write("overrides.yaml", overrides);
  ASSERT_EQ(grade().status, 0);
  EXPECT_THAT(csv(), AllOf(HasSubstr("bo,bo,100,10"), HasSubstr("\"cy: \"\"x\"\"\",100,10")));
  EXPECT_THAT(paths_under("needs_a_look"), ElementsAre());
}

}  // namespace
}  // namespace judge::test
