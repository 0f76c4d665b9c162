// The way back through Moodle or Canvas for work that was handed in to the server.

#include "base/archive/archive.hpp"
#include "tests/cli/files/json_schemas.hpp"
#include "tests/serve/server.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;

class ServedFeedback : public Server {
 protected:
  static constexpr std::string_view canvas_gradebook =
      "Student,ID,SIS User ID,SIS Login ID,Section,sum (1)\nPoints Possible,,,,,100\n"
      "\"Example, Ada\",101,,ada,A,\n\"Example, Bo\",102,,bo,A,\n\"Example, Cy\",103,,cy,A,\n";

  ServedFeedback() {
    scratch.write("canvas.csv", canvas_gradebook);
    start();
    hand_in("ada", std::string(sum_in_python) + "# ADAS_WORK\n");
    outcome(hand_in("bo", std::string(half_right) + "# BOS_WORK\n"));
    stop();
  }

  /// Returns what it printed.
  std::string grade(const std::string& options) const {
    fs::remove_all(scratch / "graded");
    const CommandResult run = run_judge(scratch, split_words("grade served " + options));
    EXPECT_EQ(run.status, 0) << run;
    return run.output;
  }

  /// Of every zip that was written.
  std::map<std::string, std::string> pages() const {
    std::map<std::string, std::string> all;
    for (const fs::directory_entry& file : list_folder(scratch / "graded")) {
      if (file.path().extension() != ".zip") continue;
      ArchiveReader zip(file.path());
      while (const std::optional<ArchiveEntry> entry = zip.next()) all[entry->name] = zip.read();
      EXPECT_THAT(all, Not(IsEmpty())) << file.path();
    }
    return all;
  }
};

TEST_F(ServedFeedback, CanvasGetsAPageForEachStudentsOwnUploadThere) {
  EXPECT_THAT(grade("--gradebook canvas.csv"),
              AllOf(HasSubstr("lacks the numbers of those files"), HasSubstr("--canvas-download")));
  EXPECT_THAT(pages(), IsEmpty());
  EXPECT_THAT(scratch.read("graded/canvas-filled.csv"), HasSubstr("102,,bo,A,50"));
  expect_schemas_accept({{"results", scratch.read("graded/results.json")}}, SchemaKeys::closed);

  scratch.write("there/exampleada_101_9001_receipt.pdf", "any");
  scratch.write("there/exampleada_101_9004_sum.py", "print(0)\n");
  scratch.write("there/examplebo_LATE_102_9002_receipt.txt", "any");
  const auto are_their_own =
      ElementsAre(Pair("exampleada_101_9004_feedback.html", HasSubstr("ADAS_WORK")),
                  Pair("examplebo_LATE_102_9002_feedback.html", HasSubstr("BOS_WORK")));
  EXPECT_THAT(grade("--roster canvas.csv --canvas-download there"),
              HasSubstr("uploaded one: Example, Cy"));
  EXPECT_THAT(pages(), are_their_own);
  EXPECT_THAT(scratch.read("graded/grades.csv"), HasSubstr("Ada\",100,100"));

  grade("--gradebook canvas.csv --canvas-download there --shard 1/1");
  ASSERT_EQ(run_judge(scratch, {"merge", "graded"}).status, 0);
  EXPECT_THAT(pages(), are_their_own);

  EXPECT_THAT(run_judge(scratch, split_words("grade served --canvas-download there")).errors,
              HasSubstr("needs Canvas's gradebook"));
  EXPECT_THAT(run_judge(scratch, split_words("grade there --canvas-download there")).errors,
              HasSubstr("only for work that was handed in to judge serve"));
}

TEST_F(ServedFeedback, AProgramThatWentOnlyToCanvasNeedsALook) {
  scratch.write("there/exampleada_101_9001_sum.py", sum_in_python);
  scratch.write("there/examplecy_103_9003_receipt.txt", "any");
  const std::string options = "--gradebook canvas.csv --canvas-download there --json";
  EXPECT_THAT(Json::parse(grade(options))["needs_a_look"], IsEmpty());
  scratch.write("there/examplecy_103_9004_homework.py", sum_in_python);
  EXPECT_THAT(Json::parse(grade(options))["needs_a_look"].dump(),
              AllOf(HasSubstr("not handed in to the server"), HasSubstr("9004_homework.py"),
                    Not(HasSubstr("9001"))));
}

TEST_F(ServedFeedback, CanvasGetsNoPageThatAGroupWouldRead) {
  scratch.write("there/exampleada_101_9001_a.txt", "any");
  scratch.write("there/examplebo_102_9001_a.txt", "any");
  scratch.write("there/redteam_103_9003_a.txt", "any");
  const std::string options = "--gradebook canvas.csv --canvas-download there";
  EXPECT_THAT(grade(options), HasSubstr("neither for groups nor graded anonymously"));
  EXPECT_THAT(pages(), IsEmpty());

  scratch.write("there/examplebo_102_9005_b.txt", "any");
  fs::remove(scratch / "there/exampleada_101_9001_a.txt");
  EXPECT_THAT(grade(options), HasSubstr("members would get the page: Example, Cy"));
  EXPECT_THAT(pages(), ElementsAre(Pair("examplebo_102_9005_feedback.html", HasSubstr("BOS_"))));
}

TEST_F(ServedFeedback, MoodleGetsAPageForEachRowThatIsSurelyTheStudents) {
  const std::string titles = "Identifier,Full name,Email address,Status,Grade,Maximum Grade";
  const std::string ada = "Participant 7,Ada Example,ada@example.edu,No submission,,100";
  const std::string namesake = "Participant 8,Example Bo,other@example.edu,No submission,,100";
  scratch.write("sheet.csv", titles + "\n" + ada + "\n" + namesake + "\n");
  EXPECT_THAT(grade("--gradebook sheet.csv"), AllOf(HasSubstr("whose work it is: Example Bo"),
                                                    HasSubstr("no row for them: Cy Example")));
  EXPECT_THAT(pages(), ElementsAre(Pair("Ada Example_7_assignsubmission_file_feedback.html",
                                        HasSubstr("ADAS_WORK"))));

  const std::pair<std::string, std::string> useless[] = {
      {titles + ",Group\n" + ada + ",Red\n", "an assignment for groups"},
      {titles + "\n" + namesake + "\n", "No row of sheet.csv is surely"},
      {scratch.read("roster.csv"), "give the assignment's grading worksheet"}};
  for (const auto& [sheet, cause] : useless) {
    scratch.write("sheet.csv", sheet);
    EXPECT_THAT(grade("--roster sheet.csv"), HasSubstr(cause));
    EXPECT_THAT(pages(), IsEmpty());
  }
}

}  // namespace
}  // namespace judge::test
