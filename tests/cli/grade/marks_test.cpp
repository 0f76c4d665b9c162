#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// Right on one of the two secret tests.
constexpr std::string_view half_right_sum = "print(sum(map(int, input().split())) % 2**31)\n";

class Marks : public testing::Test {
 protected:
  Marks() {
    write_sum_problem(scratch);
    set_late_rule("{per_day: 10%, max_days: 3}");
  }

  void set_late_rule(const std::string& rule) const {
    scratch.write("judge.yaml",
                  "problems:\n"
                  "  sum: {path: sum, credit: per-test}\n"
                  "  add: {path: sum, points: 10}\n"
                  "assignments:\n"
                  "  both: {problems: [sum, add]}\n"
                  "  week1:\n"
                  "    problems: [sum]\n"
                  "    due: 2026-10-31 20:00\n"
                  "    timezone: America/New_York\n"
                  "    late: " +
                      rule + "\n");
  }
  void submit(const std::string& path, std::string_view source = sum_in_python) const {
    scratch.write("class/" + path, source);
  }
  void decide(const std::vector<std::string>& entries) const {
    scratch.write("overrides.yaml", "- {" + join(entries, "}\n- {") + "}\n");
  }
  CommandResult grade(std::vector<std::string> options = {},
                      const std::string& assignment = "week1") const {
    options.insert(options.begin(), {"grade", "class", "--assignment", assignment});
    return run_judge(scratch, options);
  }
  CommandResult grade_with(const std::string& option, std::string_view sheet) const {
    scratch.write("sheet.csv", sheet);
    return grade({option, "sheet.csv"});
  }
  void break_the_checker() const {
    scratch.write("sum/output_validator/check.py", "raise SystemExit(3)\n");
  }

  Json stored() const { return Json::parse(scratch.read("graded/results.json")); }
  /// "name=total" for each student.
  std::string totals() const {
    std::vector<std::string> all;
    for (const Json& student : stored().value("students", Json())) {
      all.push_back(student["name"].get<std::string>() + "=" + student["total"].dump());
    }
    return join(all, " ");
  }
  std::string filled() const { return scratch.read("graded/sheet-filled.csv"); }

  Scratch scratch;
};

TEST_F(Marks, LateDaysAreDaysOfTheCalendarInAnyMachinesZone) {
  for (const char* id : {"a", "b", "c", "d", "e"}) submit(std::string(id) + "/sum.py");
  decide({"student: a, assignment: week1, handed_in: 2026-11-01 19:30",
          "student: b, assignment: week1, handed_in: 2026-11-01 20:01",
          "student: c, assignment: week1, handed_in: 2026-11-04 09:00",
          "student: d, assignment: week1, handed_in: 2026-11-04 09:00",
          "student: d, extension: 3 days, reason: ill"});
  const CommandResult run =
      run_command(scratch.path(), {"env", "TZ=Asia/Tokyo", judge_path(), "grade", "class",
                                   "--assignment", "week1", "--no-cache"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(totals(), "a=90 b=80 c=0 d=90 e=100");
  EXPECT_THAT(run.output, AllOf(HasSubstr("a, sum: -10, 1 day late (handed in 2026-11-01 19:30"),
                                HasSubstr("d: extended to 2026-11-03 20:00: ill"),
                                HasSubstr("Lateness could not be judged for 1 student")));
  const Json student = stored()["students"][0];
  EXPECT_EQ(student["problems"]["sum"]["score"], 100);
  EXPECT_EQ(student["adjustments"][0]["points"], -10);
  EXPECT_THAT(scratch.read("graded/grades.csv"), HasSubstr("\na,a,90,90\n"));
}

TEST_F(Marks, APenaltyIsOfThePointsUnlessOfTheScore) {
  submit("a/sum.py", half_right_sum);
  decide({"student: a, problem: sum, handed_in: 2026-10-31 20:10"});
  for (const auto& [rule, total] : {std::pair("{per_day: 10%}", "a=40"),
                                    {"{per_day: 10%, of: score}", "a=45"},
                                    {"{per_day: 80%}", "a=0"},
                                    {"{per_day: 10%, grace: 10min}", "a=50"}}) {
    set_late_rule(rule);
    ASSERT_EQ(grade().status, 0);
    EXPECT_EQ(totals(), total) << rule;
  }
}

TEST_F(Marks, OverridesExcuseAndSetMarks) {
  for (const char* id : {"a", "b", "c", "dora"})
    submit(std::string(id) + "/sum.py", half_right_sum);
  decide({"student: a, assignment: both, excused: true", "student: b, problem: add, excused: true",
          "student: c, problem: add, score: 7.5, reason: on paper",
          "student: c, assignment: week1, excused: true",
          "student: Dora, assignment: both, score: 99, reason: oral exam",
          "student: doar, problem: sum, excused: true"});
  const CommandResult run = grade({}, "both");
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(scratch.read("graded/grades.csv"),
            "id,name,sum,add,total\na,a,EX,EX,EX\nb,b,50,5,55\nc,c,50,7.5,57.5\n"
            "dora,dora,50,0,99\n");
  EXPECT_THAT(run.output, HasSubstr("overrides.yaml:6: this override was not applied"));
}

TEST_F(Marks, AManualScoreSettlesAJudgeError) {
  break_the_checker();
  submit("a/sum.py");
  const CommandResult broken = grade_with("--roster", "id\na\nabsent\n");
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.output, ContainsRegex("Mean +\\? +\\?"));
  decide({"student: a, problem: sum, score: 80, reason: read by hand"});
  EXPECT_EQ(grade().status, 0);
  EXPECT_EQ(totals(), "a=80");
}

TEST_F(Marks, AMistakeInAnOverrideStopsBeforeGrading) {
  submit("a/sum.py");
  const std::pair<std::string, std::string> mistakes[] = {
      {"student: a, problem: sum, scor: 1", "Did you mean 'score'"},
      {"student: a, problem: sum, score: 1", "needs a reason"},
      {"student: a, problem: add, score: 11, reason: x", "between 0 and 10"},
      {"student: a, assignment: week2, excused: true", "unknown assignment"},
      {"student: a, excused: true", "which work"},
      {"student: a, extension: 2", "no length and no date"},
      {"student: a, problem: sum, extension: 01/02/2027", "ambiguous"},
      {"student: a, problem: sum, extension: 2026-10-01", "before the deadline"},
      {"student: a, extension: 1d}\n- {student: A, extension: 2d", "line 1 already"}};
  for (const auto& [entry, message] : mistakes) {
    decide({entry});
    const CommandResult run = grade();
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.errors, AllOf(HasSubstr("overrides.yaml:"), HasSubstr(message)));
  }
  EXPECT_FALSE(fs::exists(scratch / "graded"));
}

TEST_F(Marks, ARosterIsReadAsSpreadsheetsSaveIt) {
  submit("jose_nunez/sum.py");
  submit("42/sum.py");
  const std::string plain = "ID,Name\r\n7,José Núñez\r\n0042,Zoë Roe\r\n9,Al Absent\r\n";
  const std::string sheets[] = {
      "\xEF\xBB\xBF" + plain, *from_utf8(plain, "WINDOWS-1252"),
      *from_utf8("\xEF\xBB\xBF" + replace_all(plain, ",", "\t"), "UTF-16LE"),
      "sep=;\nClass list, autumn;;\n\nSurname; FIRST NAME ;Student No.\n"
      "Núñez;José;7\n;;\nRoe;Zoë;42.0\nAbsent;Al;9\nTotal;;\n---;;"};
  for (const std::string& sheet : sheets) {
    const CommandResult run = grade_with("--roster", sheet);
    ASSERT_EQ(run.status, 0) << run;
    EXPECT_EQ(totals(), "Zoë Roe=100 José Núñez=100 Al Absent=0") << sheet;
  }
  grade_with("--roster", "name,email\n\"Núñez, José\",j@example.edu\n=1+1,42@example.edu\n");
  EXPECT_THAT(scratch.read("graded/grades.csv"),
              AllOf(HasSubstr("\"Núñez, José\",100"), HasSubstr("42,'=1+1,100")));
  EXPECT_THAT(grade_with("--roster", "id,name\n1,a\n2,\"b\n3,c\n").errors, HasSubstr("csv:3: "));
  EXPECT_THAT(grade_with("--roster", "id,name\n1,Doe, J\n").errors, HasSubstr("3 cells"));
  EXPECT_THAT(grade_with("--roster", "1,a\n2,b\n").errors, HasSubstr("no row names the columns"));
}

TEST_F(Marks, NamesakesAreNeverGuessedBetweenAndGroupsShareAMark) {
  submit("Li Wei/sum.py");
  submit("stranger/sum.py");
  submit("team-1/sum.py", half_right_sum);
  const CommandResult run = grade_with(
      "--roster", "id,name,group\n1,Wei Li,\n2,\"Li, Wei\",\n3,Cy,Team 1\n4,Di,Team 1\n4,Di,\n");
  EXPECT_EQ(totals(), "Cy=50 Di=50 Li Wei=100 stranger=100");
  EXPECT_THAT(run.output, AllOf(HasSubstr("could be Wei Li (line 2) or Li, Wei (line 3)"),
                                HasSubstr("stranger: is graded, but is not in sheet.csv")));
}

TEST_F(Marks, ARegradeSaysWhoseMarkChangedAndWhy) {
  for (const char* id : {"a", "b", "c"}) submit(std::string(id) + "/sum.py", half_right_sum);
  grade({}, "both");
  EXPECT_TRUE(stored().at("changes").is_null());
  submit("a/sum.py");
  decide({"student: b, problem: sum, score: 60, reason: appeal"});
  EXPECT_THAT(grade({}, "both").output,
              AllOf(HasSubstr("a: the total was 50, and is now 100\n    sum: a different "
                              "submission was judged (was WA, now AC)"),
                    HasSubstr("is now 60\n    sum: a new manual score: appeal")));
  EXPECT_EQ(stored()["changes"].size(), 2U);
  EXPECT_THAT(grade().output, AllOf(HasSubstr("No mark changed"), HasSubstr("The marks for add")));
  scratch.write("sum/data/secret/new.in", "1 1\n");
  scratch.write("sum/data/secret/new.ans", "3\n");
  EXPECT_THAT(grade().output, HasSubstr("the same submission scores differently"));
  scratch.write("graded/results.json", "{\"problems\": 3");
  EXPECT_THAT(grade().output, HasSubstr("could not be read"));
}

TEST_F(Marks, ACanvasExportIsFilledAndOtherwiseKept) {
  submit("jdoe/sum.py", half_right_sum);
  submit("stranger/sum.py");
  decide({"student: 102, assignment: week1, excused: true"});
  const auto sheet = [](const std::string& jane, const std::string& rick) {
    return "Student,ID,SIS Login ID,Section,Week 1: Sums (7),Week 10 (8),Final Score\r\n"
           ",,,,Manual Posting,,\r\n    Points Possible,,,,15.00,5.00,(read only)\r\n"
           "\"Doe, Jane\",101,jdoe,\"A\"," +
           jane + ",4.00,80\r\n\"Roe, Rick\",102,rroe,A," + rick +
           ",,\r\n\"Student, Test\",103,,A,1.00,,\r\n";
  };
  const CommandResult run = grade_with("--gradebook", sheet("3.00", ""));
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(filled(), sheet("7.5", "EX"));
  EXPECT_EQ(scratch.read("sheet.csv"), sheet("3.00", ""));
  EXPECT_THAT(run.output, AllOf(HasSubstr("scaled from 100 to 15"), HasSubstr("theirs: stranger"),
                                HasSubstr("theirs: Student, Test")));
  EXPECT_THAT(grade({"--gradebook", "sheet.csv"}, "both").errors,
              HasSubstr("--gradebook-column: 'Week 1: Sums (7)', 'Week 10 (8)'\n"));
  grade({"--gradebook", "sheet.csv", "--gradebook-column", "week 10"});
  EXPECT_THAT(filled(), HasSubstr(",3.00,2.5,80"));
  EXPECT_THAT(grade({"--gradebook", "graded/grades.csv"}).errors, HasSubstr("would replace"));
  break_the_checker();
  EXPECT_EQ(grade({"--gradebook", "sheet.csv"}).status, 2);
  EXPECT_EQ(filled(), sheet("", "EX"));
}

TEST_F(Marks, AMoodleWorksheetInAnotherLanguageGivesTimesAndTakesMarks) {
  submit("Jörg Roe/sum.py");
  const auto sheet = [](const std::string& mark) {
    return *from_utf8(
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Note\n"
        "Teilnehmer/in5,Jörg Roe,j@example.edu,Abgegeben," +
            mark +
            ",\"15,00\",Ja,\"Sonntag, 1. November 2026, 19:30\",-\n"
            "Teilnehmer/in6,Al Absent,a@example.edu,Keine Abgabe,,\"15,00\",Ja,-,-\n",
        "WINDOWS-1252");
  };
  const CommandResult run = grade_with("--gradebook", sheet(""));
  EXPECT_THAT(run.output, Not(HasSubstr("could not be judged"))) << run;
  EXPECT_EQ(filled(), sheet("\"13,5\""));
}

TEST_F(Marks, AWorksheetsColumnsAreFoundWhereverTheyWereMoved) {
  submit("Jane Doe/sum.py");
  const std::string head = "Grade,Full name,Maximum Grade,Identifier\n";
  grade_with("--gradebook", head + ",Jane Doe,20.00,Participant 5\n,Total,20.00,\n");
  EXPECT_EQ(filled(), head + "20,Jane Doe,20.00,Participant 5\n,Total,20.00,\n");
}

TEST_F(Marks, AMarkThatTheGradebookLosesNeedsALook) {
  for (const std::string name : {"Al Ex", "Bo Ex", "Cy Ex", "Di Ex"}) submit(name + "/sum.py");
  const CommandResult run =
      grade_with("--gradebook",
                 "Student,ID,Section,Week 1\nPoints Possible,,,10\n"
                 "Al Ex,1,A,EX\nBo Ex,2,A,12\nCy Ex,3,A,10.00\nDi Ex,4,A,3\n");
  EXPECT_THAT(run.output, HasSubstr("Al Ex: had EX in the gradebook, and now has 10"));
  EXPECT_THAT(run.output, HasSubstr("Bo Ex: had 12 in the gradebook"));
  EXPECT_THAT(run.output, Not(testing::ContainsRegex("(Cy|Di) Ex: had")));
}

TEST_F(Marks, TheScaleIsFoundUnderAnotherLabelOrInALaterRow) {
  submit("Jane Doe/sum.py");
  grade_with("--gradebook", "Student,ID,Section,Week 1\nMögliche Punkte,,,15\nJane Doe,101,A,\n");
  EXPECT_THAT(filled(), HasSubstr("Jane Doe,101,A,15\n"));
  grade_with("--gradebook",
             "Identifier,Full name,Grade,Maximum Grade\nParticipant 4,Al Absent,,\nParticipant "
             "5,Jane Doe,,20\n");
  EXPECT_THAT(filled(), HasSubstr("Jane Doe,20,20\n"));
}

TEST_F(Marks, AnotherAssignmentsWorksheetSwapsNoMarks) {
  submit("Ada Ex_11_assignsubmission_file/sum.py");
  submit("Di Fo_14_assignsubmission_file/sum.py", half_right_sum);
  const CommandResult run = grade_with("--gradebook",
                                       "Identifier,Full name,Grade,Maximum Grade\nParticipant "
                                       "14,Ada Ex,,10\nParticipant 11,Di Fo,,10\n");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, HasSubstr("participant 14 is Ada Ex here, but Di Fo in the download"));
}

TEST_F(Marks, ANumberThatTwoStudentsHaveOverridesNeither) {
  submit("doejane_101_9001_sum.py");
  submit("kimcy_103_9002_sum.py");
  decide({"student: 103, problem: sum, score: 55, reason: appeal"});
  const CommandResult run = grade_with("--roster", "Name,Student ID\nJane Doe,103\nCy Kim,2002\n");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, HasSubstr("'103' could be 2 students"));
}

TEST_F(Marks, AnAttemptOrAFileThatMayCostTheMarkNeedsALook) {
  submit("hw_bo_attempt_2026-10-30-19-00-00_sum.py");
  submit("hw_bo_attempt_2026-10-31-19-00-00_sum.py", "print(\n");
  submit("hw_cy_attempt_2026-10-31-19-00-00_sum.py", "print('starter')\n");
  submit("hw_cy_attempt_2026-10-31-19-00-00_mine.py");
  grade();
  EXPECT_THAT(stored()["needs_a_look"].dump(),
              AllOf(HasSubstr("in place of another attempt"), HasSubstr("mine.py")));
}

TEST_F(Marks, AnAttemptThatIsTooLateOrNoProgramReplacesNoOther) {
  for (const std::string id : {"ada", "bo"}) {
    submit("hw_" + id + "_attempt_2026-10-31-19-00-00_sum.py", half_right_sum);
    submit("hw_" + id + "_attempt_2026-11-09-19-00-00_sum.py");
  }
  submit("hw_cy_attempt_2026-11-08-19-00-00_sum.py");
  submit("hw_cy_attempt_2026-11-09-19-00-00_sum.py");
  submit("hw_di_attempt_2026-10-30-19-00-00_sum.py");
  submit("hw_di_attempt_2026-10-31-19-00-00_sum.pdf", "%PDF-1.4");
  decide({"student: bo, extension: 8 days"});
  EXPECT_THAT(grade().output,
              HasSubstr("hw_ada_attempt_2026-11-09-19-00-00_sum.py: too late to count"));
  EXPECT_EQ(totals(), "ada=50 bo=90 cy=0 di=100");
}

TEST_F(Marks, TheBestAttemptIsBestAfterItsPenaltyHoweverOld) {
  set_late_rule("{per_day: 30%}");
  submit("hw_ada_attempt_2026-10-31-19-00-00_sum.py", half_right_sum);
  submit("hw_ada_attempt_2026-11-02-19-00-00_sum.py");
  submit("hw_bo_attempt_2026-10-31-19-00-00_sum.py", half_right_sum);
  submit("hw_bo_attempt_2026-11-01-19-00-00_sum.py");
  submit("hw_cy_attempt_2026-10-20-19-00-00_sum.py");
  for (const std::string day : {"21", "22", "23", "24", "25", "26"}) {
    submit("hw_cy_attempt_2026-10-" + day + "-19-00-00_sum.py", half_right_sum);
  }
  EXPECT_THAT(grade({"--attempt", "best", "--dry-run"}).output, Not(HasSubstr("Needs a look")));
  EXPECT_THAT(grade({"--attempt", "best"}).output, Not(HasSubstr("Needs a look")));
  EXPECT_EQ(totals(), "ada=50 bo=70 cy=100");
  EXPECT_THAT(scratch.read("graded/feedback/ada.html"),
              HasSubstr("attempt 2 scored 100 (2 days late)"));
}

TEST_F(Marks, NamesakesAreToldApartAndNobodyIsOnlyANumber) {
  submit("liwei_101_9001_sum.py");
  submit("liwei_LATE_102_9002_sum.py", half_right_sum);
  EXPECT_THAT(grade().output, AllOf(ContainsRegex("liwei \\(101\\) +100"),
                                    HasSubstr("liwei (102): is marked late")));
  EXPECT_THAT(scratch.read("graded/index.html"),
              AllOf(HasSubstr("data-label=\"liwei (101)"), HasSubstr(">marked late<")));
  submit("liwei_LATE_102_9002_sum.py");
  EXPECT_THAT(grade().output, HasSubstr("liwei (102): the total was 50"));
}

TEST_F(Marks, OneOddFileNameDoesNotChangeTheLayout) {
  submit("ada_101_9001_x_7_assignsubmission_file_sum.py");
  submit("bo_102_9002_sum.py");
  submit("cy_103_9003_sum.py");
  EXPECT_EQ(grade({"--json"}).json()["layout"], "canvas");
}

TEST_F(Marks, AGradebookFromAnEarlierGradingIsPointedOut) {
  submit("Jane Doe/sum.py");
  const std::string sheet =
      "Identifier,Full name,Grade,Maximum Grade\nParticipant 5,Jane Doe,,10\n";
  EXPECT_THAT(grade_with("--gradebook", sheet).output, Not(HasSubstr("old marks")));
  EXPECT_THAT(grade().output, HasSubstr("sheet-filled.csv is from an earlier grading"));
}

TEST_F(Marks, AMoodleGradebookIsScaledOnlyOnRequest) {
  submit("jd/sum.py", half_right_sum);
  const std::string head =
      "First name;Last name;ID number;Institution;Department;Email address;"
      "Assignment: Week 1 (Real);Assignment: Week 1 (Percentage);Course total (Real)\n"
      "Jane;Doe;;;;jd@example.edu;";
  EXPECT_THAT(grade_with("--gradebook", head + "-;-;-\n").output, HasSubstr("not scaled"));
  EXPECT_EQ(filled(), head + "50;-;-\n");
  grade({"--gradebook", "sheet.csv", "--gradebook-points", "5"});
  EXPECT_EQ(filled(), head + "2,5;-;-\n");
}

}  // namespace
}  // namespace judge::test
