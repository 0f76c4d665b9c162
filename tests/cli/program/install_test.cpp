#include <gmock/gmock.h>
#include <unistd.h>

#include "base/strings.hpp"
#include "language/framework.hpp"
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

  /// As an ordinary user, for whom empty folders lie over the checkout and the build folder.
  void use_without_the_checkout(const fs::path& prefix) const {
    // With one compiler on the PATH, doctor does not spend seconds on eight more.
    scratch.write("use", R"sh(set -e
      test ! -e "$1/CMakeLists.txt"; test ! -e "$2/judge-supervisor"; test "$(id -u)" != 0
      mkdir tools; ln -s "$(command -v g++)" tools
      PATH=$3/bin:$PWD/tools
      export XDG_CACHE_HOME=$PWD/cache
      judge init course; cd course
      judge doctor
      judge new pair; judge verify pair
      judge grade problems/pair/submissions/accepted --problem pair
      judge export varlen --student; test -s varlen-practice/output_validator/judge_checker.hpp)sh");
    const bool is_root = ::geteuid() == 0;
    std::vector<std::string> argv =
        as_ordinary_user({"sh", "use", source_folder(), binary_folder(), scratch / prefix});
    // Anyone else must become root of a user namespace to mount, and then stop being so.
    if (!is_root) argv.insert(argv.begin(), {"unshare", "--map-user=1000", "--map-group=1000"});
    argv.insert(argv.begin(),
                {"unshare", is_root ? "-m" : "-Urm", "sh", "-ec",
                 R"(mount -t tmpfs none "$0"; mount -t tmpfs none "$1"; shift; exec "$@")",
                 binary_folder(), source_folder()});
    const std::string output = succeed(argv);
    for (const char* proof : {"Grading is possible", "pair: ok", "100 AC"}) {
      EXPECT_THAT(output, HasSubstr(proof));
    }
    EXPECT_THAT(scratch.read("course/graded/index.html"), HasSubstr("<style>"));
  }

  Scratch scratch;
};

TEST_F(Install, WorksUnderAnyPrefixEvenAfterAMove) {
  install();
  fs::rename(scratch / "a prefix", scratch / "moved");
  use_without_the_checkout("moved");
}

TEST_F(Install, TheDebianPackageWorksAndNamesWhatItNeeds) {
  succeed({"sh", "-c", R"(umask 077; cpack --config "$0" -B .)",
           binary_folder() / "CPackConfig.cmake"});
  EXPECT_THAT(succeed({"sh", "-c", "dpkg-deb --contents judge_*.deb"}),
              testing::Not(HasSubstr("------ ")));
  const std::string depends = succeed({"sh", "-c", "dpkg-deb --field judge_*.deb Depends"});
  for (const char* package : {"g++", "libseccomp2", "libyaml-cpp", "tzdata"}) {
    EXPECT_THAT(depends, HasSubstr(package));
  }
  const std::vector<std::string> optional = split_words(replace_all(
      succeed({"sh", "-c", "dpkg-deb --field judge_*.deb Depends Recommends Suggests"}), ",", " "));
  for (const language::Framework& framework : language::load_frameworks(Yaml::parse("", ""))) {
    EXPECT_THAT(optional, testing::Contains(framework.package));
    for (const language::TestLibrary& extra : framework.extras) {
      EXPECT_TRUE(extra.package.empty() || contains(optional, extra.package)) << extra.package;
    }
  }
  succeed({"sh", "-c", "dpkg-deb --extract judge_*.deb root"});
  use_without_the_checkout("root/usr");
}

TEST_F(Install, TheManualLinksOnlyToWhatIsInstalled) {
  install();
  const fs::path manual = scratch / "a prefix/share/doc/judge";
  const auto check_links = [&] {
    return run_command(manual, {"python3", source_folder() / "scripts/check_links.py"});
  };
  const CommandResult as_installed = check_links();
  EXPECT_EQ(as_installed.status, 0) << as_installed;
  for (const char* name : {"languages.yaml", "frameworks.yaml"}) {
    EXPECT_TRUE(file_exists(scratch / "a prefix/share/judge" / name)) << name;
  }
  // In a checkout such a file exists, and the link must still be refused.
  write_file(manual / "src/main.cpp", "");
  write_file(manual / "README.md", read_file(manual / "README.md") + "[main](src/main.cpp)\n");
  EXPECT_THAT(check_links().errors, HasSubstr("src/main.cpp leads out of the installed manual"));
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
