// What a program may do with the folders that it can write to.

#include "tests/sandbox/fixture.hpp"

namespace judge::test {
namespace {

using sandbox::Stop;

bool has_shared_memory(const sandbox::Profile& profile) {
  return profile.level == sandbox::Level::namespaces;
}

TEST_P(Confined, ProcessesOfOneRunShareNamedMemoryAndSemaphores) {
  profile.may_fork = true;
  EXPECT_EQ(output_of(R"(
    sem_t* ready = sem_open("/ready", O_CREAT, 0600, 0);
    int file = shm_open("/number", O_CREAT | O_RDWR, 0600);
    if (ready == SEM_FAILED && file < 0) return puts("neither"), 0;
    ftruncate(file, 4);
    int* number = mmap(0, 4, PROT_WRITE, MAP_SHARED, file, 0);
    if (!fork()) { *number = 42; sem_post(ready); return 0; }
    sem_wait(ready); printf("%d\n", *number);)"),
            has_shared_memory(profile) ? "42\n" : "neither\n");
}

TEST_P(Confined, SharesNoMemoryWithAnotherRunOrTheHost) {
  const std::string name = "/dev/shm/" + scratch.path().filename().string();
  const auto& leave = compile(R"(
    close(creat(argv[1], 0666)); utime("/dev/shm", &(struct utimbuf){1, 1});
    write(1, "left", 4);)");
  const auto& search = compile(R"(
    TRY(open(argv[1], O_RDONLY));
    struct stat s; if (!stat("/dev/shm", &s) && s.st_mtime == 1) puts("its time");)");
  ASSERT_EQ(run(leave, {name}).output, "left");
  EXPECT_FALSE(fs::exists(name));
  sandbox::Sandbox other(profile);
  EXPECT_EQ(capture(other, request_for(search, {name}), {}).output, "");
  EXPECT_EQ(run(search, {name}).output, "");
}

TEST_P(Confined, SharedMemoryCountsWithTheScratchFolder) {
  if (!has_shared_memory(profile)) {
    EXPECT_EQ(output_of("printf(\"%d\", creat(\"/dev/shm/a\", 0600));"), "-1");
    return;
  }
  EXPECT_EQ(run("int f = creat(\"/dev/shm/a\", 0600); static char b[1 << 20];"
                "signal(SIGXFSZ, SIG_IGN); while (write(f, b, sizeof b) > 0);")
                .measurement.stop,
            Stop::disk);
  quota.disk = mib(1);
  quota.files = 20;
  for (const char* body :
       {"static char b[600 << 10];"
        "write(creat(\"/dev/shm/a\", 0600), b, sizeof b); write(creat(\"a\", 0600), b, sizeof b);",
        "static char b[600 << 10]; for (int i = 0; i < 2; ++i) {"
        "  write(creat(\"/dev/shm/a\", 0600), b, sizeof b); unlink(\"/dev/shm/a\"); } pause();",
        "for (int i = 0; i < 30; ++i) { char n[9]; sprintf(n, \"/%d\", i);"
        "  sem_open(n, O_CREAT, 0600, 0); }"}) {
    EXPECT_EQ(run(body).measurement.stop, Stop::disk) << body;
  }
  EXPECT_TRUE(run("return sem_open(\"/a\", O_CREAT, 0600, 0) == 0;").measurement.succeeded());
}

TEST_P(Confined, MayAskWhoHoldsALock) {
  EXPECT_EQ(output_of("struct flock lock = {F_WRLCK}; fcntl(creat(\"a\", 0600), F_GETLK, &lock);"
                      "printf(\"%d\", lock.l_type == F_UNLCK);"),
            "1");
}

TEST_P(Confined, MayLeaveUnreadableAndDeepFolders) {
  sandbox::Request request = request_for(compile(R"(
    mkdir("none", 0); mkdir("unsearchable", 0600); mkdir("unlisted", 0300);
    write(creat("unlisted/unreadable", 0), "x", 1);
    usleep(50000);
    struct stat s; stat("none", &s); printf("%o", s.st_mode & 0377);
    for (int i = 0; i < 900; ++i) if (mkdir("deeper", 0700) || chdir("deeper")) return 1;)"));
  request.collect = ".";
  for (int turn = 0; turn < 2; ++turn) {
    const sandbox::Captured ended = capture(box(), request, {});
    EXPECT_TRUE(ended.measurement.succeeded());
    EXPECT_EQ(ended.output, "0");
    EXPECT_THAT(ended.collected, testing::ElementsAre(File{"unlisted/unreadable", "x"}));
  }
}

TEST_P(Confined, AnUnreadableOrDeepFolderHidesNothingFromTheCap) {
  quota.disk = mib(1);
  for (const std::string start :
       {"mkdir(\"d\", 0300); chdir(\"d\");",
        "for (int i = 0; i < 200; ++i) mkdir(\"d\", 0700), chdir(\"d\");"}) {
    EXPECT_EQ(run(start + "static char b[600 << 10]; write(creat(\"a\", 0), b, sizeof b);"
                          "write(creat(\"b\", 0), b, sizeof b);")
                  .measurement.stop,
              Stop::disk)
        << start;
  }
}

}  // namespace
}  // namespace judge::test
