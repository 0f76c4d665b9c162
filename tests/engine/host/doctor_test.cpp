#include "engine/host/doctor.hpp"

#include <gmock/gmock.h>

#include "engine/host/doctor_causes.hpp"

namespace judge::test {
namespace {

using sandbox::Level;
using sandbox::SetupStep;
using testing::HasSubstr;

std::string cause_of(Level level, SetupStep step, int code, const engine::HostRestrictions& host) {
  const sandbox::SupervisorError failure("the sandbox cannot do it", {step, code});
  return engine::explain_refusal(level, failure, host).what();
}

// tests/cli/program/hosts_test.cpp has the hosts that a test can build for real.
TEST(Refusal, OfNamespacesIsPutDownToWhatCouldHaveCausedIt) {
  const SetupStep create = SetupStep::create_namespaces;
  const auto cause = [](SetupStep step, int code, const engine::HostRestrictions& host) {
    return cause_of(Level::namespaces, step, code, host);
  };
  const engine::HostRestrictions debian{.sysctls = {{"kernel.unprivileged_userns_clone", "0"}}};
  const engine::HostRestrictions ubuntu{
      .sysctls = {{"kernel.unprivileged_userns_clone", "1"},
                  {"kernel.apparmor_restrict_unprivileged_userns", "1"}}};
  engine::HostRestrictions docker_on_ubuntu = ubuntu;
  docker_on_ubuntu.has_seccomp_filter = docker_on_ubuntu.proc_is_masked = true;
  docker_on_ubuntu.apparmor_profile = "docker-default";

  EXPECT_THAT(cause(create, EPERM, debian), HasSubstr("unprivileged_userns_clone=1"));
  EXPECT_THAT(cause(SetupStep::other, EACCES, ubuntu),
              HasSubstr("apparmor_restrict_unprivileged_userns=0"));
  EXPECT_THAT(cause(create, EPERM, docker_on_ubuntu), HasSubstr("seccomp=unconfined"));
  EXPECT_THAT(cause(SetupStep::other, EACCES, docker_on_ubuntu), HasSubstr("docker-default"));
  EXPECT_THAT(cause(create, ENOSPC, ubuntu), HasSubstr("used up"));
  EXPECT_THAT(cause(create, EINVAL, {.has_user_namespaces = false}), HasSubstr("CONFIG_USER_NS"));
  EXPECT_THAT(cause(SetupStep::other, EMFILE, docker_on_ubuntu), HasSubstr("cannot do it"));
  EXPECT_THAT(cause(SetupStep::mount_proc, EPERM, docker_on_ubuntu), HasSubstr("unmask=ALL"));
}

TEST(Refusal, OfLandlockTellsAnOldKernelFromOneThatHasItOff) {
  const auto cause = [](int code, const char* kernel) {
    return cause_of(Level::landlock, SetupStep::use_landlock, code, {.kernel = kernel});
  };
  EXPECT_THAT(cause(ENOSYS, "5.4.0-150-generic"), HasSubstr("5.13 or later"));
  EXPECT_THAT(cause(ENOSYS, "4.18.0-553.el8"), HasSubstr("5.13 or later"));
  EXPECT_THAT(cause(ENOSYS, "5.13.0"), HasSubstr("CONFIG_SECURITY_LANDLOCK"));
  EXPECT_THAT(cause(EOPNOTSUPP, "6.1.0"), HasSubstr("lsm="));
}

TEST(Noise, IsTheSpreadWithoutTheExtremes) {
  const engine::Timings timings = engine::summarise_times(
      {Duration(900), Duration(95), Duration(100), Duration(1), Duration(115)});
  EXPECT_EQ(timings.median, Duration(100));
  EXPECT_DOUBLE_EQ(timings.spread, 0.2);
}

TEST(Noise, GetsTheRemedyThatFitsIt) {
  const engine::Timings calm{Duration(100), 0.02};
  const engine::Timings wild{Duration(100), 0.4};
  EXPECT_EQ(engine::assess_noise({calm, calm}, 4).status, engine::Finding::Status::ok);
  EXPECT_THAT(engine::assess_noise({calm, {Duration(160), 0.02}}, 4).remedy,
              HasSubstr("fewer --jobs"));
  EXPECT_THAT(engine::assess_noise({calm, wild}, 4).remedy, HasSubstr("fewer --jobs"));
  EXPECT_THAT(engine::assess_noise({wild, wild}, 4).remedy, HasSubstr("Stop other work"));
}

TEST(FreeMemory, IsComparedWithWhatTheJobsMayTake) {
  EXPECT_EQ(engine::assess_memory(gib(8), mib(256), 8).status, engine::Finding::Status::ok);
  EXPECT_THAT(engine::assess_memory(gib(1), mib(256), 8).message, HasSubstr("only 3 of 8"));
  EXPECT_THAT(engine::assess_memory(mib(200), mib(256), 1).message, HasSubstr("too little"));
}

}  // namespace
}  // namespace judge::test
