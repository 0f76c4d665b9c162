// The use cases, called as a server would call them: the course is not in the working directory.

#include <gmock/gmock.h>

#include <future>

#include "app/cluster/cluster.hpp"
#include "app/run.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class UseCases : public testing::Test {
 protected:
  UseCases() {
    write_sum_problem(scratch, "limits: {time_limit: 100}\n");
    scratch.write("judge.yaml", "problems:\n  sum: {path: sum, credit: per-test}\n");
    scratch.write("class/ada/sum.py", sum_in_python);
    scratch.write("class/flo/sum.py", "print(sum(map(int, input().split())) % 2**31)\n");
    scratch.write("roster.csv", "id,name\nada,Ada\nflo,Flo\nhal,Hal\n");
    scratch.write("decided.yaml", "- {student: hal, problem: sum, score: 10, reason: on paper}\n");
  }

  static std::vector<std::optional<double>> totals(const Grading& grading) {
    std::vector<std::optional<double>> all;
    all.reserve(grading.students.size());
    for (const classroom::StudentMarks& student : grading.students) all.push_back(student.total());
    return all;
  }

  Scratch scratch;
  const app::WorkspaceOptions options{.folder = scratch.path(), .engine = {.jobs = 2}};
  const app::GradeRequest request{.submissions = "class",
                                  .out = "marks",
                                  .problems = {"./sum"},
                                  .roster = "roster.csv",
                                  .overrides = {"decided.yaml"}};
};

TEST_F(UseCases, GradingFindsEveryPathFromTheWorkspacesFolder) {
  app::Workspace workspace(app::for_grading(options, request));
  std::vector<std::string> steps;
  const Grading grading = app::grade(workspace, request, [&](const std::string& step) {
    steps.push_back(step);
    return app::unwatched(step);
  });
  EXPECT_THAT(totals(grading), ElementsAre(100, 50, 10));
  EXPECT_THAT(steps, ElementsAre("Grading"));
  EXPECT_THAT(scratch.read("marks/grades.csv"), HasSubstr("\nflo,Flo,50,50\n"));
}

TEST_F(UseCases, GradingRefusesAWorkspaceThatDoesNotGuardTheDownload) {
  app::Workspace workspace(options);
  EXPECT_THAT(error_of([&] { app::grade(workspace, request); }), HasSubstr("class: the workspace"));
}

TEST_F(UseCases, MatchingWritesNothingAndReturnsWhatWouldStopAGrading) {
  app::Workspace workspace(options);
  app::GradeRequest for_one = request;
  for_one.gradescope_results = "one.json";
  const app::Matching found = app::match_class(workspace, for_one);
  EXPECT_EQ(found.students.students.size(), 3U);
  EXPECT_THAT(found.obstacle.value().message(), HasSubstr("for one student"));
  EXPECT_FALSE(fs::exists(scratch / "marks"));
}

TEST_F(UseCases, AMergeElsewhereRepeatsTheSharesRequestAndStaysWhereItIs) {
  app::Workspace workspace(app::for_grading(options, request));
  for (const size_t number : {1U, 2U, 3U}) app::grade_shard(workspace, request, {number, 3});

  const Scratch elsewhere;
  const fs::path here = fs::current_path();
  const app::MergePlan plan =
      app::plan_merge({.folder = elsewhere.path()}, {{scratch / "marks"}, "merged"});
  EXPECT_THAT(plan.request.overrides, ElementsAre("decided.yaml"));
  app::Workspace merging(plan.options);
  EXPECT_THAT(totals(app::merge(merging, plan.request, plan.shares)), ElementsAre(100, 50, 10));
  EXPECT_TRUE(fs::exists(elsewhere / "merged/results.json"));
  EXPECT_EQ(fs::current_path(), here);
}

TEST_F(UseCases, ThreadsShareOneWorkspace) {
  app::Workspace workspace(options);
  const auto score_of = [&](const std::string& student) {
    return app::run(workspace, {"sum", "class/" + student + "/sum.py"}).score;
  };
  auto ada = std::async(std::launch::async, score_of, "ada");
  auto flo = std::async(std::launch::async, score_of, "flo");
  EXPECT_EQ(ada.get(), 100);
  EXPECT_EQ(flo.get(), 50);
}

}  // namespace
}  // namespace judge::test
