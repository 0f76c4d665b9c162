#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "tests/cli/files/json_schemas.hpp"
#include "tests/cli/format_fixture.hpp"
#include "tests/cli/marked_course.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Gradescope : public MarkedCourse {
 protected:
  /// Lays the zip out as Gradescope does, and removes what it was made from.
  void deploy(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"export", "--gradescope"});
    const CommandResult run = run_judge(scratch, options);
    ASSERT_EQ(run.status, 0) << run;
    fs::create_directories(root / "submission");
    ASSERT_EQ(run_command(root, {"unzip", "-q", "../autograder.zip", "-d", "source"}).status, 0);
    fs::copy_file(root / "source/run_autograder", root / "run_autograder");
    fs::remove_all(scratch / "sum");
    fs::remove(scratch / "judge.yaml");
  }

  Json submit(const std::string& name, std::string_view source, int status = 0) {
    fs::remove_all(root / "submission");
    write_file(root / "submission" / name, source);
    const CommandResult run = run_command(scratch.path(), {"env", root / "run_autograder"});
    EXPECT_EQ(run.status, status) << run;
    staff_output = run.output;
    Json results = Json::parse(read_file(root / "results/results.json"));
    EXPECT_TRUE(results.at("score").is_number());
    // One test that is not visible would hide the total.
    for (const Json& test : results.value("tests", Json::array())) {
      EXPECT_EQ(test["visibility"], "visible");
      EXPECT_TRUE(test.value("score", Json(0)).is_number());
    }
    return results;
  }

  const fs::path root = scratch / "auto grader";
  std::string staff_output;
};

TEST_F(Gradescope, TakesOtherFormatsWithATestlibFromOutside) {
  fs::remove_all(scratch / "sum");
  scratch.write("sum.zip", packed("sum.zip", {{"checker.cpp", halving_checker},
                                              {"first test.in", "1 2\n"},
                                              {"first test.out", "3\n"}}));
  scratch.write("testlib.h", tiny_testlib);
  scratch.write("judge.yaml", "problems: {sum: {path: sum.zip, points: 30}}\n");
  deploy();
  fs::remove(scratch / "testlib.h");
  EXPECT_EQ(submit("sum.py", "print(4)")["score"], 15);
}

TEST_F(Gradescope, TakesAListOfProblemsAndWhatAnIcpcCheckerNeeds) {
  scratch.write("sum/output_validator/check.c",
                "#include \"testlib.h\"\nint main(void) { return ACCEPTED; }\n");
  scratch.write("testlib.h", "#define ACCEPTED 42\n");
  scratch.write("judge.yaml", "problems: [sum: {path: sum, points: 30}]\n");
  deploy();
  fs::remove(scratch / "testlib.h");
  EXPECT_EQ(submit("sum.py", "print(0)")["score"], 30);
}

TEST_F(Gradescope, KeepsTheProblemsNames) {
  scratch.write("judge.yaml",
                "problems: {sum: {path: sum, points: 30, names: [q1]}, other: {path: sum}}\n");
  deploy();
  EXPECT_EQ(submit("Ada_Q1.py", sum_in_python)["score"], 30);
}

TEST_F(Gradescope, KeepsTheRuleForPrompts) {
  scratch.write("judge.yaml", "prompts: ignore\nproblems: {sum: {path: sum, points: 30}}\n");
  deploy();
  EXPECT_EQ(submit("sum.py", "print('Sum:', sum(map(int, input('Numbers? ').split())))")["score"],
            30);
}

TEST_F(Gradescope, InstallsTheInteractorsCompilerWhereStudentsMayNotUseIt) {
  scratch.write("sum/problem.yaml",
                "problem_format_version: 2025-09\ntype: interactive\nlanguages: [python3]\n");
  scratch.write("sum/output_validator/talk.cpp", "int main() { return 42; }\n");
  deploy();
  EXPECT_THAT(read_file(root / "source/packages.txt"), HasSubstr("g++\n"));
}

TEST_F(Gradescope, InstallsAllThatTheAllowedLanguagesNeed) {
  scratch.write("sum/problem.yaml",
                "problem_format_version: 2025-09\nlanguages: [c, python3numpy]\n");
  deploy();
  const std::vector<std::string> packages = split_lines(read_file(root / "source/packages.txt"));
  EXPECT_THAT(packages,
              testing::IsSupersetOf({"gcc", "libc6-dev", "python3", "python3-numpy", "valgrind"}));
  EXPECT_THAT(packages, Not(testing::Contains("rustc")));
}

TEST_F(Gradescope, ResultsForSeveralStudentsAreRefusedBeforeGrading) {
  scratch.write("class/ada/sum.py", "print(42)");
  scratch.write("class/bo/sum.py", "print(41)");
  const CommandResult run =
      run_judge(scratch, {"grade", "class", "--gradescope-results", "g.json"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, HasSubstr("are for one student, but there are 2"));
  EXPECT_FALSE(fs::exists(scratch / "graded"));
}

TEST_F(Gradescope, ScoresToThePointsAndHidesSecretTests) {
  deploy();
  const Json right = submit("sum.py", sum_in_python);
  EXPECT_EQ(right["score"], 30);
  EXPECT_EQ(right["tests"][0]["max_score"], 30);
  EXPECT_EQ(right["tests"][0]["status"], "passed");
  EXPECT_EQ(submit("sum.py", "a, b = map(int, input().split()); print(a + b % 2 * b)")["score"],
            20);

  const Json wrong = submit("sum.py", tell_tale);
  EXPECT_EQ(wrong["score"], 0);
  EXPECT_EQ(wrong["stdout_visibility"], "hidden");
  EXPECT_THAT(wrong.dump(), AllOf(keeps_the_secrets(), HasSubstr("500 55")));
  EXPECT_THAT(staff_output, HasSubstr("SECRET-a RTE"));

  const Json nothing = submit("essay.pdf", "%PDF");
  EXPECT_EQ(nothing["score"], 0);
  EXPECT_THAT(nothing.dump(), HasSubstr("essay.pdf"));
  write_file(root / "submission/sum.py", sum_in_python);
  write_file(root / "submission/old/sum.py", sum_in_python);
  EXPECT_EQ(run_command(scratch.path(), {"env", root / "run_autograder"}).status, 0);
  EXPECT_THAT(read_file(root / "results/results.json"), HasSubstr("old/sum.py was not judged"));
}

TEST_F(Gradescope, SaysThatTheScoreIsNoMarkAfterAJudgeErrorOrWhenJudgeCannotStart) {
  break_the_checker();
  deploy();
  const auto is_unscored =
      AllOf(keeps_the_secrets(), HasSubstr("\"score\":0"), HasSubstr("is not your mark"),
            HasSubstr("\"judge_error\":true"), HasSubstr("tell the course staff"));
  EXPECT_THAT(submit("sum.py", tell_tale, 2).dump(), is_unscored);
  write_file(root / "results/results.json", R"({"score": 30})");
  fs::remove(root / "source/bin/judge-supervisor");
  const std::string unstarted = submit("sum.py", sum_in_python, 2).dump();
  EXPECT_THAT(unstarted, is_unscored);
  expect_schemas_accept({{"gradescope", unstarted}}, SchemaKeys::closed);
}

TEST_F(Gradescope, CarriesGeneratedDataSettingsAndLibrariesButNoSolution) {
  scratch.write("sum/generators/input.yaml", "input:\n  - a: {int: 0..9}\n    b: {int: 0..9}\n");
  scratch.write("sum/generators/tests.yaml", "cases:\n  - random: 3\n");
  scratch.write("sum/submissions/accepted/sum.py", sum_in_python);
  scratch.write("judge.yaml",
                "languages:\n  python3: {extensions: [.snake, .py], time_factor: 2.5}\n"
                "problems:\n  other: {path: nowhere}\n  sum: {path: sum, points: 7.5}\n"
                "assignments:\n  week1: {problems: [sum]}\n");
  deploy({"--assignment", "week1"});
  const fs::path package = root / "source/course/problems/1";
  EXPECT_FALSE(fs::exists(package / "submissions"));
  const Json results = submit("sum.snake", sum_in_python);
  EXPECT_EQ(results["score"], 7.5);
  EXPECT_THAT(results.dump(), HasSubstr("Secret tests: 5 accepted"));

  const fs::path source = root / "source";
  const CommandResult libraries =
      run_command(source, {"env", source / "bin/loader", "--library-path", source / "lib", "--list",
                           source / "bin/judge"});
  EXPECT_THAT(libraries.output, HasSubstr("libc.so"));
  for (const std::string& line : split_lines(libraries.output)) {
    if (line.find("=>") == std::string::npos) continue;
    EXPECT_THAT(line, HasSubstr("=> " + source.string()));
  }
}

TEST_F(Gradescope, CarriesTheStatedEncodings) {
  scratch.write("judge.yaml", "encoding: GBK\nproblems:\n  sum: {path: sum, encoding: KOI8-R}\n");
  deploy();
  const Yaml exported = Yaml::load(root / "source/course/judge.yaml");
  EXPECT_EQ(exported["encoding"].text(), "GBK");
  EXPECT_EQ(exported["problems"]["sum"]["encoding"].text(), "KOI8-R");
}

TEST_F(Gradescope, SetupInstallsTheCompilers) {
  deploy();
  const fs::path apt = scratch.write("tools/apt-get", "#!/bin/sh\necho \"apt-get $*\"\n");
  fs::permissions(apt, fs::perms::owner_all);
  const CommandResult run = run_command(
      root,
      {"env", "PATH=" + apt.parent_path().string() + ":/usr/bin:/bin", "bash", "source/setup.sh"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output, AllOf(HasSubstr("g++\n"), HasSubstr("python3\n")));
}

TEST_F(Gradescope, ReplacesOnlyAnAutograderOfItsOwn) {
  for (const std::string& mine : {std::string("mine"), packed("a.zip", {{"run_autograder", ""}})}) {
    scratch.write("keep.zip", mine);
    EXPECT_THAT(run_judge(scratch, {"export", "--gradescope", "--out", "keep.zip"}).errors,
                HasSubstr("keep.zip: this exists already"));
    EXPECT_EQ(scratch.read("keep.zip"), mine);
  }
  ASSERT_EQ(run_judge(scratch, {"export", "--gradescope"}).status, 0);
  EXPECT_EQ(run_judge(scratch, {"export", "--gradescope"}).status, 0);
}

TEST_F(Gradescope, RefusesWrongUsageAndWritesNothing) {
  EXPECT_THAT(run_judge(scratch, {"export", "--gradescope", "sun"}).errors, HasSubstr("'sum'"));
  EXPECT_EQ(run_judge(scratch, {"export", "--gradescope", "--out", "sum"}).status, 2);
  EXPECT_FALSE(fs::exists(scratch / "autograder.zip"));
}

}  // namespace
}  // namespace judge::test
