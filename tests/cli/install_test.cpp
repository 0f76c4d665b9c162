#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class Install : public testing::Test {
 protected:
  Install() { fs::permissions(scratch.path(), fs::perms::all); }

  std::string succeed(const std::vector<std::string>& argv) const {
    const CommandResult result = run_command(scratch.path(), argv);
    EXPECT_EQ(result.status, 0) << join(argv, " ") << "\n" << result;
    return result.output;
  }

  void install() const { succeed({"cmake", "--install", binary_folder(), "--prefix", "a prefix"}); }

  /// As a user who has only what lies below the prefix.
  void make_and_judge_a_problem(const fs::path& prefix) const {
    for (const std::string command :
         {"new pair", "verify pair", "grade pair/submissions/accepted --problem pair"}) {
      std::vector<std::string> argv = split_words(command + " --cache-dir cache");
      argv.insert(argv.begin(), scratch / prefix / "bin/judge");
      succeed(as_ordinary_user(argv));
    }
  }

  Scratch scratch;
};

TEST_F(Install, WorksUnderAnyPrefixEvenAfterAMove) {
  install();
  fs::rename(scratch / "a prefix", scratch / "moved");
  make_and_judge_a_problem("moved");
}

TEST_F(Install, TheDebianPackageWorksAndNamesWhatItNeeds) {
  succeed({"cpack", "--config", binary_folder() / "CPackConfig.cmake", "-B", "."});
  const std::string depends = succeed({"sh", "-c", "dpkg-deb --field judge_*.deb Depends"});
  for (const char* package : {"g++", "libseccomp2", "libyaml-cpp", "tzdata"}) {
    EXPECT_THAT(depends, HasSubstr(package));
  }
  succeed({"sh", "-c", "dpkg-deb --extract judge_*.deb root"});
  make_and_judge_a_problem("root/usr");
}

TEST_F(Install, TheManPageAndTheCompletionKnowTheCommands) {
  install();
  const CommandResult page = run_command(
      scratch.path(),
      {"groff", "-man", "-ww", "-Tascii", "-P-cbou", "a prefix/share/man/man1/judge.1"});
  EXPECT_EQ(page.errors, "");
  EXPECT_THAT(page.output, HasSubstr("judge stress PROBLEM SUBMISSION"));
  EXPECT_THAT(page.output, HasSubstr("--cache-dir DIR"));

  const auto complete = [&](const std::string& words) {
    return succeed(
        {"bash", "-c",
         ". 'a prefix/share/bash-completion/completions/judge'; COMP_WORDS=(judge " + words +
             "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _judge; echo \"${COMPREPLY[*]}\""});
  };
  EXPECT_EQ(complete("g"), "grade gen\n");
  EXPECT_EQ(complete("stress varlen --ex"), "--exhaustive\n");
  EXPECT_EQ(complete("run --ex"), "\n");
  EXPECT_EQ(complete("run --sandbox l"), "landlock\n");
  EXPECT_EQ(complete("run g"), "\n");
}

}  // namespace
}  // namespace judge::test
