#include "tests/sandbox/fixture.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;
using sandbox::Stop;

constexpr const char* burn_function = R"(
  void* burn(void* ms) {
    struct timespec t;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < (long)ms);
    return 0;
  })";

TEST_P(Confined, ReportsExitStatusAndSignal) {
  EXPECT_EQ(run("return 7;").measurement.exit_code, 7);
  EXPECT_EQ(run("abort();").measurement.signal, SIGABRT);
}

TEST_P(Confined, ReportsAProgramThatCannotStart) {
  const sandbox::Captured ended = capture(box(), {.argv = {"/usr/bin/no-such-program"}}, {});
  EXPECT_EQ(ended.measurement.start_error, ENOENT);
}

TEST_P(Confined, StopsAnEndlessLoop) {
  quota.cpu = 100ms;
  const sandbox::Measurement measured = run("for (;;);").measurement;
  EXPECT_EQ(measured.stop, Stop::cpu);
  EXPECT_GT(measured.cpu, quota.cpu);
}

TEST_P(Confined, SumsTimeOverThreads) {
  const auto& program = compile(R"(
    pthread_t t[4];
    for (int i = 0; i < 4; ++i) pthread_create(t + i, 0, burn, (void*)30);
    for (int i = 0; i < 4; ++i) pthread_join(t[i], 0);)",
                                burn_function);
  EXPECT_GE(run(program).measurement.cpu, 120ms);
}

TEST_P(Confined, SumsTimeOverChildrenThatNobodyWaitsFor) {
  profile.may_fork = true;
  quota.cpu = 100ms;
  const auto& program =
      compile("for (int i = 0; i < 4; ++i) if (!fork()) { burn((void*)40); return 0; } pause();",
              burn_function);
  EXPECT_EQ(run(program).measurement.stop, Stop::cpu);
}

TEST_P(Confined, StopsAnIdleProgram) {
  quota.wall = 100ms;
  for (const char* body : {"sleep(3600);", "raise(SIGSTOP);",
                           "static pthread_mutex_t m; for (;;) pthread_mutex_lock(&m);"}) {
    EXPECT_EQ(run(body).measurement.stop, Stop::wall) << body;
  }
}

TEST_P(Confined, LimitsResidentMemoryAndNotAddressSpace) {
  quota.memory = mib(32);
  EXPECT_EQ(output_of("char* p = malloc(1 << 30); p[0] = 1; puts(p ? \"ok\" : \"no\");"), "ok\n");
  const sandbox::Measurement measured =
      run("for (;;) memset(malloc(1 << 20), 1, 1 << 20);").measurement;
  EXPECT_EQ(measured.stop, Stop::memory);
  EXPECT_GT(measured.peak_memory, quota.memory);
}

TEST_P(Confined, SeesAPeakBetweenTwoLooks) {
  const auto& program = compile("char* p = malloc(6 << 20); memset(p, 1, 6 << 20); free(p);");
  EXPECT_GT(run(program).measurement.peak_memory, mib(5));
}

TEST_P(Confined, ASmallProgramShowsLittleMemory) {
  EXPECT_LT(run("return 0;").measurement.peak_memory, mib(3));
}

TEST_P(Confined, WatchesMemoryAfterTheFirstThreadHasGone) {
  quota.memory = mib(32);
  const auto& program =
      compile("pthread_t t; pthread_create(&t, 0, hog, 0); pthread_exit(0);",
              "void* hog(void* _) { memset(malloc(64 << 20), 1, 64 << 20); pause(); }");
  EXPECT_EQ(run(program).measurement.stop, Stop::memory);
}

TEST_P(Confined, SumsMemoryOverProcesses) {
  profile.may_fork = true;
  quota.memory = mib(48);
  EXPECT_EQ(run("fork(); fork(); memset(malloc(20 << 20), 1, 20 << 20); pause();").measurement.stop,
            Stop::memory);
}

TEST_P(Confined, OffersNoMemoryOutsideTheResidentCount) {
  EXPECT_EQ(output_of(R"(
    TRY(memfd_create("x", 0));
    TRY(shmget(IPC_PRIVATE, 4096, 0600));
    TRY(msgget(IPC_PRIVATE, 0600));
    TRY(mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    TRY(mmap(0, 4096, PROT_WRITE, MAP_SHARED, open("/dev/zero", O_RDWR), 0));)"),
            "");
}

TEST_P(Confined, TheStackMayUseTheWholeMemoryLimit) {
  const auto& program = compile(
      "printf(\"%d\", dive(1000000));",
      "int dive(int n) { volatile char frame[80] = {1}; return n ? dive(n - 1) + frame[0] : 0; }");
  EXPECT_EQ(run(program).output, "1000000");
}

TEST_P(Confined, StopsEndlessOutputOnEitherStream) {
  streams.output_limit = kib(100);
  for (const char* body : {"for (;;) puts(\"y\");", "for (;;) write(2, argv[0], 10);"}) {
    const sandbox::Captured ended = run(body);
    EXPECT_TRUE(ended.output_exceeded) << body;
    EXPECT_EQ(ended.measurement.stop, Stop::asked) << body;
  }
  EXPECT_EQ(output_of("printf(\"%102400s\", \"\");").size(), 102400U);
}

TEST_P(Confined, CapsTheScratchFolder) {
  quota.disk = mib(1);
  quota.files = 20;
  for (const char* body :
       {"int f = creat(\"a\", 0600); static char b[4096]; while (write(f, b, 4096) > 0);",
        "for (int i = 0; i < 10; ++i) { char n[] = {'a' + i, 0}; static char b[1 << 19];"
        "  write(creat(n, 0600), b, sizeof b); unlink(n); } pause();",
        "for (int i = 0; i < 99; ++i) { char n[9]; sprintf(n, \"%d\", i); close(creat(n, 0600)); }",
        "for (int i = 0; i < 500 && mkdir(\"d\", 0700) == 0; ++i) chdir(\"d\");"}) {
    EXPECT_EQ(run(body).measurement.stop, Stop::disk) << body;
  }
  EXPECT_EQ(
      output_of("static char b[1 << 20]; printf(\"%zd\", write(creat(\"a\", 0600), b, sizeof b));"),
      "1048576");
}

TEST_P(Confined, AForkFailsWithoutKilling) {
  EXPECT_EQ(output_of(R"(
    if (fork() < 0 && errno == EAGAIN) puts("fork");
    if (vfork() < 0 && errno == EAGAIN) puts("vfork");
    if (system("echo escaped") != 0) puts("system");)"),
            "fork\nvfork\nsystem\n");
}

TEST_P(Confined, CapsThreads) {
  quota.tasks = 16;
  const auto& program = compile(R"(
    pthread_t t;
    for (int n = 1; n < 100; ++n) if (pthread_create(&t, 0, rest, 0)) return n;
    pause();)",
                                "void* rest(void* _) { pause(); }");
  const sandbox::Measurement measured = run(program).measurement;
  EXPECT_TRUE(measured.stop == Stop::tasks || measured.exit_code == 16) << measured.exit_code;
}

TEST_P(Confined, CapsProcessesWhereForksAreAllowed) {
  profile.may_fork = true;
  quota.tasks = 16;
  const sandbox::Measurement measured = run("for (int n = 1; n < 100; ++n) { int p = fork(); if (p "
                                            "< 0) return n; if (!p) break; } pause();")
                                            .measurement;
  EXPECT_TRUE(measured.stop == Stop::tasks || measured.exit_code == 16) << measured.exit_code;
}

TEST_P(Confined, CapsDescriptors) {
  EXPECT_EQ(output_of("int n = 3; while (dup(0) >= 0) ++n; printf(\"%d\", n);"), "256");
}

}  // namespace
}  // namespace judge::test
