// Hosts that refuse a sandbox, built inside namespaces of the test's own.

#include "tests/cli/program/doctor_fixture.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Runs a command under a filter like that of an old container engine, which refuses new user
/// namespaces and does not know Landlock.
constexpr std::string_view old_container = R"(
#include <errno.h>
#include <linux/filter.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int argc, char** argv) {
  struct sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_NEWUSER, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  struct sock_fprog filter = {sizeof code / sizeof *code, code};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
    return 99;
  execvp(argv[1], argv + 1);
  return 99;
})";

class Hosts : public SumProblem {
 protected:
  Hosts() {
    scratch.write("judge.yaml", course_with_only("c"));
    scratch.write("class/ada/sum.c", sum_in_c);
  }

  /// Runs judge in new user and mount namespaces, after `host`, which ends in an exec.
  CommandResult judge(const std::string& words, int status) const {
    CommandResult run =
        run_command(scratch.path(), {"unshare", "-Urm", "sh", "-ec",
                                     host + " \"$0\" --cache-dir cache " + words, judge_path()});
    EXPECT_EQ(run.status, status) << words << "\n" << run;
    return run;
  }

  void expect_landlock_because(const std::string& cause, const std::string& remedy) const {
    const Json result = judge("run sum class/ada/sum.c --json", 0).json();
    EXPECT_THAT(result, Is("AC"));
    EXPECT_EQ(result["sandbox"], "landlock");
    const Json found = judge("doctor --json", 0).json();
    EXPECT_EQ(found["sandbox"], "landlock");
    EXPECT_THAT(finding_of(found, "namespaces")["message"].dump(), HasSubstr(cause));
    EXPECT_THAT(finding_of(found, "namespaces")["remedy"].dump(), HasSubstr(remedy));
  }

  std::string host;
};

TEST_F(Hosts, WithoutUserNamespacesLandlockIsChosenAndDoctorSaysWhy) {
  // This limit belongs to the namespace that the test has just made.
  host = "echo 0 > /proc/sys/user/max_user_namespaces; exec";
  expect_landlock_because("user.max_user_namespaces is 0", "sysctl -w user.max_user_namespaces=");
  EXPECT_THAT(judge("run sum class/ada/sum.c --sandbox namespaces", 2).errors,
              HasSubstr("judge doctor"));
  EXPECT_THAT(judge("doctor --sandbox namespaces", 2).output, HasSubstr("Leave --sandbox out"));
}

TEST_F(Hosts, WithAMaskedProcLandlockIsChosenAndDoctorSaysWhy) {
  host = "mount --bind /dev/null /proc/uptime; exec";
  expect_landlock_because("/proc are masked", "systempaths=unconfined");
}

TEST_F(Hosts, WithNoSandboxJudgeRefusesUnlessToldOtherwise) {
  scratch.write("container.c", old_container);
  ASSERT_EQ(run_command(scratch.path(), {"gcc", "container.c", "-o", "container"}).status, 0);
  host = "exec ./container";
  const std::string run = "run sum class/ada/sum.c";
  const std::string grade = "grade class --problem sum";
  for (const std::string& words : {run, grade}) {
    EXPECT_THAT(judge(words, 2).errors,
                AllOf(HasSubstr("no sandbox works here"), HasSubstr("--sandbox none")));
  }
  EXPECT_FALSE(fs::exists(scratch / "graded"));

  const Json found = judge("doctor --json", 2).json();
  EXPECT_TRUE(found["sandbox"].is_null());
  EXPECT_THAT(finding_of(found, "namespaces").dump(), HasSubstr("seccomp=unconfined"));
  EXPECT_THAT(finding_of(found, "landlock").dump(), HasSubstr("landlock_* system calls"));
  EXPECT_EQ(finding_of(found, "c")["message"], "installed, but not tested");

  for (const std::string& words : {run, grade, std::string("doctor")}) {
    EXPECT_THAT(judge(words + " --sandbox none", 0).output, HasSubstr("NO SANDBOX"));
    EXPECT_EQ(judge(words + " --sandbox none --json", 0).json()["sandbox"], "none");
  }
  const Json result = Json::parse(scratch.read("graded/results.json"))["students"][0]["problems"];
  EXPECT_THAT(result["sum"], Is("AC"));
  EXPECT_EQ(result["sum"]["sandbox"], "none");
}

}  // namespace
}  // namespace judge::test
