#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/cli/program/doctor_fixture.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Doctor : public testing::Test {
 protected:
  Json checkup(int status, std::vector<std::string> args = {}) const {
    args.insert(args.begin(), {"doctor", "--json"});
    const CommandResult run = run_judge(scratch, args);
    EXPECT_EQ(run.status, status) << run;
    return run.json();
  }

  Scratch scratch;
};

TEST_F(Doctor, NeedsNoCourseAndLeavesNothing) {
  const Json found = checkup(0);
  EXPECT_EQ(found["ok"], true);
  EXPECT_EQ(found["sandbox"], "namespaces");
  for (const char* id :
       {"namespaces", "landlock", "c", "cpp", "python3", "java", "cache", "katex", "googletest",
        "catch2", "doctest", "pytest", "unittest", "junit4", "junit5"}) {
    EXPECT_EQ(finding_of(found, id)["status"], "ok") << finding_of(found, id);
  }
  for (const Json& language : found["languages"]) {
    EXPECT_NE(language["status"], "failed") << language;
    if (language["status"] != "ok") continue;
    EXPECT_THAT(language["version"].dump(), testing::ContainsRegex("[0-9]\\.[0-9]")) << language;
    EXPECT_TRUE(fs::exists(language["path"].get<std::string>())) << language;
  }
  EXPECT_GT(found["timing"]["alone"]["median_ms"], 0);
  EXPECT_GT(found["timing"]["all_jobs"]["median_ms"], 0);
  EXPECT_TRUE(fs::is_empty(scratch.path()));
}

TEST_F(Doctor, TellsAMissingLanguageFromABrokenOne) {
  scratch.write("judge.yaml",
                course_with_only("c") +
                    "  echo: {extensions: [.e], run: 'cat {program}/{main}', self_test: x}\n"
                    "  untried: {extensions: [.u], run: 'cat'}\n");
  const Json found = checkup(0, {"--sandbox", "landlock"});
  EXPECT_EQ(found["sandbox"], "landlock");
  EXPECT_EQ(finding_of(found, "cpp")["status"], "missing");
  EXPECT_EQ(finding_of(found, "echo")["status"], "failed");
  EXPECT_EQ(finding_of(found, "untried")["status"], "warning");
  EXPECT_THAT(run_judge(scratch, {"doctor"}).output,
              AllOf(HasSubstr("sudo apt install g++"), HasSubstr("wrong sum"),
                    HasSubstr("Grading is possible: 1 of"), HasSubstr("at the namespaces level")));
}

TEST_F(Doctor, NamesThePackageOfEachOptionalTool) {
  scratch.write("judge.yaml", course_with_only("python3") + R"(frameworks:
  pytest: {probe: 'raise SystemExit(1)'}
  doctest: {language: nosuch}
)");
  const CommandResult run = run_command(
      scratch.path(),
      {"unshare", "-rm", "sh", "-c",
       "mount -t tmpfs none /usr/share/javascript/katex/fonts && exec \"$0\" doctor --json",
       judge_path()});
  ASSERT_EQ(run.status, 0) << run;
  for (const auto& [id, packages] : {std::pair{"pytest", "python3-pytest"},
                                     {"junit5", "default-jdk-headless junit5"},
                                     {"googlemock", "g++ libgmock-dev"},
                                     {"assertj", "default-jdk-headless libassertj-core-java"},
                                     {"katex", "libjs-katex fonts-katex"}}) {
    const Json finding = finding_of(run.json(), id);
    EXPECT_EQ(finding["status"], "missing") << finding;
    EXPECT_EQ(finding["remedy"], std::string("Install it with: sudo apt install ") + packages);
  }
  EXPECT_EQ(finding_of(run.json(), "unittest")["status"], "ok");
  EXPECT_EQ(finding_of(run.json(), "doctest")["status"], "failed");
}

TEST_F(Doctor, LooksForEachLibraryThatGoesWithAFramework) {
  scratch.write("judge.yaml", course_with_only("cpp"));
  const CommandResult run = run_command(
      scratch.path(),
      {"unshare", "-rm", "sh", "-c",
       "mount -t tmpfs none /usr/include/gmock && exec \"$0\" doctor --json", judge_path()});
  ASSERT_EQ(run.status, 0) << run;
  const Json found = run.json();
  EXPECT_THAT(
      transformed(found["frameworks"], [](const Json& each) { return each.value("id", ""); }),
      testing::ElementsAre("googletest", "catch2", "doctest", "pytest", "unittest", "junit5",
                           "junit4", "googlemock", "rapidcheck", "hamcrest", "assertj"));
  EXPECT_EQ(finding_of(found, "googletest")["status"], "ok");
  EXPECT_EQ(finding_of(found, "rapidcheck")["status"], "ok");
  EXPECT_EQ(finding_of(found, "googlemock")["status"], "missing");
  EXPECT_EQ(finding_of(found, "googlemock")["remedy"],
            "Install it with: sudo apt install libgmock-dev");
}

TEST_F(Doctor, CompilesAfreshEveryTime) {
  // The compiler breaks although nothing that is hashed changes.
  const fs::path header = scratch.write("toolchain/part.h", "");
  scratch.write("judge.yaml", course_with_only("c") + "  c: {folders: ['" +
                                  header.parent_path().string() + "'], compile: 'gcc -include " +
                                  header.string() + " -o {out}/main {sources}'}\n");
  EXPECT_EQ(finding_of(checkup(0), "c")["status"], "ok");
  scratch.write(header, "#error broken\n");
  const Json found = checkup(2);
  EXPECT_EQ(found["ok"], false);
  EXPECT_EQ(finding_of(found, "c")["status"], "failed");
}

TEST_F(Doctor, WarnsOfHardLimitsAndADamagedCache) {
  scratch.write("judge.yaml", course_with_only("c"));
  scratch.write("cache/store-1.sqlite", std::string(5000, 'x'));
  // In a user namespace not even root can lift them. AddressSanitizer maps terabytes.
  const CommandResult run =
      run_command(scratch.path(), {"unshare", "-Ur", "prlimit", "--stack=8388608",
                                   "--as=" + std::to_string(1ULL << 46), judge_path(), "doctor",
                                   "--json", "--cache-dir", "cache"});
  ASSERT_EQ(run.status, 0) << run;
  for (const auto& [id, text] : {std::pair{"stack", "8 MiB"},
                                 {"address-space", "ulimit -Hv"},
                                 {"cache", "judge cache clear"}}) {
    EXPECT_THAT(finding_of(run.json(), id).dump(), AllOf(HasSubstr("warning"), HasSubstr(text)));
  }
}

}  // namespace
}  // namespace judge::test
