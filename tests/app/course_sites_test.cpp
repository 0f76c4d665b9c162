// From a course site's files to marks and doubts. Moodle's are real exports, changed as each test
// needs.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/grade/grade.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class CourseSite : public testing::Test {
 protected:
  /// Every program in Moodle's exports passes this problem.
  CourseSite() {
    scratch.write("varlen/1.in", "1\n");
    scratch.write("varlen/1.ans", "01\n");
    set_course("");
  }

  void set_course(const std::string& more, const std::string& due = "2026-10-31 20:00") const {
    scratch.write("judge.yaml",
                  fmt::format("problems: {{varlen: {{path: varlen}}, other: {{path: varlen}}}}\n"
                              "assignments:\n  resit: {{problems: [varlen, other]}}\n"
                              "  week1: {{problems: [varlen], due: {}, timezone: America/New_York, "
                              "late: {{per_day: 10%}}, {}}}\n",
                              due, more));
  }
  void replace_in(const std::string& file, const std::string& from, const std::string& to) const {
    const std::string text = scratch.read(file);
    ASSERT_THAT(text, HasSubstr(from));
    scratch.write(file, replace_all(text, from, to));
  }
  void decide(const std::string& student, const std::string& keys) {
    decisions += fmt::format("- {{student: {}, assignment: week1, {}}}\n", student, keys);
    scratch.write("overrides.yaml", decisions);
  }

  app::Matching match() const {
    app::Workspace workspace({.folder = scratch.path()});
    return app::match_class(workspace, request);
  }
  Grading grade() const {
    app::Workspace workspace(app::for_grading({.folder = scratch.path()}, request));
    return app::grade(workspace, request);
  }

  /// "16=1" for each student who is late, with the days.
  std::string late() const {
    std::vector<std::string> all;
    for (const classroom::Student& student : match().students.students) {
      for (const classroom::HandIn& work : student.candidates[0]) {
        if (work.days_late > 0) all.push_back(fmt::format("{}={}", student.id, work.days_late));
      }
    }
    std::ranges::sort(all);
    return join(all, " ");
  }
  /// Each as "its students: its cause: its reason", in the order of these lines.
  static std::vector<std::string> lines_of(const std::vector<Doubt>& doubts) {
    std::vector<std::string> lines = transformed(doubts, [](Doubt doubt) {
      std::ranges::sort(doubt.students);
      return join(doubt.students, " ") + ": " + doubt.cause + ": " + doubt.reason;
    });
    std::ranges::sort(lines);
    return lines;
  }
  std::vector<std::string> doubts() const { return lines_of(match().students.doubts); }

  Scratch scratch;
  std::string decisions;
  app::GradeRequest request{.submissions = "class", .assignment = "week1"};
};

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
