#include <csignal>

#include "tests/sandbox/fixture.hpp"
#include "tests/support/processes.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* leave_a_child = R"(
  if (fork() == 0) { setsid(); if (fork() == 0) pause(); return 0; }
  wait(0);)";

TEST_P(Confined, LeavesNoFileForTheNextRun) {
  const auto& litter = compile(R"(
    close(creat("note", 0600)); mkdir("locked", 0700);
    if (creat("locked/note", 0600) >= 0) write(1, "made", 4);
    chmod("locked", 0); mkdir("sealed", 0); utime(".", &(struct utimbuf){1, 1}); chmod(".", 0500);)");
  const auto& search = compile(R"(
    DIR* here = opendir("."); int entries = 0; while (readdir(here)) ++entries;
    struct stat s; stat(".", &s); printf("%d %o %d", entries, s.st_mode & 0777, s.st_mtime == 1);)");
  ASSERT_EQ(run(litter).output, "made");
  EXPECT_EQ(run(search).output, "2 755 0");
}

TEST_P(Confined, DoesNotShowThePreviousProgram) {
  ASSERT_TRUE(run("return 0;").measurement.succeeded());
  EXPECT_EQ(capture(box(), {.argv = {"/usr/bin/ls", "../program"}}, {}).output, "");
}

TEST_P(Confined, EndsAChildThatOutlivesItsParent) {
  profile.may_fork = true;
  const std::string marker = scratch.path();
  EXPECT_TRUE(run(leave_a_child, {marker}).measurement.succeeded());
  EXPECT_THAT(processes_with(marker), IsEmpty());

  quota.cpu = std::chrono::milliseconds(50);
  EXPECT_EQ(run(leave_a_child + std::string("for (;;);"), {marker}).measurement.stop,
            sandbox::Stop::cpu);
  EXPECT_THAT(processes_with(marker), IsEmpty());
}

TEST_P(Confined, CollectsOnlyRegularFiles) {
  const fs::path answer = write_unprotected("1.ans", "42");
  sandbox::Request request = request_for(compile(R"(
    mkdir("out", 0700); mkdir("out/sub", 0700); write(creat("out/sub/kept", 0600), "x", 1);
    symlink(argv[1], "out/file"); symlink("/usr/include", "out/folder");)"),
                                         {answer});
  request.collect = "out";
  EXPECT_THAT(capture(box(), request, {}).collected, ElementsAre(File{"sub/kept", "x"}));

  request = request_for(compile("symlink(\"/usr/include\", \"out\");"));
  request.collect = "out";
  EXPECT_THAT(capture(box(), request, {}).collected, IsEmpty());
}

/// The keeper and the supervisor of the one sandbox that this process has.
std::pair<pid_t, pid_t> sandbox_processes() {
  const pid_t keeper = children_of(::getpid()).at(0);
  return {keeper, children_of(keeper).at(0)};
}

TEST_P(Confined, AKilledSupervisorIsAnErrorAndLeavesNothing) {
  profile.may_fork = true;
  const std::string marker = scratch.path();
  const std::string home = output_of("printf(\"%s\", getenv(\"HOME\"));");
  const Fd sink = sandbox::memory_file();
  box().start(request_for(compile(leave_a_child + std::string("pause();")), {marker}),
              {sink.get(), sink.get(), sink.get()});
  ASSERT_TRUE(eventually([&] { return processes_with(marker).size() >= 2; }));

  const auto [keeper, supervisor] = sandbox_processes();
  ::kill(supervisor, SIGKILL);
  EXPECT_THAT(error_of([&] { box().wait(); }), testing::HasSubstr("ended unexpectedly"));
  ASSERT_TRUE(eventually([keeper = keeper] { return !is_alive(keeper); }));
  EXPECT_THAT(processes_with(marker), IsEmpty());
  EXPECT_FALSE(fs::exists(home));
}

TEST_P(Confined, HangingUpEndsTheRunEvenWithoutTheKeeper) {
  const std::string marker = scratch.path();
  const std::string home = output_of("printf(\"%s\", getenv(\"HOME\"));");
  const Fd sink = sandbox::memory_file();
  quota.wall = std::chrono::hours(1);
  box().start(request_for(compile("creat(\"file\", 0600); pause();"), {marker}),
              {sink.get(), sink.get(), sink.get()});
  ASSERT_TRUE(eventually([&] { return !processes_with(marker).empty(); }));

  const auto [keeper, supervisor] = sandbox_processes();
  ::kill(keeper, SIGKILL);
  box().hang_up();
  ASSERT_TRUE(eventually([supervisor = supervisor] { return !is_alive(supervisor); }));
  EXPECT_THAT(processes_with(marker), IsEmpty());
  EXPECT_FALSE(fs::exists(home));
}

}  // namespace
}  // namespace judge::test
