#include <fmt/core.h>
#include <gmock/gmock.h>

#include "course/course.hpp"
#include "engine/check/check.hpp"
#include "engine/check/judge_case.hpp"
#include "engine/check/judge_test.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class Protocols : public testing::Test {
 protected:
  /// A Python program in which `text(n)` is the content of the file that its nth argument names.
  package::ProgramSource tool(package::Protocol protocol, const std::string& code) {
    const std::string name = fmt::format("tool{}.py", ++tools_);
    const std::string start =
        "import os, sys\ntext = lambda n: open(sys.argv[n]).read()\n"
        "def end(status, said): sys.stderr.write(said); exit(status)\n";
    return {.name = name, .path = scratch.write(name, start + code + "\n"), .protocol = protocol};
  }

  /// "AC", "WA", "share 0.5", "points 3", or the error.
  std::string outcome(package::Protocol protocol, const std::string& code) {
    problem.checker = tool(protocol, code);
    engine::Check check;
    std::string error = error_of([&] {
      check = engine::check_output(engine, problem, {"in", "ans", "out"});
    });
    if (error != "no error") return error;
    if (check.award.kind == engine::Award::Kind::none) return check.accepted ? "AC" : "WA";
    if (!check.accepted) return "WA";
    return fmt::format("{} {}", check.award.kind == engine::Award::Kind::share ? "share" : "points",
                       check.award.value);
  }

  TestResult judged(const std::string& code) {
    const package::ProgramSource solution = tool(package::Protocol::icpc, code);
    const Program& program = engine.builder.package_program(problem, solution);
    return engine::judge_case(engine, problem, program, {{}, "in", "ans"}).result;
  }

  Scratch scratch;
  Engine engine{course::load_course({}, scratch.path()).languages, {}};
  Problem problem{.limits = {.time = std::chrono::seconds(5)}, .scoring = package::ScoreGroup{}};

 private:
  int tools_ = 0;
};

TEST_F(Protocols, TheBrokenRuleSurvivesWhateverIsDoneToTheMessage) {
  problem.checker =
      tool(package::Protocol::icpc, "end(43, 'x' * 500 + ' (rule: f(x) is even)\\n')");
  const TestResult cut_short = judged("print(1)");
  EXPECT_THAT(cut_short.message, testing::Not(HasSubstr("rule")));
  EXPECT_EQ(cut_short.rule, "f(x) is even");
}

TEST_F(Protocols, AProgramCannotNameARuleItself) {
  const TestResult result = judged("sys.stderr.write('Error: no (rule: mine)'); print(1)");
  EXPECT_EQ(result.verdict, Verdict::wa);
  EXPECT_EQ(result.rule, "");
}

TEST_F(Protocols, EachGetsItsFilesInItsOwnOrder) {
  const auto given = [](const std::string& files) {
    return "assert [text(n) for n in range(1, len(sys.argv))] == '" + files + "'.split()";
  };
  EXPECT_EQ(outcome(package::Protocol::testlib, given("in out ans")), "AC");
  EXPECT_EQ(outcome(package::Protocol::hustoj, given("in ans out")), "AC");
  EXPECT_EQ(outcome(package::Protocol::qduoj, given("in out")), "AC");
  EXPECT_EQ(outcome(package::Protocol::lemon,
                    "assert text(1) + text(2) + text(3) == 'inoutans'\n"
                    "open(sys.argv[5], 'w').write(sys.argv[4])"),
            "AC");
  EXPECT_EQ(outcome(package::Protocol::syzoj,
                    "assert open('user_out').read() == 'out'\n"
                    "assert open('answer').read() == 'ans'\nprint(40)"),
            "share 0.4");
}

TEST_F(Protocols, TestlibStatusesBecomeVerdicts) {
  EXPECT_EQ(outcome(package::Protocol::testlib, "end(1, 'wrong answer 1st')"), "WA");
  EXPECT_EQ(outcome(package::Protocol::testlib, "end(2, 'wrong output format')"), "WA");
  EXPECT_THAT(outcome(package::Protocol::testlib, "end(3, 'FAIL no answer')"),
              HasSubstr("FAIL no answer"));
  EXPECT_THAT(outcome(package::Protocol::testlib, "os.abort()"), HasSubstr("the checker failed"));
  EXPECT_THAT(outcome(package::Protocol::testlib, "1 / 0"), HasSubstr("ZeroDivisionError"));
  EXPECT_THAT(outcome(package::Protocol::testlib, "end(7, 'points_info=x')"),
              HasSubstr("without a number"));
}

TEST_F(Protocols, TestlibPointsFollowThePackagesScale) {
  EXPECT_EQ(outcome(package::Protocol::testlib, "end(7, 'points 2.5 close')"), "points 2.5");
  EXPECT_EQ(outcome(package::Protocol::testlib, "end(7, 'points 0')"), "WA");
  problem.points_scale = 1;
  EXPECT_EQ(outcome(package::Protocol::testlib, "end(7, 'points 0.25')"), "share 0.25");
  EXPECT_EQ(outcome(package::Protocol::testlib, "end(3, 'partially correct (3) ')"), "share 0.03");
  problem.points_scale = 100;
  EXPECT_EQ(outcome(package::Protocol::testlib, "end(7, 'points 100')"), "AC");
  EXPECT_THAT(outcome(package::Protocol::testlib, "end(7, 'points 101')"), HasSubstr("outside"));
  problem.scoring.reset();
  EXPECT_EQ(outcome(package::Protocol::testlib, "end(7, 'points 99')"), "WA");
}

TEST_F(Protocols, IcpcScoreFilesHoldOneNumber) {
  const auto writing = [](const std::string& name, const std::string& text) {
    return fmt::format("print('{}', file=open(sys.argv[3] + '{}', 'w'))\n", text, name);
  };
  const std::string points = writing("score.txt", "3");
  const std::string share = writing("score_multiplier.txt", "0.5");
  EXPECT_EQ(outcome(package::Protocol::icpc, points + "exit(42)"), "points 3");
  EXPECT_EQ(outcome(package::Protocol::icpc, share + "exit(42)"), "share 0.5");
  EXPECT_THAT(outcome(package::Protocol::icpc, points + share + "exit(42)"),
              HasSubstr("wrote both"));
  EXPECT_THAT(outcome(package::Protocol::icpc, writing("score.txt", "nan") + "exit(42)"),
              HasSubstr("A score is one number"));
}

TEST_F(Protocols, EveryCheckerMustAccept) {
  problem.further_checkers = {tool(package::Protocol::icpc, "exit(42)"),
                              tool(package::Protocol::icpc, "exit(43)")};
  EXPECT_EQ(outcome(package::Protocol::icpc, "exit(42)"), "WA");
}

TEST_F(Protocols, ATestlibValidatorAcceptsWithZero) {
  problem.input_validators = {
      tool(package::Protocol::testlib, "if input() != '1': end(3, 'FAIL not 1')")};
  EXPECT_EQ(validate_input(engine, problem, "1\n"), "");
  EXPECT_THAT(validate_input(engine, problem, "2\n"), HasSubstr("FAIL not 1"));
}

TEST_F(Protocols, ATestlibInteractorsLogGoesToTheChecker) {
  problem.interactor = tool(package::Protocol::testlib,
                            "print(text(1), flush=True)\nsaid = input()\n"
                            "if said == 'no': end(1, 'wrong answer')\n"
                            "open(sys.argv[2], 'w').write(said)");
  EXPECT_EQ(judged("print('anything')").verdict, Verdict::ac);
  problem.checker = tool(package::Protocol::testlib, "exit(0 if text(2) == 'inin' else 1)");
  EXPECT_EQ(judged("print(input() * 2)").verdict, Verdict::ac);
  EXPECT_EQ(judged("print(input() * 3)").verdict, Verdict::wa);
  EXPECT_EQ(judged("print('no')").message, "wrong answer");
}

TEST_F(Protocols, ACheckerSeesTheSolutionsFilesButCannotBeFedItsOwn) {
  problem.checker_sees_files = true;
  problem.checker = tool(package::Protocol::icpc,
                         "clean = text(2) == 'ans' and not os.listdir(sys.argv[3])\n"
                         "exit(42 if clean and open('made').read() == 'yes' else 43)");
  EXPECT_EQ(judged("open('made', 'w').write('no')").verdict, Verdict::wa);
  EXPECT_EQ(judged("os.mkdir('feedback')\nfor name in 'made', 'test.ans', 'feedback/score.txt':\n"
                   "  open(name, 'w').write('yes')")
                .verdict,
            Verdict::ac);
}

TEST_F(Protocols, ASolutionsFilesCannotStandInForAScriptsOwn) {
  problem.checker_sees_files = true;
  scratch.write("scripted/run", "#!/bin/sh\nexec python3 check\n");
  scratch.write("scripted/check", "import random\nexit(43)\n");
  problem.checker = {.name = "scripted", .path = scratch / "scripted"};
  EXPECT_EQ(judged("for name in 'check', 'random.py': open(name, 'w').write('exit(42)')").verdict,
            Verdict::wa);
}

TEST_F(Protocols, PointsForATestThatIsWorthNoneDecideNothing) {
  problem.format = package::Format::polygon;
  problem.tests = {{.name = "secret/1", .input = scratch.write("1", "1"), .answer = scratch / "1"}};
  const Program& program =
      engine.builder.package_program(problem, tool(package::Protocol::icpc, ""));
  for (const double worth : {0, 5}) {
    problem.scoring = package::ScoreGroup{.tests = {{0, worth}}};
    problem.checker = tool(package::Protocol::testlib, "end(7, 'points 0')");
    EXPECT_EQ(judge_test(engine, problem, program, problem.tests[0]).verdict,
              worth == 0 ? Verdict::ac : Verdict::wa);
  }
}

}  // namespace
}  // namespace judge::test
