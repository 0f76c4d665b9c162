// Marks and comments from the teaching staff, beside those of the tests.

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "tests/cli/staff/term.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class StaffSheets : public Term {
 protected:
  StaffSheets() {
    scratch.write("class/ada/sum.py", sum_in_python);
    scratch.write("class/bo/sum.py", half_right);
  }

  /// Copies the sheet that the last grading wrote, with "adjust,score,reason,comment" for a
  /// student.
  void fill_in(const std::string& file, const std::string& student,
               const std::string& cells) const {
    std::vector<std::string> rows = split_lines(scratch.read("graded/marking-sheet.csv"));
    for (std::string& row : rows) {
      if (row.starts_with(student + ","))
        row = replace_all(row, ",,,,,", fmt::format(",{},", cells));
    }
    scratch.write(file, join(rows, "\n"));
  }
};

TEST_F(StaffSheets, AddUpAfterTheLatePenaltyAndKeepTheTermsOverrides) {
  scratch.write("overrides.yaml", "- {student: ada, problem: sum, handed_in: 2026-11-01 09:00}\n");
  ASSERT_EQ(totals(), "ada=90 bo=50");
  EXPECT_THAT(scratch.read("graded/marking-sheet.csv"),
              HasSubstr("\nbo,bo,week1,sum,\"50 of 100 (wrong answer)\",,,,,w"));
  fill_in("ann.csv", "ada", "-5,,style,\"Neat <b>loop</b>,\nbut long.\"");
  fill_in("ben.csv", "ada", "+2,,tests of her own,");
  EXPECT_EQ(totals("--overrides ann.csv --overrides ben.csv --overrides ./ann.csv"),
            "ada=87 bo=50");
  EXPECT_THAT(doubts(), IsEmpty());
  EXPECT_THAT(results()["changes"][0]["reasons"],
              ElementsAre("sum: a new adjustment of +2: tests of her own",
                          "sum: a new adjustment of -5: style"));
  EXPECT_THAT(page_of("ada"), AllOf(HasSubstr("Neat &lt;b&gt;loop&lt;/b&gt;,\nbut long."),
                                    HasSubstr("Adjusted, sum (−5)</b> style")));
  EXPECT_THAT(page_of("bo"), Not(HasSubstr("Neat")));

  scratch.write("other.yaml", "- {student: bo, assignment: week1, adjust: 1, comment: Good.}\n");
  EXPECT_EQ(totals("--overrides ann.csv --overrides other.yaml"), "ada=95 bo=51");
  EXPECT_EQ(results()["students"][1]["comments"],
            Json::parse(R"([{"problem":null,"text":"Good."}])"));
}

TEST_F(StaffSheets, GiveOneMarkInAnyOrderAndNoneBelowZero) {
  scratch.write("a.csv", "student,problem,adjust\nbo,sum,-60\nada,sum,3\n");
  scratch.write("b.csv", "student,problem,adjust\nbo,sum,5\n");
  EXPECT_EQ(totals("--overrides a.csv --overrides b.csv"), "ada=103 bo=0");
  EXPECT_EQ(totals("--overrides b.csv --overrides a.csv"), "ada=103 bo=0");
  EXPECT_THAT(results()["warnings"].dump(), HasSubstr("ada 103 of 100 for sum"));
  scratch.write("overrides.yaml", "- {student: bo, problem: sum, score: 70, reason: appeal}\n");
  EXPECT_EQ(totals("--overrides b.csv"), "ada=100 bo=75");
}

TEST_F(StaffSheets, AreReadAsSpreadsheetsSaveThem) {
  const std::string plain =
      "Week 1\r\n\r\nStudent;Problem;Adjust;Comment\r\nADA;sum;−2,5;Très bien\r\n;;;\r\n";
  for (const std::string& sheet :
       {plain, "\xEF\xBB\xBF" + plain, "\xFF\xFE" + from_utf8(plain, "UTF-16LE").value_or(""),
        replace_all(plain, "−2,5", "'-2.5") + "bo;sum;0;\r\n"}) {
    scratch.write("ann.csv", sheet);
    EXPECT_EQ(totals("--overrides ann.csv"), "ada=97.5 bo=50");
    EXPECT_THAT(page_of("ada"), HasSubstr("Très bien"));
  }
}

TEST_F(StaffSheets, AreRefusedAtTheLineThatWouldGiveAWrongMark) {
  const std::pair<std::string, std::string> mistakes[] = {
      {"student,problem,adjust\nada,sum,-500", "more than the 100 points"},
      {"student,problem,adjust\nada,sum,10%", "a number"},
      {"student,problem,score,reason\nada,sum,-2,style", "write 'adjust'"},
      {"student,problem,result\nada,sum,80", "only for reading"},
      {"student,problem,result\nada,sum,80/100", "only for reading"},
      {"student,problem,result\nada,sum,80 of 100", "only for reading"},
      {"student,problem,reason\nada,sum,neat", "give it as 'comment'"},
      {"student,name,problem,adjust\nada,bo,sum,-1", "this row's name is 'bo'"},
      {"student,problem,adjust\n,sum,-1", "names no student"},
      {"student,adjust\nada,-1", "which work it is about"},
      {"student,problem,score,reason\nbo,sum,1,x", "overrides.yaml:1 already decides"}};
  scratch.write("overrides.yaml", "- {student: bo, problem: sum, score: 70, reason: appeal}\n");
  for (const auto& [sheet, message] : mistakes) {
    scratch.write("ann.csv", sheet);
    const CommandResult run = grade("--overrides ann.csv");
    EXPECT_EQ(run.status, 2) << sheet;
    EXPECT_THAT(run.errors, AllOf(HasSubstr("ann.csv:2"), HasSubstr(message)));
  }
}

TEST_F(StaffSheets, AreRefusedIfAMarkIsTypedOverTheResult) {
  ASSERT_EQ(totals(), "ada=100 bo=50");
  const std::string sheet = scratch.read("graded/marking-sheet.csv");
  scratch.write("ann.csv", replace_all(sheet, "50 of 100", "75 of 100"));
  const CommandResult run = grade("--overrides ann.csv");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, AllOf(HasSubstr("ann.csv:3"), HasSubstr("'75 of 100 (wrong answer)'")));

  // A sheet stays valid when the marks change, and when a result is emptied as the message asks.
  scratch.write("ann.csv", replace_all(sheet, "100 of 100 (accepted)", ""));
  scratch.write("class/bo/sum.py", sum_in_python);
  EXPECT_EQ(totals("--overrides ann.csv"), "ada=100 bo=100");
}

TEST_F(StaffSheets, SayWhatIsCountedTwiceOrNotAtAll) {
  scratch.write("overrides.yaml",
                "- {student: ada, problem: sum, score: +2, reason: bonus}\n"
                "- {student: bo, assignment: week1, excused: true}\n");
  scratch.write("a.csv", "student,problem,adjust,reason\nada,sum,-1,style\nbo,sum,-1,style\n");
  scratch.write("b.csv", "student,problem,adjust,reason\nada,sum,-1,style\n");
  EXPECT_EQ(totals("--overrides a.csv --overrides b.csv"), "ada=0 bo=null");
  EXPECT_THAT(results()["warnings"].dump(),
              AllOf(HasSubstr("sets the mark to 2"), HasSubstr("'adjust'")));
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("ada: The same adjustment is given twice"),
                                    HasSubstr("bo: An override was not applied")));
}

TEST_F(StaffSheets, AreMissedWhenAnotherWeeksIsGivenInTheirPlace) {
  scratch.write("a.csv", "student,problem,adjust,score,reason\nbo,sum,1\nada,sum,,90,late\n");
  scratch.write("b.csv", "student,problem,adjust\nbo,add,2\n");
  ASSERT_EQ(totals("--overrides a.csv"), "ada=90 bo=51");
  EXPECT_THAT(results()["warnings"].dump(), Not(HasSubstr("a.csv")));
  ASSERT_EQ(totals("--overrides b.csv"), "ada=100 bo=50");
  EXPECT_THAT(results()["warnings"].dump(),
              AllOf(HasSubstr("b.csv changes nothing"),
                    HasSubstr("1 manual score and 1 adjustment that this one lacks")));
}

TEST_F(StaffSheets, FlagWorkThatHasChangedUntilItsEntryIsRenewed) {
  scratch.write("overrides.yaml", "- {student: bo, problem: sum, score: 60, reason: appeal}\n");
  ASSERT_EQ(totals(), "ada=100 bo=60");
  fill_in("ann.csv", "ada", "-5,,style,");
  scratch.write("class/ada/sum.py", std::string(sum_in_python) + "# tidied\n");
  scratch.write("class/bo/sum.py", sum_in_python);
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(totals("--overrides ann.csv"), "ada=95 bo=60");
    EXPECT_THAT(doubts(), ElementsAre(HasSubstr("ada: The work has changed"),
                                      HasSubstr("bo: The work has changed")));
  }
  fill_in("ann.csv", "ada", "-5,,style,");
  scratch.write("overrides.yaml", "- {student: bo, problem: sum, score: 90, reason: appeal}\n");
  EXPECT_EQ(totals("--overrides ann.csv"), "ada=95 bo=90");
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(StaffSheets, KeepFlaggingChangedWorkWhenOnlyTheReasonIsReworded) {
  scratch.write("overrides.yaml",
                "- {student: bo, problem: sum, score: 60, reason: apeal}\n"
                "- {student: ada, problem: sum, adjust: -5, reason: style}\n");
  ASSERT_EQ(totals(), "ada=95 bo=60");
  scratch.write("class/ada/sum.py", std::string(sum_in_python) + "# tidied\n");
  scratch.write("class/bo/sum.py", sum_in_python);
  // The second adjustment is a new one, for the work that counts now.
  scratch.write("overrides.yaml",
                "- {student: bo, problem: sum, score: 60, reason: appeal}\n"
                "- {student: ada, problem: sum, adjust: -5, reason: style}\n"
                "- {student: ada, problem: sum, adjust: -5, reason: names}\n");
  ASSERT_EQ(totals(), "ada=90 bo=60");
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("ada: The work has changed"),
                                    HasSubstr("bo: The work has changed")));
}

TEST_F(StaffSheets, FlagChangedWorkUnderAScoreFromTheFirstRelease) {
  scratch.write("overrides.yaml", "- {student: bo, problem: sum, score: 60, reason: appeal}\n");
  ASSERT_EQ(totals(), "ada=100 bo=60");
  Json old = results();
  for (const char* key : {"given", "work"}) old["students"][1]["adjustments"][0].erase(key);
  scratch.write("graded/results.json", old.dump());
  scratch.write("class/bo/sum.py", sum_in_python);
  ASSERT_EQ(totals(), "ada=100 bo=60");
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("bo: The work has changed")));
}

TEST_F(StaffSheets, AreNeverReplacedOnceFilledIn) {
  ASSERT_EQ(totals(), "ada=100 bo=50");
  fill_in("graded/marking-sheet.csv", "bo", "5,,,");
  const std::string filled = scratch.read("graded/marking-sheet.csv");
  EXPECT_EQ(totals(), "ada=100 bo=50");
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("was not applied")));
  EXPECT_EQ(totals("--overrides graded/marking-sheet.csv"), "ada=100 bo=55");
  EXPECT_EQ(scratch.read("graded/marking-sheet.csv"), filled);
}

TEST_F(StaffSheets, ReachAMergeThroughItsShares) {
  scratch.write("a.csv", "student,problem,adjust\nbo,sum,1\n");
  scratch.write("b.csv", "student,problem,adjust\nbo,sum,2\n");
  for (const std::string share : {"1/2", "2/2"})
    ASSERT_EQ(grade("--overrides a.csv --overrides b.csv --shard " + share).status, 0);
  EXPECT_EQ(run_judge(scratch, {"merge", "--json"}).json()["students"][1]["total"], 53);
}

}  // namespace
}  // namespace judge::test
