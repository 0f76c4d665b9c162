#include "course/course.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class CourseFile : public testing::Test {
 protected:
  Course load(std::string_view text) {
    return course::load_course(folder.write("judge.yaml", text), "/");
  }
  std::string error(std::string_view text) {
    return error_of([&] { load(text); });
  }

  Scratch folder;
};

TEST_F(CourseFile, AProblemsNamesAreItsAlone) {
  const Course course = load("problems:\n  sum:\n    names: q1, Problem 1.py\n  max: {names: [2]}");
  EXPECT_THAT(course.problems[0].names, ElementsAre("q1", "Problem 1"));
  EXPECT_EQ(find_problem(course, "problem1").id, "sum");
  EXPECT_THAT(error("problems:\n  sum: {names: [q1]}\n  max: {names: [Q-01]}"),
              testing::ContainsRegex(":3.*'Q-01' of max is taken: sum is named 'q1'"));
  EXPECT_THAT(error("problems: {sum: {names: [Max]}, max: {}}"), HasSubstr("max is named 'max'"));
  EXPECT_THAT(error("problems: {sum: {names: ['--']}}"), HasSubstr("no letter"));
  EXPECT_THAT(error("problems: {sum: {names: ['q1*']}}"), HasSubstr("is a pattern"));
  EXPECT_THAT(error("problems:\n  sum:\n  names: [q1]"), HasSubstr("Indent it further"));
  EXPECT_EQ(error("problems: {a: {names: [A, '1.1']}, b: {names: [11]}}"), "no error");
}

TEST_F(CourseFile, GivesProblemsInItsOrderWithTheirDefaults) {
  const Course course = load(
      "title: Programming 1\n"
      "limits: {time: 500ms, memory: 64MiB}\n"
      "problems:\n"
      "  zeta:\n"
      "  sum: {path: ../pool/sum/, points: 12.5, credit: per-test}\n"
      "  tiers: {credit: {small: 30, secret/large: 70, sample: 0}}\n"
      "assignments:\n"
      "  week1: {problems: [sum, zeta]}\n");
  EXPECT_EQ(course.title, "Programming 1");
  EXPECT_EQ(course.limits.time, std::chrono::milliseconds(500));
  EXPECT_EQ(course.limits.memory, mib(64));
  EXPECT_EQ(course.limits.output, Limits().output);
  ASSERT_EQ(course.problems.size(), 3U);
  const fs::path root = fs::canonical(folder.path());
  EXPECT_EQ(course.problems[0].path, root / "problems/zeta");
  EXPECT_EQ(course.problems[0].points, 100);
  EXPECT_EQ(course.problems[0].credit.kind, course::Credit::Kind::by_package);
  EXPECT_EQ(course.problems[1].path, root.parent_path() / "pool/sum");
  EXPECT_EQ(course.problems[1].points, 12.5);
  EXPECT_EQ(course.problems[1].credit.kind, course::Credit::Kind::per_test);
  EXPECT_THAT(course.problems[2].credit.weights,
              ElementsAre(Pair("sample", 0), Pair("secret/large", 70), Pair("secret/small", 30)));
  EXPECT_THAT(find_assignment(course, "week1").problems, ElementsAre("sum", "zeta"));
  EXPECT_THAT(error_of([&] { find_assignment(course, "week"); }),
              HasSubstr("Did you mean 'week1'?"));
}

TEST_F(CourseFile, GivesEachProblemItsOwnEncodingOrTheCourses) {
  const Course course = load("problems:\n  a:\n  b: {encoding: cp949}\nencoding: GBK\n");
  EXPECT_EQ(course.encoding, "GBK");
  EXPECT_EQ(find_problem(course, "a").encoding, "GBK");
  EXPECT_EQ(find_problem(course, "b").encoding, "cp949");
  folder.write("unlisted/1.in", "");
  EXPECT_EQ(find_problem(course, "unlisted", folder.path()).encoding, "GBK");
  EXPECT_EQ(load("problems: [a]").problems[0].encoding, "");
  for (const std::string name : {"klingon", "UTF-16", "''"}) {
    EXPECT_THAT(
        error("title: T\nencoding: " + name),
        testing::AllOf(HasSubstr("judge.yaml:2:11: unknown encoding"), HasSubstr("such as GBK")));
  }
  EXPECT_THAT(error("problems:\n  a:\n  encoding: GBK"), HasSubstr("Indent it further"));
}

TEST_F(CourseFile, IsFoundFromAFolderBelowIt) {
  folder.write("judge.yaml", "title: Outer\n");
  folder.write("a/judge.yaml", "title: Inner\n");
  folder.write("a/b/c/file", "");
  EXPECT_EQ(course::load_course({}, folder / "a/b/c/").title, "Inner");
  EXPECT_EQ(course::load_course(folder.path(), folder / "a").title, "Outer");
}

TEST_F(CourseFile, IsOptionalUnlessNamedOrMisnamed) {
  EXPECT_TRUE(course::load_course({}, folder.path()).file.empty());
  EXPECT_THAT(error_of([&] { course::load_course(folder / "gone.yaml", "/"); }),
              HasSubstr("gone.yaml"));
  folder.write("judge.yml", "");
  EXPECT_THAT(error_of([&] { course::load_course({}, folder.path()); }), HasSubstr("Rename it"));
}

TEST_F(CourseFile, EachMistakeIsNamedWithItsLine) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"title: x\nproblem: {}", ":2:1: unknown key 'problem'\n  Did you mean 'problems'?"},
      {"limits:\n  time: 2", ":2:9: expected a time"},
      {"problems:\n  a: {pionts: 3}", ":2:7: unknown key 'pionts'"},
      {"problems:\n  a: {points: -1}", ":2:15: points cannot be -1"},
      {"problems:\n  a: {credit: partial}", ":2:15: unknown kind of credit"},
      {"problems:\n  a: {credit: per_test}", "'per_test'\n  Did you mean 'per-test'?"},
      {"problems:\n  a:\n  points: 50", ":3:3: 'points' stands level with the problems' ids"},
      {"problems:\n- a:\n  credit: {x: 1}", "Indent it further, below 'a:'"},
      {"problems:\n  a: 50", "Say what it is: {points: 50}"},
      {"problems: [a, a]", ":1:15: the problem 'a' is listed twice"},
      {"problems:\n  a: {credit: {x: 0}}", "no group has a weight"},
      {"problems:\n  a: {credit: {x: 1, secret/x: 2}}", "'secret/x' has two weights"},
      {"problems:\n  ../a:", ":2:3: '../a' cannot be a problem's id"},
      {"problems:\n  a: {files: {input: ../a.in}}", "cannot be the name of a program's file"},
      {"problems:\n  a: {files: {input: a, output: A}}", "are the same file"},
      {"problems:\n  a: {files: {input: a, mode: lenent}}", "Did you mean 'lenient'?"},
      {"problems: {sum: }\nassignments:\n  w: {problems: [sun]}", ":3:18: unknown problem 'sun'"},
      {"problems: {a: }\nassignments:\n  w: {problems: [a, a]}", "listed twice"},
      {"assignments:\n  w: {problems: []}", "has no problems"},
      {"problems: {a: }\nassignments:\n  w: {problems: a, due: 2026-10-31}", "needs a time zone"},
      {"problems: {a: }\nassignments:\n  w: {problems: a, late: {}}", "'late' needs a deadline"}};
  for (const auto& [text, expected] : mistakes) EXPECT_THAT(error(text), HasSubstr(expected));
}

TEST_F(CourseFile, AProblemIsFoundByIdOrByPath) {
  const Course course = load("problems:\n  sum: {points: 5, path: pool/adding}\n");
  const fs::path listed = folder.write("pool/adding/problem.yaml", "");
  folder.write("pool/other/problem.yaml", "");
  EXPECT_EQ(find_problem(course, "sum").points, 5);
  EXPECT_EQ(find_problem(course, folder / "pool/other/../adding/").id, "sum");
  EXPECT_EQ(find_problem(course, listed).id, "sum");
  const CourseProblem other = course::find_problem(course, folder / "pool/other/.");
  EXPECT_EQ(other.id, "other");
  EXPECT_EQ(other.points, 100);
  EXPECT_EQ(error_of([&] { find_problem(course, "summ"); }),
            "unknown problem 'summ'\n  Did you mean 'sum'?");
  EXPECT_THAT(error_of([&] { find_problem(course, "no/where"); }), HasSubstr("no such folder"));
}

TEST_F(CourseFile, ProblemsMayBeAList) {
  const Course course = load("problems:\n  - sum\n  - points: {points: 5}\n");
  ASSERT_EQ(course.problems.size(), 2U);
  EXPECT_EQ(course.problems[0].path.filename(), "sum");
  EXPECT_EQ(course.problems[1].points, 5);
}

}  // namespace
}  // namespace judge::test
