#include "classroom/marks/changes.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "classroom/marks/earlier_results.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// At first the grading is what the earlier results hold.
class ChangedMarks : public testing::Test {
 protected:
  classroom::Changes changes() const {
    return classroom::find_changes(scratch.write("results.json", earlier), grading);
  }
  /// "id: reason" for each change.
  std::string reasons() const {
    const classroom::Changes found = changes();
    std::vector<std::string> all;
    for (const classroom::MarkChange& change : found.marks.value()) {
      all.push_back(change.id + ": " + join(change.reasons, ", "));
    }
    return join(all, "; ");
  }

  Scratch scratch;
  std::string earlier = R"({"schema": 1, "problems": [{"id": "sum"}], "students": [
      {"id": "ada", "name": "Ada", "total": 50, "adjustments": [], "marks": {"sum": 50},
       "problems": {"sum": {"verdict": "WA", "score": 50, "max_score": 100, "digest": "old"}}}]})";
  Grading grading{
      .problems = {{.id = "sum"}},
      .students = {{"ada",
                    "Ada",
                    {classroom::JudgedHandIn{
                        .result = {.verdict = Verdict::wa, .score = 50, .max_score = 100},
                        .digest = "old"}}}}};
};

TEST_F(ChangedMarks, SayWhetherTheWorkOrItsJudgingChanged) {
  EXPECT_EQ(reasons(), "");
  std::optional<classroom::JudgedHandIn>& work = grading.students[0].submissions[0];
  work->result.score = 60;
  EXPECT_THAT(reasons(), HasSubstr("ada: sum: the same submission scores differently"));
  work->result.max_score = 120;
  EXPECT_EQ(reasons(), "ada: sum: the problem's points changed (still WA)");
  work->digest = "new";
  EXPECT_EQ(reasons(), "ada: sum: a different submission was judged (still WA)");
  work.reset();
  EXPECT_EQ(reasons(), "ada: sum: no submission is found any more");
}

TEST_F(ChangedMarks, NameANewAdjustmentAndBothTotals) {
  grading.students[0].adjustments = {{classroom::Adjustment::Kind::manual, 0, 20, 70, "appeal"}};
  EXPECT_EQ(reasons(), "ada: sum: a new manual score: appeal");
  EXPECT_EQ(changes().marks->front().before, 50);
  EXPECT_EQ(changes().marks->front().after, 70);
}

TEST_F(ChangedMarks, FollowAStudentWhoseIdChangedButNotAStranger) {
  grading.students[0].id = "101";
  EXPECT_EQ(reasons(), "");
  grading.students[0].name = "Bo";
  EXPECT_EQ(reasons(), "101: new in the class; ada: no longer in the class");
}

TEST_F(ChangedMarks, AreNotListedAgainstOtherOrUnreadableResults) {
  EXPECT_FALSE(classroom::find_changes(scratch / "none.json", grading).marks);
  grading.problems[0].id = "max";
  EXPECT_FALSE(changes().marks);
  EXPECT_THAT(changes().warnings, ElementsAre(HasSubstr("The marks for sum were in")));
  earlier = R"({"problems": 3)";
  EXPECT_THAT(changes().warnings, ElementsAre(HasSubstr("could not be read")));
}

TEST_F(ChangedMarks, ResultsOfANewerJudgeAreRefused) {
  const auto check = [&](const std::string& text) {
    classroom::refuse_newer_results(scratch.write("results.json", text), 1);
  };
  EXPECT_THAT(error_of([&] { check(R"({"a": {"schema": 1}, "schema": 2, )"); }),
              HasSubstr("from a newer judge"));
  for (const char* text : {R"({"schema": 1})", R"({"a": {"schema": 2}})", "damaged"})
    EXPECT_NO_THROW(check(text));
}

}  // namespace
}  // namespace judge::test
