#include "tests/cli/unit/exercise.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class CppExercise : public Exercise {
 protected:
  CppExercise() {
    write_reference("twice.h", header);
    write_reference("twice.cpp", source);
    write_tests("sample/open_test.cpp", start + "TEST(Open, One) { EXPECT_EQ(twice(1), 2); }\n");
    write_tests("secret/hidden_test.cpp",
                start + "TEST(Hidden, Halves) { EXPECT_EQ(half(4), 2) << \"SECRET_MARKER\"; }\n");
  }

  void hand_in(const std::string& student, const std::vector<File>& files) const {
    for (const File& file : files) {
      scratch.write(fs::path("class") / student / "twice" / file.name, file.content);
    }
  }

  const std::string start = "#include <gtest/gtest.h>\n#include \"twice.h\"\n";
  const std::string header = "int twice(int n);\nint half(int n);\n";
  const std::string bodies =
      "int twice(int n) { return 2 * n; }\nint half(int n) { return n / 2; }\n";
  const std::string source = "#include \"twice.h\"\n" + bodies;
};

TEST_F(CppExercise, NamesAMissingLibraryAndWorksOnceItIsInstalled) {
  write_tests("sample/open_test.cpp", "#include <gmock/gmock.h>\n" + start +
                                          "TEST(Open, One) { EXPECT_THAT(twice(1), 2); }\n");
  fs::remove_all(scratch / "twice/unit_tests/secret");
  scratch.write("work/twice.h", bodies);
  const std::string command = "exec \"$0\" run twice work --cache-dir cache";
  const auto run_after = [&](const std::string& first) {
    return run_command(scratch.path(),
                       {"unshare", "-rm", "sh", "-c", first + command, judge_path()});
  };
  const CommandResult without = run_after("mount -t tmpfs none /usr/include/gmock && ");
  EXPECT_EQ(without.status, 2);
  EXPECT_EQ(
      without.errors,
      "judge: GoogleMock is not installed\n  Install it with: sudo apt install libgmock-dev\n");
  const CommandResult with = run_after("");
  EXPECT_EQ(with.status, 0) << with;
}

TEST_F(CppExercise, TakesRightWorkHoweverItIsLaidOut) {
  const std::string own_main = "int main() { return twice(0) + 1; }\n";
  hand_in("header", {{"twice.h", bodies}});
  hand_in("inside", {{"twice.h", header}, {"twice.cpp", source + own_main}});
  hand_in("beside", {{"twice.h", header},
                     {"twice.cpp", source},
                     {"main.cpp", "#include \"twice.h\"\n" + own_main},
                     {"my_test.cpp", start + "TEST(Mine, Fails) { FAIL(); }\n"}});
  hand_in("folders", {{"include/twice.h", header}, {"src/twice.cpp", source}});
  hand_in("renamed", {{"Twice.hpp", header}, {"Twice.cpp", "#include \"Twice.hpp\"\n" + bodies}});
  const Json results = grade_class();
  ASSERT_EQ(results.size(), 5);
  for (const Json& result : results) {
    EXPECT_EQ(result["verdict"], "AC") << result;
    EXPECT_EQ(result["tests"].size(), 2);
  }
  EXPECT_THAT(page_of("beside"), HasSubstr("Your own tests were not run: my_test.cpp."));
  EXPECT_THAT(page_of("renamed"), HasSubstr("Twice.hpp was taken for twice.h"));
}

TEST_F(CppExercise, NamesWhatDoesNotFitTheSecretTestsWithoutQuotingThem) {
  const std::string first = "int twice(int n) { return 2 * n; }\n";
  hand_in("arguments", {{"twice.h", first + "int half(int n, int by) { return n / by; }\n"}});
  hand_in("missing", {{"twice.h", first}});
  hand_in("undefined", {{"twice.h", header}, {"twice.cpp", first}});
  hand_in("includer", {{"twice.h", "#pragma once\n#include \"hidden_test.cpp\"\n" + bodies}});
  hand_in("probing", {{"twice.h", "#pragma once\n" + first +
                                      "#if __has_include(\"hidden_test.cpp\")\n"
                                      "#include \"hidden_test.cpp\"\n#endif\n"}});
  const Json results = grade_class();
  ASSERT_EQ(results.size(), 5);
  for (const auto& result : results.items()) {
    EXPECT_EQ(result.value()["verdict"], "CE") << result.key();
    EXPECT_THAT(page_of(result.key()),
                AllOf(Not(HasSubstr("SECRET_MARKER")), Not(HasSubstr("Halves"))));
  }
  for (const char* student : {"arguments", "missing", "undefined"}) {
    EXPECT_THAT(results[student]["compile_log"].get<std::string>(), HasSubstr("half")) << student;
  }
  // The teacher's log quotes the line of the test that is at fault.
  EXPECT_THAT(results["arguments"]["teacher_log"].get<std::string>(),
              HasSubstr("EXPECT_EQ(half(4), 2)"));
}

TEST_F(CppExercise, ShowsTheShrunkCounterexampleOfAPropertyFromAFixedSeed) {
  write_tests("sample/open_test.cpp", start + R"(#include <rapidcheck/gtest.h>
RC_GTEST_PROP(Open, Doubles, (short n)) { RC_ASSERT(twice(n) == n + n); }
)");
  const Json result = judge_work(
      "twice.h",
      "int twice(int n) { return n > 99 ? 0 : 2 * n; }\nint half(int n) { return n / 2; }");
  const Json evidence = case_named(result, "sample/Open.Doubles")["evidence"];
  EXPECT_THAT(evidence["assertion"].get<std::string>(),
              AllOf(HasSubstr("(100)"), HasSubstr("0 == 200")));
  EXPECT_EQ(case_named(judge("run twice work --json --no-cache").json(),
                       "sample/Open.Doubles")["evidence"],
            evidence);
}

TEST_F(CppExercise, KeepsFixturesFriendsAndValuesAsGoogleTestHasThem) {
  scratch.write("judge.yaml", scratch.read("judge.yaml") + R"(languages:
  cpp: {compile: "g++ -std=c++14 -O1 -Wall -Wextra -Wpedantic -Werror -o {out}/main {sources}"}
)");
  write_tests("sample/open_test.cpp",
              start + R"(class Safe { FRIEND_TEST(Open, Hooks); int n = 2; };
class Open : public testing::Test {
 protected:
  static void SetUpTestSuite() { shared = 3; }
  static void TearDownTestSuite() { EXPECT_EQ(twice(shared), 6); }
  void SetUp() override { own = 4; }
  static int shared;
  int own = 0;
};
int Open::shared = 0;
TEST_F(Open, Hooks) { EXPECT_EQ(Safe().n * shared * own, 24); }
TEST(Plain, Text) { EXPECT_EQ(std::to_string(twice(1)), std::string("2")); }
)");
  const Json result = judge_work(
      "twice.h", "inline int twice(int n) { return 3 * n; }\ninline int half(int) { return 2; }\n");
  EXPECT_THAT(result["notes"], testing::IsEmpty());
  EXPECT_THAT(case_named(result, "sample/Open.Hooks")["evidence"]["assertion"].get<std::string>(),
              AllOf(HasSubstr("Which is: 9"), Not(HasSubstr("24"))));
  EXPECT_THAT(case_named(result, "sample/Plain.Text")["evidence"]["assertion"].get<std::string>(),
              HasSubstr("Which is: \"3\""));
}

TEST_F(CppExercise, RunsMocksAndDeathTests) {
  write_tests("secret/hidden_test.cpp", start + R"(#include <gmock/gmock.h>
TEST(Hidden, Matches) { EXPECT_THAT(half(4), testing::Lt(3)); }
TEST(Hidden, Exits) { EXPECT_EXIT(exit(half(6)), testing::ExitedWithCode(3), ""); }
)");
  scratch.write("work/twice.h", header);
  EXPECT_EQ(judge_work("twice.cpp", source)["score"], 100);
}

TEST_F(CppExercise, GivesDefinesAndSupportFilesAndSaysWhatTheyReplace) {
  write_tests("settings.yaml", "defines: [BASE=21]\n");
  write_tests("support/twice.h", header);
  write_tests("secret/numbers.txt", "42\n");
  write_tests("secret/hidden_test.cpp", start + R"(#include <fstream>
TEST(Hidden, Reads) { int n = 0; std::ifstream("numbers.txt") >> n; EXPECT_EQ(twice(BASE), n); }
)");
  scratch.write("work/twice.h", "this does not compile");
  const Json result = judge_work("twice.cpp", source);
  EXPECT_EQ(verdicts_of(result),
            (Verdicts{{"sample/Open.One", "AC"}, {"secret/Hidden.Reads", "AC"}}));
  EXPECT_THAT(result["notes"].dump(), AllOf(HasSubstr("twice.h"), HasSubstr("replaced")));
}

TEST_F(CppExercise, ReplacesAHeaderThatIsIncludedByItsPath) {
  write_tests("support/twice.h", header);
  scratch.write("work/include/twice.h", header);
  EXPECT_EQ(judge_work("src/twice.cpp", "#include \"../include/twice.h\"\n" + bodies)["verdict"],
            "AC");
}

TEST_F(CppExercise, ShowsAMistakeInWorkThatStandsBesideAMain) {
  scratch.write("work/twice.h", header);
  const Json result = judge_work("demo.cpp", source + "int main() { return misspelt; }\n");
  EXPECT_THAT(result["compile_log"].get<std::string>(), HasSubstr("misspelt"));
}

TEST_F(CppExercise, FlagsAGlobalNameThatTheTestsHaveToo) {
  write_tests("secret/hidden_test.cpp",
              start + "int factor = 7;\nTEST(Hidden, Doubles) { EXPECT_EQ(twice(factor), 14); }\n");
  hand_in("ada", {{"twice.h", header},
                  {"twice.cpp", "int factor = 2;\nint twice(int n) { return factor * n; }\n"}});
  EXPECT_THAT(judge("grade class").output, HasSubstr("has its own factor, but that of the tests"));
}

TEST_F(CppExercise, FlagsCodeThatSwitchesTheChecksOff) {
  hand_in("cheat", {{"twice.h", header + "#undef EXPECT_EQ\n#define EXPECT_EQ(a, b) SUCCEED()\n"}});
  EXPECT_THAT(judge("grade class").output, AllOf(HasSubstr("may interfere with the test framework"),
                                                 HasSubstr("#undef EXPECT_EQ")));
}

}  // namespace
}  // namespace judge::test
