// The zip of pages for Moodle or Canvas, and the summary in Moodle's worksheet.

#include <map>

#include "base/archive/archive.hpp"
#include "tests/cli/staff/term.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::Not;
using testing::UnorderedElementsAre;

class FeedbackZip : public Term {
 protected:
  std::map<std::string, std::string> pages_in(const std::string& site) const {
    std::map<std::string, std::string> pages;
    ArchiveReader zip(scratch / ("graded/" + site + "-feedback.zip"));
    while (const std::optional<ArchiveEntry> entry = zip.next()) pages[entry->name] = zip.read();
    return pages;
  }

  /// Every program in Moodle's exports passes this problem.
  CommandResult grade_export(const std::string& arguments) const {
    fs::copy(source_folder() / "tests/fixtures/moodle", scratch / "moodle",
             fs::copy_options::recursive | fs::copy_options::skip_existing);
    scratch.write("varlen/1.in", "1\n");
    scratch.write("varlen/1.ans", "01\n");
    scratch.write("judge.yaml", "problems: {varlen: {path: varlen}}\n");
    CommandResult run = run_judge(scratch, split_words("grade moodle/" + arguments));
    EXPECT_EQ(run.status, 0) << run;
    return run;
  }

  static std::string for_moodle(const std::string& owner) {
    return owner + "_assignsubmission_file_feedback.html";
  }
};

TEST_F(FeedbackZip, HasEachMoodleStudentsOwnPageUnderTheirNumber) {
  for (const std::string download : {"week1-flat.zip", "week1-folders.zip"}) {
    grade_export(download + " --roster moodle/week1-worksheet.csv");
    auto pages = pages_in("moodle");
    EXPECT_EQ(pages.size(), 12U);
    EXPECT_EQ(pages[for_moodle("Sam Lee_17")], page_of("Sam_Lee-17"));
    EXPECT_EQ(pages[for_moodle("Sam Lee_23")], page_of("Sam_Lee-23"));
    EXPECT_EQ(pages[for_moodle("小明 王_19")], page_of("小明_王-19"));
    EXPECT_EQ(results()["feedback"]["left_out"].at(0)["name"], "Nora Nothing");
  }
  // Moodle's unzip goes by the flag that says that a name is UTF-8.
  const std::string zip = scratch.read("graded/moodle-feedback.zip");
  constexpr size_t name_offset = 30;
  constexpr size_t high_flags_offset = 7;
  EXPECT_NE(zip.at(zip.find("小明 王_19") - name_offset + high_flags_offset) & 8, 0);
}

TEST_F(FeedbackZip, GivesAMoodleGroupOnePageWithNothingPersonal) {
  scratch.write("overrides.yaml",
                "- {student: jose@example.com, adjust: -9, reason: was ill, comment: See me.}\n"
                "- {student: lars@example.com, comment: Tidy work.}\n"
                "- {student: eve@example.com, comment: Tidy work.}\n");
  const CommandResult run = grade_export("team1-flat.zip --gradebook moodle/team1-worksheet.csv");
  auto pages = pages_in("moodle");
  ASSERT_THAT(pages,
              UnorderedElementsAre(Key(for_moodle("Team Alpha_1")), Key(for_moodle("Team Bs_2")),
                                   Key(for_moodle("Gruppe Ü_3"))));
  EXPECT_THAT(pages[for_moodle("Team Alpha_1")],
              AllOf(HasSubstr("<bdi>Team Alpha</bdi>"), HasSubstr("Your own mark may differ"),
                    Not(testing::ContainsRegex("was ill|See me|Jos|jose@|Sam Lee|<b>91"))));
  EXPECT_THAT(pages[for_moodle("Gruppe Ü_3")],
              AllOf(HasSubstr("Tidy work."), Not(HasSubstr("Your own mark may differ"))));
  EXPECT_THAT(run.output, testing::ContainsRegex("default group's: .*Rui Resubmit"));
  EXPECT_THAT(results()["warnings"].dump(), HasSubstr("lacks the comments for José"));
}

TEST_F(FeedbackZip, HasNothingPersonalWhereASheetHasOnlyOneMemberOfAGroup) {
  std::vector<std::string> rows =
      split_lines(read_file(source_folder() / "tests/fixtures/moodle/team1-worksheet.csv"));
  ASSERT_EQ(std::erase_if(rows, [](const std::string& row) { return contains(row, "eve@"); }), 1U);
  scratch.write("section.csv", join(rows, "\n"));
  scratch.write("overrides.yaml",
                "- {student: lars@example.com, adjust: 1, reason: was ill, comment: See me.}\n");
  grade_export("team1-flat.zip --gradebook section.csv");
  EXPECT_THAT(pages_in("moodle").at(for_moodle("Gruppe Ü_3")),
              Not(testing::ContainsRegex("was ill|See me")));
}

TEST_F(FeedbackZip, LeavesOutAGroupThatWasTakenForAParticipant) {
  scratch.write(
      "list.csv",
      "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 1,Olga Override,,,20\n");
  grade_export("team1-flat.zip --roster list.csv");
  EXPECT_THAT(pages_in("moodle"),
              UnorderedElementsAre(Key(for_moodle("Team Bs_2")), Key(for_moodle("Gruppe Ü_3"))));
}

TEST_F(FeedbackZip, NamesAFileSoThatTheSiteReadsTheRightNumbers) {
  scratch.write("class/.~x/none", "");
  scratch.write("class/~Ann_7_Lee_31_assignsubmission_file/sum.py", sum_in_python);
  ASSERT_EQ(grade().status, 0);
  EXPECT_THAT(pages_in("moodle"), ElementsAre(Key(for_moodle("Ann 7 Lee_31"))));

  fs::remove_all(scratch / "class");
  for (const std::string name :
       {"ada_101_9001_sum.py", "ada_101_9007_sum-1.py", "bo_LATE_102_9002_sum.py",
        "team_5_103_9003_sum.py", "anon_x9Kq_9004_sum.py", "di_104_text.html"}) {
    scratch.write("class/" + name, sum_in_python);
  }
  const CommandResult run = grade();
  EXPECT_THAT(pages_in("canvas"), UnorderedElementsAre(Key("ada_101_9007_feedback.html"),
                                                       Key("bo_LATE_102_9002_feedback.html"),
                                                       Key("for-team-5_103_9003_feedback.html"),
                                                       Key("anon_x9Kq_9004_feedback.html")));
  EXPECT_THAT(run.output, HasSubstr("moodle-feedback.zip is from an earlier grading"));
}

TEST_F(FeedbackZip, GivesCanvasOnePageForStudentsWhoShareAnUpload) {
  scratch.write("class/ada_101_9001_sum.py", sum_in_python);
  scratch.write("class/bo_102_9001_sum.py", sum_in_python);
  scratch.write("class/redteam_103_9003_sum.py", sum_in_python);
  scratch.write("book.csv",
                "Student,ID,Section,week1 (1)\nPoints Possible,,,100\nAda,101,A,\nBo,102,A,\nCy "
                "Example,103,A,\n");
  scratch.write("ann.csv", "student,problem,comment\n101,sum,Private.\n103,sum,Private.\n");
  EXPECT_THAT(grade("--overrides ann.csv").output, HasSubstr("a group looks like one student"));
  ASSERT_EQ(grade("--gradebook book.csv --overrides ann.csv").status, 0);
  const auto pages = pages_in("canvas");
  ASSERT_EQ(pages.size(), 2U);
  for (const auto& [name, page] : pages)
    EXPECT_THAT(page, Not(testing::ContainsRegex("Private|Ada|Cy Example"))) << name;
}

TEST_F(FeedbackZip, TheWorksheetGetsASummaryOnlyWhereNoTeacherHasWritten) {
  const std::string own = "second line: n < 128 && vector x";
  const auto filled = [&] { return scratch.read("graded/week1-worksheet-comments-filled.csv"); };
  const std::string arguments = "week1-flat.zip --gradebook moodle/week1-worksheet-comments.csv";
  EXPECT_THAT(grade_export(arguments).output, HasSubstr("--gradebook-comments"));
  EXPECT_THAT(filled(), Not(HasSubstr("Results.")));
  grade_export(arguments + " --gradebook-comments");
  const auto row_of = [&](const std::string& participant) {
    const std::string text = filled();
    const size_t start = text.find("Participant " + participant);
    return text.substr(start, text.find('\n', start) - start);
  };
  EXPECT_THAT(row_of("15"), AllOf(HasSubstr(own), Not(HasSubstr("Results."))));
  EXPECT_THAT(row_of("19"), HasSubstr(",Results. varlen: 100 of 100 (accepted). [judge "));

  // The worksheet comes back from Moodle, where the teacher has edited one of the summaries.
  const std::string edited = replace_all(row_of("23"), "(accepted)", "(well done)");
  scratch.write("moodle/week1-worksheet-comments.csv", replace_all(filled(), row_of("23"), edited));
  scratch.write("overrides.yaml",
                "- {student: 19, problem: varlen, adjust: -1}\n- {student: 19, adjust: -9}\n");
  grade_export(arguments);
  EXPECT_THAT(row_of("19"),
              AllOf(HasSubstr("varlen: 99 of 100"), HasSubstr("the total 90 of 100")));
  EXPECT_EQ(row_of("23"), edited);
}

}  // namespace
}  // namespace judge::test
