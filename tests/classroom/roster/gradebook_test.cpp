#include "classroom/roster/gradebook.hpp"

#include "tests/classroom/roster/fixture.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class GradebookColumns : public ClassSheets {
 protected:
  classroom::Gradebook open(const std::string& sheet, const std::string& given = {}) const {
    return classroom::open_gradebook(roster(sheet), {given, {"week1", "sum"}});
  }
  std::string error(const std::string& sheet, const std::string& given = {}) const {
    return error_of([&] { open(sheet, given); });
  }

  const std::string canvas =
      "Student,ID,Section,Week 10 (8),Week 1: Sums (7),Week 1 Current Score\n"
      "Points Possible,,,5,15.00,(read only)\nJane Doe,101,A,,,\n";
};

TEST_F(GradebookColumns, TheAssignmentsNameFindsItsColumnAndScale) {
  EXPECT_EQ(open(canvas).column, 4U);
  EXPECT_EQ(open(canvas).points, 15);
  EXPECT_EQ(open("name,Quiz,Sum\nAda,1,\n").column, 2U);
  EXPECT_EQ(open("name,Week 1 resit,Assignment: Week 1 (Real)\nAda,,\n").column, 2U);
}

TEST_F(GradebookColumns, TheTeachersChoiceWins) {
  EXPECT_EQ(open(canvas, "week 10").column, 3U);
  EXPECT_EQ(open(canvas, "week 10").points, 5);
  EXPECT_THAT(error(canvas, "Section"), HasSubstr("no column for marks is named 'Section'"));
}

TEST_F(GradebookColumns, AnOnlyColumnIsTakenUnlessItHoldsMarks) {
  EXPECT_EQ(open("name,Homework\nAda,-\n").column, 1U);
  EXPECT_THAT(error("name,Homework\nAda,3\n"), HasSubstr("not clear which column"));
  EXPECT_THAT(error("name,Quiz A,Quiz B\nAda,,\n"),
              HasSubstr("--gradebook-column: 'Quiz A', 'Quiz B'"));
  EXPECT_THAT(error("name,Course total\nAda,\n"), HasSubstr("no column for marks"));
}

TEST_F(GradebookColumns, AWorksheetIsScaledToItsMaximumGrade) {
  const std::string head = "Identifier,Full name,Grade,Maximum Grade\n";
  EXPECT_EQ(open(head + "Participant 5,Ada,,\"1,000.00\"\n").column, 2U);
  EXPECT_EQ(open(head + "Participant 5,Ada,,\"1,000.00\"\n").points, 1000);
  EXPECT_THAT(error(head + "Participant 5,Ada,,many\n"), HasSubstr("sheet.csv:2: cannot read"));
  EXPECT_THAT(error("Identifier,Full name,Grade,Scale\nParticipant 5,Ada,,Pass\n"),
              HasSubstr("no maximum grade"));
}

TEST_F(GradebookColumns, TheDecimalMarkFollowsTheOtherMarksOrTheSeparator) {
  EXPECT_EQ(open("name,Quiz,Week 1\nAda,\"7,5\",\n").decimal_mark, ',');
  EXPECT_EQ(open("name;Quiz;Week 1\nAda;7.5;\n").decimal_mark, '.');
  EXPECT_EQ(open("id;Week 1\n1.001;\n").decimal_mark, ',');
}

}  // namespace
}  // namespace judge::test
