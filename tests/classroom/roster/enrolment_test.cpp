#include "classroom/roster/enrolment.hpp"

#include "tests/classroom/roster/fixture.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Enrolling : public ClassSheets {
 protected:
  /// The class after it has been enrolled, each student as "id=name".
  std::vector<std::string> enrol(const std::string& sheet, const std::string& encoding = {}) {
    classroom::Enrolment(found, 1).enrol(roster(sheet, encoding));
    std::vector<std::string> students;
    students.reserve(found.students.size());
    for (const auto& student : found.students) students.push_back(student.id + "=" + student.name);
    return students;
  }
};

TEST_F(Enrolling, PairsByAddressIdLoginOrNameAndAddsTheAbsent) {
  hand_in({"A@Example.edu", "0002", "cy", "nunez_jose", "soren-lund"});
  EXPECT_THAT(enrol("id,name,email\n1,Ada,a@example.edu\n2,Bo,\n3,Cyrus,cy@example.edu\n"
                    "4,José Núñez,\n5,\"Lund, Søren\",\n6,Al Absent,\n6,Al Absent,\n"),
              ElementsAre("A@Example.edu=Ada", "0002=Bo", "cy=Cyrus", "nunez_jose=José Núñez",
                          "soren-lund=Lund, Søren", "6=Al Absent"));
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(Enrolling, AnIdWinsOverAName) {
  hand_in({"kim"});
  EXPECT_THAT(enrol("login,name\nk2,Kim\nkim,Cy Park\n"), ElementsAre("kim=Cy Park", "k2=Kim"));
}

TEST_F(Enrolling, NamesakesAreNeitherPairedNorGivenAZero) {
  hand_in({"Li Wei", "stranger"});
  EXPECT_THAT(enrol("id,name\n1,Wei Li\n2,\"Li, Wei\"\n"),
              ElementsAre("Li Wei=Li Wei", "stranger=stranger"));
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("could be Wei Li (line 2) or Li, Wei (line 3)"),
                                    HasSubstr("stranger: is graded, but is not in")));
}

TEST_F(Enrolling, AGroupsWorkGoesToEachMember) {
  hand_in({"team-1"});
  found.students[0].candidates = {{{.path = "team-1/sum.c"}}};
  EXPECT_THAT(enrol("id,name,team\n1,Ada,Team 1\n2,Bo,Team 1\n3,Cy,Team 2\n"),
              ElementsAre("1=Ada", "2=Bo", "3=Cy"));
  EXPECT_EQ(found.students[1].candidates.at(0).at(0).path, "team-1/sum.c");
  EXPECT_THAT(found.students[2].candidates.at(0), IsEmpty());
}

TEST_F(Enrolling, AMemberWhoseGroupIsMisspeltDoesNotGetZeroInSilence) {
  hand_in({"Falcons"});
  enrol("id,name,group\n1,Ada,Falcons\n2,Bo,Falcon\n3,Cy,Owls\n");
  ASSERT_THAT(doubts(), ElementsAre(HasSubstr("Bo (2): has 0 as the only member of 'Falcon'")));
  EXPECT_THAT(found.doubts[0].remedy, HasSubstr("Did you mean 'Falcons'?"));
}

TEST_F(Enrolling, ACanvasIdIsNotTakenForAStudentNumber) {
  found.layout = classroom::Layout::canvas;
  found.students = {{.id = "101", .name = "doejane", .lms_id = "101"}};
  EXPECT_THAT(enrol("student id,name\n7,Jane Doe\n101,Cy Kim\n"),
              ElementsAre("101=Jane Doe", "101-2=Cy Kim"));
}

TEST_F(Enrolling, AnotherAssignmentsWorksheetIsRefused) {
  found.layout = classroom::Layout::moodle;
  found.students = {{.id = "11", .name = "Ada Ex", .lms_id = "11"}};
  EXPECT_THAT(error_of([&] {
                enrol(
                    "Identifier,Full name,Grade,Maximum Grade\n"
                    "Participant 11,Di Fo,,10\nParticipant 14,Ada Ex,,10\n");
              }),
              HasSubstr("sheet.csv:2: participant 11 is Di Fo here, but Ada Ex"));
}

TEST_F(Enrolling, AGroupsNumberIsNotTakenForAParticipantsInSilence) {
  found.layout = classroom::Layout::moodle;
  found.students = {{.id = "1", .name = "Owls", .lms_id = "1"},
                    {.id = "2", .name = "Participant", .lms_id = "2"}};
  enrol(
      "Identifier,Full name,Grade,Maximum Grade\n"
      "Participant 1,Di Fo,,10\nParticipant 2,Ada Ex,,10\n");
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("Owls (1): was taken for Di Fo")));
}

TEST_F(Enrolling, SomeoneWhoIsListedTwiceIsOneMemberOfTheirGroup) {
  hand_in({"team-1"});
  EXPECT_THAT(enrol("id,name,groups\n1,Ada,Lab A\n1,Ada,Team 1\n1,Ada,Lab B; Team 1\n"),
              ElementsAre("1=Ada"));
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(Enrolling, ANameThatHidesAnotherAddressNeedsALook) {
  found.students = {{.id = "s1", .name = "Ada Ex", .email = "ada@home.example"}};
  enrol("name,email\nAda Ex,ae@example.edu\n");
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("their addresses differ")));
}

TEST_F(Enrolling, AGuessedEncodingNeedsALookAndAStatedOneDoesNot) {
  hand_in({"7"});
  const std::string sheet = *from_utf8("id,name\n7,José Núñez\n", "CP1252");
  enrol(sheet, "CP1252");
  EXPECT_THAT(doubts(), IsEmpty());
  found.students[0].name = "7";
  enrol(sheet);
  EXPECT_THAT(doubts(), ElementsAre(HasSubstr("sheet.csv: is not UTF-8, and was read as")));
  EXPECT_THAT(found.doubts.at(0).remedy, HasSubstr("'encoding: CP850' in judge.yaml"));
}

TEST_F(Enrolling, ATeacherFindsAStudentByAnythingThatTheRosterGave) {
  hand_in({"ada", "bo"});
  classroom::Enrolment enrolment(found, 1);
  enrolment.enrol(roster("id,name,email\n007,Sam Ex,ada@example.edu\n8,Sam Ex,bo@example.edu\n"));
  for (const char* who : {"ada", "7", "ADA@example.edu"}) {
    EXPECT_THAT(enrolment.find(who), ElementsAre(0U)) << who;
  }
  EXPECT_THAT(enrolment.find("Ex, Sam"), ElementsAre(0U, 1U));
  EXPECT_THAT(enrolment.find("ada@elsewhere.example"), IsEmpty());
}

}  // namespace
}  // namespace judge::test
