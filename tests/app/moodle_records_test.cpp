// What Moodle's worksheets say of dates, drafts and teams. They are real exports, changed as each
// test needs.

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

class MoodleRecords : public CourseSite {
 protected:
  MoodleRecords() {
    for (const auto& entry : list_folder(source_folder() / "tests/fixtures/moodle")) {
      const fs::path name = entry.path().filename();
      if (name != "judge.yaml") scratch.write(name, read_file(entry.path()));
    }
    request.submissions = "week1-folders.zip";
    request.gradebook = "week1-worksheet.csv";
  }

  void edit(const std::string& from, const std::string& to) const {
    replace_in(request.gradebook, from, to);
  }
  /// Decides on the draft and the online text, which leaves nothing to look at.
  void settle() {
    decide("18", "handed_in: 2026-10-30 14:05");
    decide("25", "score: 100, reason: read by hand");
  }
  /// Of José, who is participant 15.
  void set_status(const std::string& status) const {
    edit("jose@example.com,\"Submitted for grading\"", "jose@example.com," + status);
  }
  /// Rewrites the worksheet's words, and leaves its dates in English.
  void translate() const {
    const std::string text = scratch.read(request.gradebook);
    edit(text.substr(0, text.find('\n')),
         "Tunniste,Nimi,Osoite,Tila,Alkaa,Erä,Loppu,Arvosana,Enintään,Muutettavissa,Palautettu,"
         "Teksti,Arvioitu,Palaute");
    edit("Submitted for grading", "Lähetetty");
    edit("Draft (not submitted)", "Luonnos");
    edit("No submission - Assignment is overdue by", "Ei palautusta - Myöhässä");
    edit("1 day late", "1 päivä myöhässä");
    edit("Extension granted until", "Lisäaikaa");
  }
};

TEST_F(MoodleRecords, ExtensionsAndOwnDueDatesCountAndOverridesWin) {
  EXPECT_EQ(late(), "16=1");
  decide("14", "extension: 1 day");
  decide("26", "extension: 2026-11-01 20:00");
  EXPECT_EQ(late(), "14=2 16=1 26=1");
  settle();
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleRecords, AnExtensionForTheTermThatHidesALongerOneIsFlagged) {
  scratch.write("overrides.yaml", "- {student: 14, extension: 1 day}");
  EXPECT_THAT(doubts(), Contains(StartsWith("14: An extension for the term hides")));
}

TEST_F(MoodleRecords, OnlyTheDraftAndTheTypedTextAreFlaggedUntilTheyAreSettled) {
  EXPECT_THAT(doubts(), ElementsAre(StartsWith("18: Work was not submitted"),
                                    StartsWith("25: Text or a link")));
  settle();
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleRecords, TheTimeThatAcceptedADraftDoesNotHideLaterWork) {
  settle();
  decide("15", "handed_in: 2026-10-30 14:05");
  EXPECT_THAT(doubts(), IsEmpty());
  set_status("Submitted for grading - 2 days 2 hours late");
  EXPECT_THAT(doubts(), ElementsAre(StartsWith("15: An override's time is earlier")));
}

TEST_F(MoodleRecords, WorkThatIsLateForItsExtensionContradictsNothing) {
  settle();
  edit("Submitted for grading - 1 day late",
       "Submitted for grading - Extension granted until: Saturday, 31 October 2026, 9:00 PM");
  EXPECT_EQ(late(), "16=1");
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleRecords, LatenessWithoutAStatusIsFlagged) {
  settle();
  edit("Submitted for grading - 1 day late", "");
  EXPECT_THAT(doubts(), ElementsAre(StartsWith("16: The worksheet has no status")));
}

TEST_F(MoodleRecords, TheOfferedOverridesSettleTheListOnceTheyAreFilledIn) {
  std::vector<std::string> lines;
  for (const classroom::DoubtGroup& group : match().needs_a_look) {
    for (const classroom::ListedDoubt& entry : group.entries) append(lines, entry.override_lines);
  }
  scratch.write("overrides.yaml", replace_all(join(lines, "\n"), "POINTS", "50"));
  EXPECT_THAT(error_of([&] { match(); }), HasSubstr("REASON only marks the place"));
  replace_in("overrides.yaml", "REASON", "read by hand");
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleRecords, AStatusThatJudgeContradictsIsFlagged) {
  settle();
  const std::string sheet = scratch.read(request.gradebook);
  const std::pair<std::string, std::string> cases[] = {
      {"Submitted for grading - 30 secs late", "disagree on how late"},
      {"Submitted for grading - 2 days 3 hours late - Graded", "disagree on how late"},
      {"Reopened", "not submitted"},
      {"No submission", "the worksheet lacks"},
      {"Submitted for grading - Extension granted until: soon", "cannot be read"},
      {"Withdrawn", "unlike the rest"}};
  for (const auto& [status, cause] : cases) {
    scratch.write(request.gradebook, sheet);
    set_status(status);
    EXPECT_THAT(doubts(), ElementsAre(AllOf(StartsWith("15: "), HasSubstr(cause)))) << status;
  }
  scratch.write(request.gradebook, sheet);
  edit(" - 1 day late", "");
  EXPECT_THAT(doubts(), ElementsAre(StartsWith("16: Moodle and judge disagree")));
}

TEST_F(MoodleRecords, LatenessWithinTheGraceIsNoContradiction) {
  settle();
  set_status("Submitted for grading - 5 mins 3 secs late");
  replace_in("judge.yaml", "10%", "10%, grace: 15min");
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleRecords, WorkThatTheDownloadLacksIsFlagged) {
  settle();
  edit("No submission - Assignment is overdue by: 56 days 13 hours", "Submitted for grading");
  EXPECT_THAT(doubts(), ElementsAre(StartsWith("nora@example.com: Moodle has work")));
  std::swap(request.roster, request.gradebook);
  EXPECT_THAT(doubts(), ElementsAre(StartsWith("nora@example.com: Moodle has work")));
  std::swap(request.roster, request.gradebook);
  decide("nora@example.com", "score: 0, reason: empty");
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleRecords, AWorksheetOnAnotherClockIsFlaggedOnceUntilItsZoneIsGiven) {
  settle();
  request.gradebook = "week1-worksheet-berlin.csv";
  EXPECT_THAT(doubts(), ElementsAre(StartsWith("16 19: The worksheet's due date differs")));
  set_course("site_timezone: Europe/Berlin");
  EXPECT_EQ(late(), "16=1");
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleRecords, ALaterDeadlineInTheCourseIsNotShortenedByTheWorksheet) {
  set_course("", "2026-11-04 20:00");
  EXPECT_EQ(late(), "");
  EXPECT_THAT(doubts(), Contains(AllOf(StartsWith("16"), HasSubstr("due date differs"))));
}

TEST_F(MoodleRecords, AnOwnDueDateMayBeEarlierOrThatOfMostOfTheClass) {
  edit("Wednesday, 4 November", "Friday, 30 October");
  EXPECT_EQ(late(), "16=1 26=3");
  edit("\"Saturday, 31 October 2026, 8:00 PM", "\"Monday, 2 November 2026, 8:00 PM");
  edit("Friday, 30 October 2026, 8:00 PM", "Saturday, 31 October 2026, 8:00 PM");
  EXPECT_EQ(late(), "26=2");
}

TEST_F(MoodleRecords, ADeadlineThatWasMovedIsFlaggedThoughOneStudentKeptTheOldOne) {
  settle();
  edit("\"Saturday, 31 October 2026, 8:00 PM", "\"Monday, 2 November 2026, 8:00 PM");
  edit("Wednesday, 4 November 2026, 8:00 PM", "Saturday, 31 October 2026, 8:00 PM");
  EXPECT_THAT(doubts(), Contains(AllOf(StartsWith("16: The worksheet's due date differs"),
                                       HasSubstr("Monday, 2 November"))));
  set_course("", "2026-11-02 20:00");
  EXPECT_EQ(late(), "26=2");
  EXPECT_THAT(doubts(), Not(Contains(HasSubstr("due date differs"))));
}

TEST_F(MoodleRecords, WithoutTheWorksheetLatenessIsFlaggedIfItCostsAnything) {
  settle();
  request.gradebook = "";
  const Grading grading = grade();
  ASSERT_THAT(lines_of(grading.doubts), ElementsAre(HasSubstr("Lateness could not be judged")));
  EXPECT_TRUE(grading.doubts[0].may_change_mark);
  EXPECT_THAT(grading.doubts[0].students, AllOf(Contains("16"), Not(Contains("18"))));
  EXPECT_THAT(grading.doubts[0].remedy, HasSubstr("--gradebook"));
  replace_in("judge.yaml", "late: {per_day: 10%},", "");
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleRecords, InAnotherLanguageDatesCountAndOddStatusesAreNamed) {
  translate();
  EXPECT_EQ(late(), "16=1");
  EXPECT_THAT(doubts(), ElementsAre(AllOf(StartsWith("14: "), HasSubstr("taken for an extension")),
                                    StartsWith("16: A status in the worksheet is unlike"),
                                    AllOf(StartsWith("18: "), HasSubstr("'Luonnos'")),
                                    StartsWith("25: Text")));
}

TEST_F(MoodleRecords, WhatAnUploadWouldSkipOrFlattenIsSaidInAnyLanguage) {
  settle();
  request.gradebook = "week1-worksheet-after-gradebook-import.csv";
  const auto says_both = AllOf(Contains(AllOf(HasSubstr("25"), HasSubstr("Moodle will skip"))),
                               Contains(StartsWith("15 17: Uploading the worksheet flattens")));
  EXPECT_THAT(lines_of(grade().doubts), says_both);
  translate();
  edit(",No,", ",Ei,");
  EXPECT_THAT(lines_of(grade().doubts), says_both);
  request.gradebook = "week1-worksheet-graded.csv";
  EXPECT_THAT(lines_of(grade().doubts), Not(Contains(HasSubstr("worksheet"))));
}

TEST_F(MoodleRecords, TheWorksheetTellsNamesakesApartForTheRoster) {
  settle();
  request.roster = "participants.csv";
  EXPECT_THAT(doubts(), IsEmpty());
}

class MoodleTeams : public MoodleRecords {
 protected:
  MoodleTeams() {
    request.submissions = "team1-folders.zip";
    request.roster = "participants.csv";
    request.gradebook = "";
    replace_in("judge.yaml", "late: {per_day: 10%},", "");
  }

  /// "eve=Gruppe Ü" for each student who has work.
  std::vector<std::string> members() const {
    std::vector<std::string> all;
    for (const classroom::Student& student : match().students.students) {
      if (student.has_handed_in())
        all.push_back(split(student.email, '@')[0] + "=" + student.group);
    }
    return all;
  }
};

TEST_F(MoodleTeams, TheParticipantsListGivesEachMemberTheWork) {
  EXPECT_THAT(members(), testing::UnorderedElementsAre(
                             "eve=Gruppe Ü", "lars=Gruppe Ü", "sam1=Team Alpha", "jose=Team Alpha",
                             "sam2=Team_B's", "obrien=Team_B's", "wang=Team_B's",
                             "otto=Default group", "olga=Default group", "rui=Default group",
                             "zoe=Default group", "teacher=Default group"));
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleTeams, AreListedInTheOrderOfTheirNames) {
  const auto names = transformed(grade().students, &classroom::StudentMarks::name);
  EXPECT_EQ(
      join(names, "; "),
      "Dora Draft; Eve Extension; José Núñez; Lars Late; Nora Nothing; Olga Override; Otto Online; "
      "Rui Resubmit; Sam Lee; Sam Lee; Siobhán O'Brien; Tess Teacher; Zoë Zip; 王小明");
  EXPECT_EQ(transformed(match().students.students, &classroom::Student::name), names);
}

TEST_F(MoodleTeams, AnOverrideForAGroupNamesTheMembersThatNeedOne) {
  decide("team alpha", "score: 5, reason: appeal");
  decide("Idle", "excused: true");
  EXPECT_THAT(
      doubts(),
      ElementsAre(HasSubstr("'Idle' is the group of dora@example.com, nora@example.com"),
                  StartsWith("jose@example.com sam1@example.com: An override names a group")));
}

TEST_F(MoodleTeams, ACellMayListSeveralGroups) {
  replace_in(request.roster, "jose@example.com,\"Team Alpha",
             "jose@example.com,\"Lab 2, Team Alpha");
  replace_in(request.roster, "eve@example.com,\"Gruppe Ü",
             "eve@example.com,\"Gruppe Ü, Team Alpha");
  EXPECT_THAT(members(), AllOf(Contains("jose=Team Alpha"), Contains("eve=Gruppe Ü")));
  EXPECT_THAT(doubts(), ElementsAre(StartsWith("dora@example.com: A student may be in Moodle's"),
                                    StartsWith("eve@example.com: A student is in several groups"),
                                    StartsWith("nora@example.com: A student may be in Moodle's")));
}

TEST_F(MoodleTeams, TheWorksheetNamesTheGroupsForARosterThatDoesNot) {
  replace_in(request.roster, "Groups", "Notes");
  request.gradebook = "team1-worksheet.csv";
  EXPECT_EQ(members().size(), 11U);
  EXPECT_THAT(doubts(), IsEmpty());
}

TEST_F(MoodleTeams, MarksThatMoodleWouldCapAreFlaggedUntilTheMaximumIsKnown) {
  request.gradebook = "gradebook.csv";
  request.gradebook_column = "Team 1";
  EXPECT_THAT(lines_of(grade().doubts), ElementsAre(HasSubstr("Moodle caps every higher mark")));
  request.roster = "team1-worksheet.csv";
  set_course("");
  EXPECT_THAT(grade().doubts, IsEmpty());
  EXPECT_THAT(scratch.read("graded/gradebook-filled.csv"), HasSubstr("lars@example.com,18,"));
  request = {.submissions = "team1-flat.zip",
             .assignment = "week1",
             .gradebook = "team1-worksheet.csv",
             .gradebook_points = 100};
  EXPECT_THAT(lines_of(grade().doubts), ElementsAre(HasSubstr("skip a mark above the maximum")));
}

}  // namespace
}  // namespace judge::test
