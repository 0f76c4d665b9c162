#include <fmt/core.h>

#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

/// Answers guesses at the number in the input with <, > or =.
constexpr std::string_view guess_interactor = R"(#include <stdio.h>
int main(int argc, char** argv) {
  int secret, guess;
  fscanf(fopen(argv[1], "r"), "%d", &secret);
  for (int turn = 0; turn < 10; ++turn) {
    if (scanf("%d", &guess) != 1) return fputs("no guess came", stderr), 43;
    if (guess < 1 || guess > 1000) return fputs("an illegal guess", stderr), 43;
    puts(secret < guess ? "<" : secret > guess ? ">" : "=");
    fflush(stdout);
    if (guess == secret) return scanf("%d", &guess) == 1 ? 43 : 42;
  }
  return fputs("too many guesses", stderr), 43;
})";

constexpr std::string_view bisection = R"(
  for (int low = 1, high = 1000;;) {
    int middle = (low + high) / 2;
    char reply;
    printf("%d\n", middle); FLUSH;
    if (scanf(" %c", &reply) != 1 || reply == '=') break;
    if (reply == '<') high = middle - 1; else low = middle + 1;
  })";

class Interactive : public SumProblem {
 protected:
  Interactive() {
    write_sum_problem(scratch, "type: interactive\nlimits: {time_limit: 1, validation_time: 2}\n");
    set_only_test("625\n", "");
    set_interactor("main.c", guess_interactor);
  }

  void set_interactor(const std::string& name, std::string_view source) const {
    fs::remove_all(scratch / "sum/output_validator");
    scratch.write("sum/output_validator/" + name, source);
  }

  static std::string c_program(std::string_view body, std::string_view flush = "fflush(stdout)") {
    return fmt::format(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n#define FLUSH {}\n"
        "int main(void) {{ {} }}\n",
        flush, body);
  }

  Json judge_body(std::string_view body, const std::vector<std::string>& options = {}) const {
    return judge_source("guess.c", c_program(body), options);
  }
};

TEST_F(Interactive, ARightProgramIsAcceptedAtEachLevel) {
  for (const char* level : {"namespaces", "landlock"}) {
    EXPECT_THAT(judge_body(bisection, {"--sandbox", level}), Is("AC"));
  }
}

TEST_F(Interactive, TheVerdictIsTheSameIn200Of200Runs) {
  for (int i = 2; i <= 200; ++i) {
    scratch.write(fmt::format("sum/data/secret/{}.in", i), fmt::format("{}\n", i));
    scratch.write(fmt::format("sum/data/secret/{}.ans", i), "");
  }
  const std::vector<std::pair<std::string, std::string>> programs{
      {"for (;;) { puts(\"0\"); FLUSH; }", "WA"},   {"puts(\"0\"); FLUSH; abort();", "WA"},
      {"puts(\"0\"); FLUSH; for (;;) {}", "WA"},    {"abort();", "RTE"},
      {"puts(\"999\"); FLUSH; return 1;", "RTE"},   {"puts(\"999\"); return 0;", "WA"},
      {std::string(bisection) + "abort();", "RTE"}, {std::string(bisection), "AC"}};
  for (const auto& [body, verdict] : programs) {
    const Json result = judge_body(body, {"--jobs", "6"});
    const auto count = std::ranges::count_if(result["tests"], [wanted = verdict](const Json& test) {
      return test["verdict"] == wanted;
    });
    EXPECT_EQ(count, 200) << body;
  }
}

TEST_F(Interactive, AMissingFlushIsTleWithAdvice) {
  EXPECT_THAT(judge_source("guess.c", c_program(bisection, "")), Is("TLE", "must flush"));
}

TEST_F(Interactive, SpinningAfterTheRightAnswerIsTle) {
  EXPECT_THAT(judge_body(std::string(bisection) + "for (;;) {}"), Is("TLE", "processor time"));
}

TEST_F(Interactive, TheProgramCannotReadTheInput) {
  EXPECT_THAT(judge_body("return fopen(\"test.in\", \"r\") || fopen(\"../box/test.in\", \"r\");"),
              Is("WA", "no guess came"));
}

TEST_F(Interactive, ABrokenInteractorIsOurErrorWhateverTheProgramDoes) {
  for (const char* body : {"abort();", "return 0;", "for (;;) {}", "sleep(1000);"}) {
    set_interactor("main.c", c_program(body));
    EXPECT_THAT(judge_body("abort();"), Is("JE", "the interactor")) << body;
  }
}

TEST_F(Interactive, TheInteractorsWorkIsNotOnTheProgramsClock) {
  write_sum_problem(scratch,
                    "type: interactive\nlimits: {time_limit: 0.1, time_resolution: 0.1}\n");
  set_only_test("1\n", "");
  set_interactor("main.py",
                 "import time\nwhile time.process_time() < 1.6: pass\n"
                 "print(1, flush=True)\ninput()\nexit(42)\n");
  EXPECT_THAT(judge_body("getchar(); puts(\"1\");"), Is("AC"));
}

TEST_F(Interactive, BothMaySayMuchBeforeTheyListen) {
  set_interactor("main.py",
                 "print('a' * 3000000, flush=True)\n"
                 "exit(42 if len(input()) == 12000000 else 43)\n");
  EXPECT_THAT(judge_source("talk.py",
                           "import sys\nsys.stdout.write('b' * 12000000)\n"
                           "print(flush=True)\nassert len(input()) == 3000000\n"),
              Is("AC"));
  set_interactor("main.py",
                 "import sys\nprint('a' * 12000000, flush=True)\nsys.stdin.read()\nexit(43)");
  EXPECT_THAT(judge_body("return 1;"), Is("RTE"));
}

TEST_F(Interactive, AProgramReadsTheEndOfWhatTheInteractorHasClosed) {
  set_interactor("main.c", c_program(R"(
    int sum;
    puts("2 3"); fclose(stdout);
    return scanf("%d", &sum) == 1 && sum == 5 ? 42 : 43;)"));
  const std::string adding = "int sum = 0, x; while (scanf(\"%d\", &x) == 1) sum += x;";
  for (const char* level : {"namespaces", "landlock"}) {
    EXPECT_THAT(judge_body(adding + "printf(\"%d\", sum);", {"--sandbox", level}), Is("AC"));
  }
  EXPECT_THAT(judge_body(adding + "puts(\"6\");"), Is("WA"));
  EXPECT_THAT(judge_body(adding + "abort();"), Is("RTE"));
}

TEST_F(Interactive, AnInteractorReadsTheEndOfWhatTheProgramHasClosed) {
  set_interactor("main.c", c_program(R"(
    int sum = 0, x;
    while (scanf("%d", &x) == 1) sum += x;
    if (sum != 5) return 43;
    puts("thanks");
    return 42;)"));
  EXPECT_THAT(judge_body("puts(\"2 3\"); fclose(stdout); return getchar() != 't';"), Is("AC"));
  EXPECT_THAT(judge_body("puts(\"2 4\"); fclose(stdout); return getchar() != 't';"), Is("WA"));
}

TEST_F(Interactive, AFailureShowsItsTranscriptAndAllCanBeSaved) {
  scratch.write("slow.c", c_program("for (;;) { puts(\"1\"); FLUSH; getchar(); getchar(); }"));
  const CommandResult run = run_judge(scratch, {"run", "sum", "slow.c"});
  EXPECT_THAT(run.output, HasSubstr("too many guesses"));
  EXPECT_THAT(run.output, HasSubstr("│ >1\n  │ <>\n"));

  judge_body(bisection);
  EXPECT_THAT(judge_body(bisection, {"--transcripts", "said"}), Is("AC"));
  EXPECT_EQ(scratch.read("said/secret/1.interaction"), ">500\n<>\n>750\n<<\n>625\n<=\n");
}

TEST_F(Interactive, StressShrinksTheInteractorsInput) {
  scratch.write("sum/submissions/accepted/guess.c", c_program(bisection));
  scratch.write("sum/generators/input.yaml", "input:\n  - secret: {int: 1..1000}\n");
  scratch.write("count.py", "n = 1\nprint(n)\nwhile input() != '=':\n  n += 1\n  print(n)\n");
  const Json found = run_judge(scratch, {"stress", "sum", "count.py", "--json"}).json();
  EXPECT_EQ(found["verdict"], "WA") << found;
  EXPECT_EQ(found["counterexample"]["input"], "11\n");
}

class MultiPass : public SumProblem {
 protected:
  /// The first pass encodes a number, and the second must get it back.
  void set_checker(const std::string& type, const std::string& first_line = "") const {
    write_sum_problem(scratch, "type: " + type + "\n");
    set_only_test("encode 17\n", "17\n");
    scratch.write(
        "sum/output_validator/main.py",
        "import os, sys\ntask = open(sys.argv[1]).read()\nfolder = sys.argv[3]\n" + first_line + R"(
said = input()
if task.startswith('encode'):
    open(folder + 'seen', 'w')
    print('decode', said, file=open(folder + 'nextpass.in', 'w'))
    exit(42)
exit(42 if os.path.exists(folder + 'seen') and int(said) == int(open(sys.argv[2]).read()) else 43)
)");
  }

  static constexpr std::string_view coder =
      "task, x = input().split()\nprint(bin(int(x)) if task == 'encode' else int(x, 2))\n";
};

TEST_F(MultiPass, EachPassGetsTheInputThatTheCheckerMade) {
  set_checker("multi-pass");
  EXPECT_THAT(judge_source("coder.py", coder, {"--transcripts", "said"}), Is("AC"));
  EXPECT_EQ(scratch.read("said/secret/1.interaction"),
            "<encode 17\n>0b10001\n---\n<decode 0b10001\n>17\n");
  EXPECT_THAT(judge_source("zero.py", "print(0)"), Is("WA", "in pass 2"));
}

TEST_F(MultiPass, NothingSurvivesFromOnePassToTheNext) {
  set_checker("multi-pass");
  EXPECT_THAT(judge_source("cheat.py",
                           "task, x = input().split()\n"
                           "if task == 'encode': print(0); open('kept', 'w').write(x)\n"
                           "else: print(open('kept').read())\n"),
              Is("RTE", "in pass 2"));
}

TEST_F(MultiPass, CombinesWithInteraction) {
  set_checker("[interactive, multi-pass]", "print(task, end='', flush=True)");
  EXPECT_THAT(judge_source("coder.py", coder), Is("AC"));
  EXPECT_THAT(judge_source("zero.py", "print(0)"), Is("WA", "in pass 2"));
}

TEST_F(MultiPass, AnExtraPassOrOneAfterARejectionIsOurError) {
  set_checker("multi-pass", "open(folder + 'nextpass.in', 'w'); exit(42)");
  EXPECT_THAT(judge_source("zero.py", "print(0)"), Is("JE", "asked for pass 3"));
  set_checker("multi-pass", "open(folder + 'nextpass.in', 'w'); exit(43)");
  EXPECT_THAT(judge_source("zero.py", "print(0)"), Is("JE", "asked for another pass"));
}

}  // namespace
}  // namespace judge::test
