// Gradebooks that each test writes, and the marks and doubts that come of them.

#include "base/encoding.hpp"
#include "tests/app/course_site.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class Gradebooks : public CourseSite {
 protected:
  void hand_in(const std::string& name) const { scratch.write("class/" + name, "print('01')\n"); }
  void give_canvas_gradebook(const std::string& rows) {
    scratch.write("book.csv", canvas_head + rows);
    request.gradebook = "book.csv";
  }

  const std::string canvas_head = "Student,ID,Section,week1\nPoints Possible,,,100\n";
};

TEST_F(Gradebooks, RowsWithOneAddressAreFlaggedAsDuplicates) {
  hand_in("bob/varlen.py");
  request.gradebook = "book.csv";
  scratch.write("book.csv", "Email,Name,week1\nbob@example.edu,Bob B,5\nBob@example.edu,Bob B,7\n");
  const Grading grading = grade();
  EXPECT_THAT(lines_of(grading.doubts), ElementsAre(HasSubstr("lines 2 and 3")));
  EXPECT_THAT(grading.gradebook->not_graded, IsEmpty());
  EXPECT_THAT(scratch.read("graded/book-filled.csv"),
              HasSubstr("Bob B,100\nBob@example.edu,Bob B,100"));
  scratch.write("book.csv", "Login,Email,week1\nbob,b@example.edu,\nrob,b@example.edu,\n");
  EXPECT_THAT(lines_of(grade().doubts), ElementsAre(HasSubstr("only line 2")));
}

TEST_F(Gradebooks, ACanvasUuidIsNoPartOfAFilesName) {
  request.assignment = "resit";
  hand_in("ada_42_9004_varlen-3f2b8c1e-7a4d-4e9b-b1c2-0d5e6f7a8b9c.py");
  hand_in("ada_42_9005_Other-1-3f2b8c1e-7a4d-4e9b-b1c2-0d5e6f7a8b9c.py.txt");
  EXPECT_EQ(grade().students.at(0).total(), 200);
}

TEST_F(Gradebooks, TheGradebookSettlesWhichNumberIsTheUserId) {
  hand_in("owls_101_4567_9001_varlen.py");
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("may be from user")));
  give_canvas_gradebook("\"Ex, Ada\",4567,A,\n");
  EXPECT_EQ(match().students.students.at(0).id, "4567");
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(Gradebooks, NoRowOfACanvasImportLowersTheMarkOfAGroupWhoseMembersAreNotKnown) {
  hand_in("teamalpha_101_9001_varlen.py");
  give_canvas_gradebook("\"Ex, Ada\",101,A,\n\"Ex, Bo\",102,A,\n\"Ex, Cy\",103,A,5\n");
  grade();
  const std::string only_ada = canvas_head + "\"Ex, Ada\",101,A,100\n";
  EXPECT_EQ(scratch.read("graded/book-filled.csv"), only_ada);
  request.roster = "book.csv";
  EXPECT_THAT(lines_of(grade().doubts), ElementsAre(StartsWith("Ex, Bo: A student may be in"),
                                                    StartsWith("Ex, Cy: A student may be in")));
  EXPECT_EQ(scratch.read("graded/book-filled.csv"), only_ada);
  request.gradebook = "";
  decide("103", "excused: true");
  grade();
  EXPECT_EQ(scratch.read("graded/canvas-import.csv"),
            canvas_head + "\"Ex, Ada\",101,,100\n\"Ex, Cy\",103,,EX\n");
}

TEST_F(Gradebooks, NoRowOfACanvasImportLowersTheMarkOfAKnownGroup) {
  hand_in("teamalpha_101_9001_varlen.py");
  scratch.write("groups.csv", "name,group_name\nAda Ex,Team Alpha\nBo Ex,Team Alpha\nCy Ex,Idle\n");
  request.roster = "groups.csv";
  grade();
  EXPECT_EQ(scratch.read("graded/canvas-import.csv"), canvas_head + "\"Team Alpha\",101,,100\n");
  give_canvas_gradebook("\"Ex, Ada\",101,A,\n\"Ex, Bo\",102,A,\n\"Ex, Cy\",103,A,\n");
  EXPECT_THAT(grade().doubts, IsEmpty());
  EXPECT_THAT(scratch.read("graded/book-filled.csv"), HasSubstr("102,A,100\n\"Ex, Cy\",103,A,0\n"));
  decide("102", "score: 50, reason: did little");
  EXPECT_THAT(lines_of(grade().doubts), ElementsAre(StartsWith("Bo Ex: The members of a group")));
  EXPECT_THAT(scratch.read("graded/book-filled.csv"), Not(HasSubstr("102")));
}

TEST_F(Gradebooks, WithoutGroupsACanvasImportGivesTheAbsentZeroOnTheGivenScale) {
  hand_in("exada_101_9001_varlen.py");
  scratch.write("book.csv", canvas_head + "\"Ex, Ada\",101,A,\n\"Ex, Bo\",102,A,\n");
  request.roster = "book.csv";
  request.gradebook_points = 7.5;
  EXPECT_THAT(grade().doubts, IsEmpty());
  EXPECT_THAT(scratch.read("graded/canvas-import.csv"),
              HasSubstr("Possible,,,7.5\n\"Ex, Ada\",101,,7.5\n\"Ex, Bo\",102,,0\n"));
}

TEST_F(Gradebooks, AnEarlierImportIsReplacedEvenIfNothingElseIsLeft) {
  hand_in("exada_101_9001_varlen.py");
  const auto regrade = [&](const std::string& name, const std::string& more) {
    grade();
    const std::string first = scratch.read("graded/" + name);
    fs::remove_all(scratch / "graded");
    scratch.write("graded/" + name, first + more);
    return error_of([&] { grade(); });
  };
  EXPECT_EQ(regrade("canvas-import.csv", ""), "no error");
  request.gradebook = "graded/canvas-import.csv";
  EXPECT_EQ(grade().gradebook->filled, 1U);
  give_canvas_gradebook("\"Ex, Ada\",101,A,\n");
  EXPECT_EQ(regrade("book-filled.csv", ""), "no error");
  EXPECT_THAT(regrade("book-filled.csv", "My own note,,,\n"), HasSubstr("did not write"));
}

TEST_F(Gradebooks, AnOverrideForAProblemOfTwoAssignmentsSaysSo) {
  hand_in("ada/varlen.py");
  scratch.write("overrides.yaml", "- {student: ada, problem: varlen, score: 5, reason: appeal}");
  EXPECT_THAT(doubts(), ElementsAre(AllOf(StartsWith("ada: "), HasSubstr("each of resit, week1"))));
  decide("ada", "problem: varlen, score: 5, reason: appeal");
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(Gradebooks, AGuessedEncodingNamesTheStudentsWhoseNamesItMayGarble) {
  hand_in("7/varlen.py");
  scratch.write("roster.csv", *from_utf8("id,name\n7,Jörg Núñez\n8,Al Ex\n9,Zoë Ex\n", "CP850"));
  request.roster = "roster.csv";
  EXPECT_THAT(doubts(), ElementsAre(StartsWith("7 9: The encoding of a sheet was guessed")));
}

TEST_F(Gradebooks, SpareSourcesAreFlaggedOnlyWhileAMarkCouldRise) {
  hand_in("ada/varlen.py");
  scratch.write("class/ada/make_input.py", "print(1)\n");
  scratch.write("class/ada/src/test/java/Check.java", "class Check {}\n");
  const Grading full = grade();
  EXPECT_THAT(full.doubts, IsEmpty());
  EXPECT_THAT(transformed(full.unmatched, &classroom::Remark::path),
              testing::UnorderedElementsAre("ada/make_input.py", "ada/src/"));
  scratch.write("class/ada/varlen.py", "print(2)\n");
  EXPECT_THAT(lines_of(grade().doubts), Contains(StartsWith("ada: A source was not judged")));
}

TEST_F(Gradebooks, ARegradeNamesAChangeOfTheEncoding) {
  scratch.write("varlen/1.ans", "é\n");
  scratch.write("class/ada/varlen.py", "print('\x82')\n");
  scratch.write("class/Jos\x82/varlen.py", "print('é')\n");
  scratch.write("judge.yaml", "encoding: CP1252\n" + scratch.read("judge.yaml"));
  grade();
  replace_in("judge.yaml", "CP1252", "CP850");
  const auto reason_of = [](const classroom::MarkChange& change) { return change.reasons.at(0); };
  EXPECT_THAT(transformed(grade().changes.value(), reason_of),
              testing::UnorderedElementsAre(
                  "varlen: 'encoding' changed from CP1252 to CP850 (was WA, now AC)",
                  StartsWith("new in the class under this spelling, since 'encoding' changed"),
                  StartsWith("no longer in the class under this spelling")));
}

}  // namespace
}  // namespace judge::test
