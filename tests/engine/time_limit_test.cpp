#include "engine/time_limit.hpp"

#include <gmock/gmock.h>

#include "engine/check/judge_test.hpp"
#include "package/load.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(SolutionTimes, AreDividedByThePackagesFactorWhereItReplacesTheLanguages) {
  const Scratch scratch;
  scratch.write("judge.yaml",
                "problems: {sum: {path: sum}}\nlanguages: {python3: {time_factor: 2}}\n");
  scratch.write("sum/config.yaml", "time: 5s\ntime_limit_rate: {py: 8}\n");
  scratch.write("sum/1.in", "1 2\n");
  scratch.write("sum/1.out", "3\n");
  scratch.write("sum/std.py", "sum(range(500000))\nprint(3)\n");
  const Course course = course::load_course({}, scratch.path());
  const Problem problem = package::load_problem(course.problems.at(0), course);
  Engine engine(course.languages, {.jobs = 1, .store_folder = scratch / "cache"});

  const engine::SolutionTimes measured = engine::measure_solutions(
      engine, problem, package::Expectation::TimeBound::lower, problem.limits.time);

  // This gives the same run again, from the store.
  const Program& solution = engine.builder.package_program(problem, problem.solutions.at(0).source);
  const Duration taken = engine::judge_test(engine, problem, solution, problem.tests.at(0)).time;
  ASSERT_GT(taken, Duration());
  EXPECT_EQ(measured.times.at(0).time, scaled(taken, 1.0 / 8));
}

}  // namespace
}  // namespace judge::test
