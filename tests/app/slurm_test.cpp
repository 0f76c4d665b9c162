#include <gmock/gmock.h>

#include "app/cluster/slurm_jobs.hpp"
#include "base/strings.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

bool is_stuck_for(const std::string& reason, const std::string& state = "PENDING") {
  return app::SlurmTask{.job = "1", .state = state, .reason = reason}.is_stuck();
}

TEST(Slurm, AJobIsNotWaitedForIfItsReasonNeverClears) {
  for (const std::string& reason : split_words(
           "QOSMaxWallDurationPerJobLimit AssocMaxWallDurationPerJobLimit InvalidAccount "
           "InvalidQOS "
           "JobHoldMaxRequeue JobHeldAdmin QOSMaxMemoryPerJob AssocMaxCpuPerNode QOSMinGRES "
           "QOSNotAllowed AccountNotAllowed MaxMemPerLimit ReservationDeleted")) {
    EXPECT_TRUE(is_stuck_for(reason)) << reason;
  }
  EXPECT_TRUE(is_stuck_for("None", "SPECIAL_EXIT"));
  EXPECT_FALSE(is_stuck_for("InvalidQOS", "CANCELLED"));
}

TEST(Slurm, AJobIsWaitedForIfOtherJobsAreInItsWay) {
  for (const std::string& reason : split_words(
           "None Priority Resources Dependency BeginTime JobArrayTaskLimit QOSMaxJobsPerUserLimit "
           "QOSMaxNodePerUserLimit AssocMaxJobsLimit AssocGrpCpuLimit MaxJobsPerAccount")) {
    EXPECT_FALSE(is_stuck_for(reason)) << reason;
  }
}

TEST(Slurm, AnOptionForAnotherClusterIsRefused) {
  for (const char* option :
       {"--clusters=other", "--cluster other", "-M other", "-Mother", "-p short --clusters=a,b"}) {
    EXPECT_THAT(error_of([&] { app::SlurmJobs("judge", {option}); }),
                testing::HasSubstr("another cluster"))
        << option;
  }
  EXPECT_THAT(error_of([] { app::SlurmJobs("judge", {"--cluster-constraint=fast"}); }),
              testing::Not(testing::HasSubstr("another cluster")));
}

}  // namespace
}  // namespace judge::test
