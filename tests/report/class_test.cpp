#include <gmock/gmock.h>

#include "report/csv/csv.hpp"
#include "report/json/builder.hpp"
#include "report/json/json.hpp"
#include "report/text/text.hpp"

namespace judge::test {
namespace {

classroom::JudgedHandIn graded(std::string path, Verdict verdict, std::optional<double> score,
                               double most) {
  return {.result = {.verdict = verdict, .message = "the cause", .score = score, .max_score = most},
          .hand_in = {.path = std::move(path)}};
}

Grading small_class() {
  return {.title = "Week 1",
          .sandbox = "namespaces",
          .problems = {{.id = "sum", .points = 100}, {.id = "max", .points = 1}},
          .students = {{"ada",
                        "Ada",
                        {graded("ada/sum.c", Verdict::ac, 100, 100),
                         graded("ada/max.c", Verdict::wa, 0.999, 1)}},
                       {"bo", "Bo", {graded("bo/sum.c", Verdict::tle, 100.0 / 3, 100), {}}},
                       {"cy", "Cy", {{}, graded("cy/max.c", Verdict::je, {}, 1)}}},
          .unmatched = {{"bo/notes\n.txt", "matches no problem"}}};
}

TEST(ClassReport, ShowsMarksVerdictsAndWhatNeedsTheTeacher) {
  EXPECT_EQ(report::render_class(small_class(), {.width = 80}),
            "Week 1 · 3 students · sandbox: namespaces\n"
            "Read as a folder or file for each student.\n"
            "\n"
            "Student        sum        max    Total\n"
            "──────────────────────────────────────\n"
            "Ada        100 AC   0.999 WA   100.999\n"
            "Bo       33.33 TLE      -        33.33\n"
            "Cy           -          ? JE         ?\n"
            "──────────────────────────────────────\n"
            "Mean     44.44        0.5        67.17\n"
            "Out of     100          1          101\n"
            "\n"
            "AC accepted (1)   WA wrong answer (1)   TLE time limit exceeded (1)\n"
            "JE judge error (1)   - not handed in (2)\n"
            "\n"
            "Not judged\n"
            "  bo/notes\\n.txt: matches no problem\n"
            "\n"
            "Judge errors: these marks are blank\n"
            "  cy/max.c: the cause\n");
}

TEST(GradesCsv, IsBlankAfterAJudgeErrorAndZeroForNoSubmission) {
  EXPECT_EQ(report::grades_csv(small_class()),
            "id,name,sum,max,total\n"
            "ada,Ada,100,0.999,100.999\n"
            "bo,Bo,33.33,0,33.33\n"
            "cy,Cy,0,,\n");
}

TEST(GradesCsv, NamesStayText) {
  const Grading grades{
      .students = {{"=1+1", " @a"}, {"Doe, \"J\"", "x;-2"}, {"\t=1\r\n", "Anne-Zoë\xff"}}};
  EXPECT_EQ(report::grades_csv(grades),
            "\xEF\xBB\xBFid,name,total\n"
            "'=1+1,\" '@a\",0\n"
            "\"Doe, \"\"J\"\"\",\"x;'-2\",0\n"
            "\\t=1\\x0D\\n,Anne-Zoë\\xFF,0\n");
}

TEST(CanvasImport, HasARowForEachUserIdAndNoFormula) {
  const classroom::Class students{.students = {{.lms_id = "101"}, {}, {.lms_id = "103"}}};
  const auto [bytes, summary] = report::canvas_import_csv(students, small_class(), "=week1");
  EXPECT_EQ(bytes,
            "Student,ID,Section,'=week1\nPoints Possible,,,101\nAda,101,,100.999\nCy,103,,\n");
  EXPECT_THAT(summary.not_in_gradebook, testing::ElementsAre("Bo"));
  EXPECT_THAT(summary.left_blank, testing::ElementsAre("Cy (JE)"));
}

TEST(GradebookScale, ScalesATotalUnlessNoPointsAreOnOffer) {
  const Grading grading = small_class();
  EXPECT_EQ(grading.total_out_of(202, grading.students[0]), 201.998);
  EXPECT_EQ(grading.total_out_of(202, grading.students[2]), std::nullopt);
  const Grading practice{.problems = {{.id = "sum", .points = 0}},
                         .students = {{"ada", "Ada", {graded("ada/sum.c", Verdict::ac, 0, 0)}}}};
  EXPECT_EQ(practice.total_out_of(10, practice.students[0]), 0);
}

TEST(GradebookScale, IsNotBlamedOnTheFileWhereNoPointsAreOnOffer) {
  Grading practice{.problems = {{.id = "sum", .points = 0}},
                   .gradebook = classroom::GradebookSummary{.file = "book.csv"}};
  EXPECT_THAT(report::render_class(practice, {}), testing::HasSubstr("are worth no points"));
  practice.problems[0].points = 5;
  EXPECT_THAT(report::render_class(practice, {}), testing::HasSubstr("gives no maximum"));
}

TEST(GradesJson, HasNullForNoSubmissionAndForATotalAfterAJudgeError) {
  std::string text;
  report::write_grading_json(small_class(), [&](std::string_view piece) { text += piece; });
  const report::Json json = report::Json::parse(text);
  EXPECT_EQ(json["schema"], 1);
  EXPECT_EQ(json["unmatched"][0]["path"], "bo/notes\n.txt");
  const report::Json& students = json["students"];
  ASSERT_EQ(students.size(), 3U);
  EXPECT_EQ(students[0]["total"], 100.999);
  EXPECT_EQ(students[0]["problems"]["max"]["verdict"], "WA");
  EXPECT_TRUE(students[1]["problems"].at("max").is_null());
  EXPECT_TRUE(students[2].at("total").is_null());
}

}  // namespace
}  // namespace judge::test
