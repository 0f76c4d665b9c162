#include <fcntl.h>
#include <netinet/in.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <csignal>

#include "sandbox/trusted_process.hpp"
#include "tests/sandbox/fixture.hpp"

namespace judge::test {
namespace {

/// A process of the user that programs run as, which only the sandbox protects.
class Bystander {
 public:
  ~Bystander() { ::kill(process_.pid(), SIGKILL); }

  std::string pid() const { return std::to_string(process_.pid()); }
  std::string proc_file(const std::string& name) const {
    return read_file("/proc/" + pid() + "/" + name);
  }

 private:
  static std::vector<std::string> command() {
    if (::geteuid() != 0) return {"/usr/bin/sleep", "600"};
    return {"/usr/bin/setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "sleep", "600"};
  }

  sandbox::TrustedProcess process_{command(), {}};
};

TEST_P(Confined, CannotReadAnswersOrOtherWork) {
  const fs::path answer = write_unprotected("data/1.ans", "42\n");
  EXPECT_EQ(output_of(R"(
    TRY(open(argv[1], O_RDONLY));
    TRY(open(argv[2], O_RDONLY | O_DIRECTORY));
    TRY(open("/etc/passwd", O_RDONLY));
    TRY(open("/root", O_RDONLY));
    TRY(open("/home", O_RDONLY));
    symlink(argv[1], "soft"); TRY(open("soft", O_RDONLY));
    TRY(link(argv[1], "hard"));
    char path[4096]; sprintf(path, "/proc/%d/root%s", getppid(), argv[1]); TRY(open(path, O_RDONLY));
    TRY(inotify_init());)",
                      {answer, answer.parent_path()}),
            "");
}

TEST_P(Confined, CanReadButNotChangeAVisibleFolder) {
  const fs::path tool = write_unprotected("toolchain/tool", "kept");
  profile.folders = {tool.parent_path()};
  EXPECT_EQ(output_of(R"(
    char text[5] = ""; read(open(argv[1], O_RDONLY), text, 4); puts(text);
    TRY(open(argv[1], O_WRONLY));
    TRY(open(argv[1], O_RDONLY | O_TRUNC));
    TRY(unlink(argv[1]));)",
                      {tool}),
            "kept\n");
  EXPECT_EQ(read_file(tool), "kept");
}

TEST_P(Confined, CannotChangeAnythingOutsideItsScratchFolder) {
  const fs::path marks = write_unprotected("marks.csv", "ada,100\n");
  if (::geteuid() == 0) {
    ASSERT_EQ(::chown(marks.c_str(), 65534, 65534), 0);
  }
  const fs::file_time_type written = fs::last_write_time(marks);
  EXPECT_EQ(output_of(R"(
    TRY(open(argv[1], O_WRONLY));
    TRY(open(argv[1], O_ACCMODE | O_TRUNC));
    TRY(truncate(argv[1], 0));
    TRY(chmod(argv[1], 0));
    TRY(chown(argv[1], getuid(), getgid()));
    TRY(utime(argv[1], 0));
    TRY(setxattr(argv[1], "user.x", "x", 1, 0));
    TRY(rename(argv[1], "taken"));
    TRY(unlink(argv[1]));
    TRY(creat(argv[2], 0666));
    TRY(mkdir(argv[2], 0777));
    TRY(creat("../new", 0666));
    TRY(creat("../program/new", 0666));
    TRY(unlink("../program/main"));
    TRY(chmod("../program/main", 0));)",
                      {marks, scratch / "new"}),
            "");
  EXPECT_EQ(read_file(marks), "ada,100\n");
  EXPECT_EQ(fs::status(marks).permissions(), fs::perms::all);
  EXPECT_TRUE(fs::last_write_time(marks) == written);
}

TEST_P(Confined, CannotRewriteItsInput) {
  streams.input = "input";
  EXPECT_EQ(output_of(R"(
    TRY(write(0, "x", 1));
    TRY(ftruncate(0, 0));
    TRY(write(open("/proc/self/fd/0", O_WRONLY), "x", 1));
    TRY(mmap(0, 1, PROT_WRITE, MAP_SHARED, 0, 0));
    char text[9] = ""; read(0, text, 8); puts(text);)"),
            "input\n");
}

TEST_P(Confined, CanOpenItsStreamsByName) {
  streams.input = "abc";
  const sandbox::Captured ended = run(R"(
    char text[9] = ""; read(open("/dev/stdin", O_RDONLY), text, 8);
    fputs(text, fopen("/dev/stdout", "w")); fputs("e", fopen("/dev/stderr", "w"));
    return !fopen("/dev/null", "w");)");
  EXPECT_EQ(ended.output, "abc");
  EXPECT_EQ(ended.errors, "e");
  EXPECT_TRUE(ended.measurement.succeeded());
}

TEST_P(Confined, CannotConnect) {
  const Fd tcp(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(::bind(tcp.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(::getsockname(tcp.get(), reinterpret_cast<sockaddr*>(&address), &size), 0);
  ASSERT_EQ(::listen(tcp.get(), 1), 0);
  const Fd local(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sockaddr_un named{.sun_family = AF_UNIX};
  (scratch / "socket").native().copy(named.sun_path, sizeof named.sun_path - 1);
  ASSERT_EQ(::bind(local.get(), reinterpret_cast<sockaddr*>(&named), sizeof named), 0);
  fs::permissions(scratch / "socket", fs::perms::all);

  EXPECT_EQ(output_of(R"(
    struct sockaddr_in a = {AF_INET, atoi(argv[1]), {htonl(INADDR_LOOPBACK)}};
    TRY(connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&a, sizeof a));
    struct sockaddr_un u = {AF_UNIX}; strcpy(u.sun_path, argv[2]);
    int pair[2] = {-1, -1}; socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);
    TRY(sendto(pair[0], "x", 1, 0, (void*)&u, sizeof u));
    TRY(socket(AF_UNIX, SOCK_STREAM, 0));
    TRY(socket(AF_VSOCK, SOCK_STREAM, 0));)",
                      {std::to_string(address.sin_port), scratch / "socket"}),
            "");
}

TEST_P(Confined, CannotTouchAnotherProcess) {
  const Bystander bystander;
  EXPECT_EQ(output_of(R"(
    int other = atoi(argv[1]);
    TRY(kill(other, SIGCONT));
    TRY(syscall(SYS_tgkill, other, other, SIGCONT));
    TRY(syscall(SYS_tkill, other, SIGCONT));
    TRY(sigqueue(other, SIGCONT, (union sigval){0}));
    TRY(syscall(SYS_pidfd_open, other, 0));
    TRY(fcntl(1, F_SETOWN, other));
    TRY(ptrace(PTRACE_SEIZE, other, 0, 0));
    TRY(prlimit(other, RLIMIT_NOFILE, &(struct rlimit){1, 1}, 0));
    TRY(setpriority(PRIO_PROCESS, other, 19));
    cpu_set_t all; memset(&all, 255, sizeof all); TRY(sched_setaffinity(other, sizeof all, &all));
    char path[99];
    sprintf(path, "/proc/%d/cmdline", other); TRY(open(path, O_RDONLY));
    sprintf(path, "/proc/%d/environ", other); TRY(open(path, O_RDONLY));)",
                      {bystander.pid()}),
            "");
  EXPECT_THAT(bystander.proc_file("cmdline"), testing::HasSubstr("600"));
}

TEST_P(Confined, CannotSeeOrStopItsSupervisor) {
  EXPECT_EQ(output_of(R"(
    if (getpid() == 1) puts("is process 1");
    char path[99];
    sprintf(path, "/proc/%d/mem", getppid()); TRY(open(path, O_RDONLY));
    sprintf(path, "/proc/%d/cmdline", getppid()); TRY(open(path, O_RDONLY));
    TRY(prlimit(getppid(), RLIMIT_NOFILE, &(struct rlimit){1, 1}, 0));
    kill(getppid(), SIGSTOP); kill(getppid(), SIGKILL);)"),
            "");
  EXPECT_EQ(run("kill(0, SIGKILL);").measurement.signal, SIGKILL);
  EXPECT_EQ(output_of("puts(\"next\");"), "next\n");
}

TEST_P(Confined, HasNoPrivilegeAndNoWayToGetOne) {
  EXPECT_EQ(output_of(R"(
    if (!getuid() || !geteuid() || !getgid()) puts("root");
    char status[8192] = ""; read(open("/proc/self/status", O_RDONLY), status, sizeof status - 1);
    if (!strstr(status, "CapPrm:\t0000000000000000") || !strstr(status, "NoNewPrivs:\t1")) puts(status);
    TRY(unshare(CLONE_NEWUSER));
    TRY(syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0L, 0L, 0L, 0L, 0L));
    TRY(mount("tmpfs", ".", "tmpfs", 0, 0));
    TRY(prctl(PR_SET_PDEATHSIG, 0));
    TRY(syscall(SYS_keyctl, 0, -3L, 0L));
    static char parameters[120]; TRY(syscall(SYS_io_uring_setup, 1, parameters));
  #ifdef __x86_64__
    TRY(syscall(0x40000000 | SYS_getpid));
  #endif
  )"),
            "");
}

#ifdef __x86_64__
TEST_P(Confined, CannotUseThe32BitSystemCalls) {
  // A kernel without them answers with SIGSEGV, which prints nothing either.
  EXPECT_EQ(run("int pid = 20; __asm__ volatile(\"int $0x80\" : \"+a\"(pid)); TRY(pid);").output,
            "");
}
#endif

TEST_P(Confined, InheritsNoEnvironmentOrDescriptor) {
  ::setenv("TEACHERS_TOKEN", "secret", 1);
  const Fd left_open(::dup(STDOUT_FILENO));
  EXPECT_EQ(output_of(R"(
    for (char** e = environ; *e; ++e) printf("%.*s ", (int)strcspn(*e, "="), *e);
    for (int fd = 3; fd < 256; ++fd) TRY(fcntl(fd, F_GETFD));)"),
            "HOME TMPDIR ");
}

TEST_P(Confined, ItsLocksAreNotSeenOutside) {
  const fs::path shared = write_unprotected("toolchain/library", "x");
  profile.folders = {shared.parent_path()};
  const Fd held(::open(shared.c_str(), O_RDWR | O_CLOEXEC));
  ASSERT_EQ(::flock(held.get(), LOCK_EX), 0);
  // A real lock would wait for ours until the run is stopped.
  EXPECT_EQ(output_of("printf(\"%d\", flock(open(argv[1], O_RDONLY), LOCK_EX));", {shared}), "0");
}

}  // namespace
}  // namespace judge::test
