// Ways in which other judges have timed or measured programs unfairly.

#include <fmt/core.h>

#include "engine/host/host.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

class FairLimits : public SumProblem {
 protected:
  FairLimits() { set_only_test("20 22\n", "42\n"); }

  void limit(const std::string& limits) const {
    set_limits(limits);
    set_only_test("20 22\n", "42\n");
  }
};

TEST_F(FairLimits, FillingTooMuchMemoryIsMleHoweverItIsAllocated) {
  limit("memory: 256, time_limit: 10");
  for (const char* allocation : {"static char a[800'000'000];", "std::vector<char> a(800'000'000);",
                                 "char* a = (char*)malloc(800'000'000);"}) {
    const Json result = judge_source("a.cpp", fmt::format(R"(#include <cstdlib>
      #include <vector>
      int main() {{ {} for (int i = 0; i < 800'000'000; i += 4096) *(volatile char*)&a[i] = 1; }})",
                                                          allocation));
    EXPECT_THAT(result, Is("MLE")) << allocation;
    EXPECT_GE(result["tests"][0]["memory_kib"], 256 << 10) << allocation;
  }
}

TEST_F(FairLimits, AskingForMoreThanTheHostHasIsMleToo) {
  EXPECT_THAT(
      judge_source(
          "a.cpp",
          "#include <vector>\nint main(int n, char**) { return std::vector<char>(1L << 46)[n]; }"),
      Is("MLE", "bad_alloc"));
  EXPECT_THAT(judge_source("a.py", "x = [0] * 10**13\n"), Is("MLE", "MemoryError"));
}

TEST_F(FairLimits, ALargeArrayThatIsBarelyUsedCostsNothing) {
  EXPECT_THAT(judge_source("a.c",
                           "#include <stdio.h>\nvolatile char a[1000000000];\n"
                           "int main(void) { a[5] = 42; printf(\"%d\", a[5]); }"),
              Is("AC"));
}

TEST_F(FairLimits, DeepRecursionWorksFromAShellWithASmallStack) {
  scratch.write("a.c", R"(#include <stdio.h>
    int dive(int n) { volatile char frame[100] = {1}; return n ? dive(n - 1) + frame[0] : 0; }
    int main(void) { printf("%d", dive(1000000) - 999958); })");
  const CommandResult run = run_command(
      scratch.path(),
      {"prlimit", "--stack=8388608:", judge_path(), "run", "sum", "a.c", "--no-cache", "--json"});
  EXPECT_THAT(run.json(), Is("AC"));

  // A hard limit cannot be lifted from inside a user namespace, and is not the student's fault.
  const CommandResult bound =
      run_command(scratch.path(), {"prlimit", "--stack=8388608", "unshare", "--map-current-user",
                                   judge_path(), "run", "sum", "a.c", "--no-cache", "--json"});
  EXPECT_THAT(bound.json(), Is("JE", "ulimit -s"));
}

TEST_F(FairLimits, AnIdleProgramIsTleAndIsToldSo) {
  limit("time_limit: 0.05");
  for (const char* body : {"sleep(3600);", "raise(SIGSTOP);",
                           "static pthread_mutex_t m; for (;;) pthread_mutex_lock(&m);"}) {
    EXPECT_THAT(judge_source("a.c", fmt::format("#include <pthread.h>\n#include <signal.h>\n"
                                                "#include <unistd.h>\nint main(void) {{ {} }}",
                                                body)),
                Is("TLE", "idle"))
        << body;
  }
}

TEST_F(FairLimits, MoreJobsThanCoresChangeNoVerdict) {
  limit("time_limit: 0.2");
  constexpr int students = 40;
  for (int student = 0; student < students; ++student) {
    scratch.write(fmt::format("class/s{}/sum.c", student), fmt::format(R"(#include <stdio.h>
      #include <time.h>
      int main(void) {{ while (clock() < 120000 + {}); puts("42"); }})",
                                                                       student));
  }
  const CommandResult run =
      run_judge(scratch, {"grade", "class", "--problem", "sum", "--json", "--jobs",
                          std::to_string(4 * engine::host::usable_cores())});
  ASSERT_EQ(run.status, 0) << run;
  const Json graded = run.json()["students"];
  ASSERT_EQ(graded.size(), static_cast<size_t>(students));
  for (const Json& student : graded) EXPECT_THAT(student["problems"]["sum"], Is("AC"));
}

TEST_F(FairLimits, ATimeFactorStretchesOnlyItsLanguage) {
  limit("time_limit: 0.1");
  scratch.write("a.py", "import time\nwhile time.process_time() < 0.3: pass\nprint(42)\n");
  EXPECT_THAT(judge_file("a.py"), Is("TLE"));
  scratch.write("judge.yaml", "languages:\n  python3: {time_factor: 10}\n");
  EXPECT_THAT(judge_file("a.py"), Is("AC"));
  EXPECT_THAT(judge_source("a.c", "int main(void) { for (;;); }"), Is("TLE", "100 ms"));
}

TEST_F(FairLimits, ALargeRightAnswerIsAcceptedAndAWrongOneIsToldBriefly) {
  set_limits("output: 128, time_limit: 5");
  std::string answer;
  while (answer.size() < 70'000'000) answer += "123456789\n";
  set_only_test("", answer);
  const auto printing = [](const char* last) {
    return fmt::format("import sys\nsys.stdout.write('123456789\\n' * 6999999 + '{}')\n", last);
  };
  EXPECT_THAT(judge_source("a.py", printing("123456789")), Is("AC"));
  const Json wrong = judge_source("a.py", printing("7"));
  EXPECT_THAT(wrong, Is("WA", "line 7000000"));
  EXPECT_LT(wrong.dump().size(), 3000U);
}

TEST_F(FairLimits, ARightAnswerDoesNotExcuseWhatFollows) {
  limit("time_limit: 0.1");
  for (const auto& [ending, verdict] :
       {std::pair{"for (;;);", "TLE"}, {"abort();", "RTE"}, {"return 1;", "RTE"}}) {
    const Json result = judge_source("a.c", fmt::format(R"(#include <stdio.h>
      #include <stdlib.h>
      int main(void) {{ puts("42"); fflush(stdout); {} }})",
                                                        ending));
    EXPECT_THAT(result, Is(verdict));
    EXPECT_EQ(result["score"], 0);
  }
}

TEST_F(FairLimits, AProgramThatKillsItselfIsRte) {
  EXPECT_THAT(judge_source("a.py", "import os\nos.kill(os.getpid(), 9)\n"), Is("RTE", "SIGKILL"));
}

}  // namespace
}  // namespace judge::test
