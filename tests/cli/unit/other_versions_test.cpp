// Right work that lies unused beside the starter file must not get 0 in silence.

#include "tests/cli/unit/exercise.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

class OtherVersions : public Exercise {
 protected:
  void hand_in(const std::string& student, const std::vector<File>& files) const {
    for (const File& file : files)
      scratch.write(fs::path("class") / student / "twice" / file.name, file.content);
  }

  /// What "Needs a look" says about which file is the program, by student.
  std::map<std::string, std::string> doubts() const {
    const CommandResult run = judge("grade class --json --no-diagnosis");
    EXPECT_EQ(run.status, 0) << run;
    const Json grading = run.json();
    std::map<std::string, std::string> found;
    for (const Json& entry : grading.at("needs_a_look")) {
      EXPECT_EQ(entry["cause"], "It is not clear which file is the program");
      const std::string reason = entry.at("reason");
      found[entry.at("students")[0]] = reason.substr(0, reason.find(". "));
    }
    return found;
  }

  const std::string starter = "def twice(n):\n    pass\n";
  const std::string right = "def twice(n):\n    return 2 * n\n";
};

TEST_F(OtherVersions, AreListedInPythonUnlessTheyAreUsedOrCannotMatter) {
  write_python_exercise();
  hand_in("beside", {{"twice.py", starter}, {"twice_final.py", right}});
  hand_in("below", {{"twice.py", starter}, {"v2/twice.py", right}});
  hand_in("twins", {{"twice.py", "# To do.\n"}, {"done.py", right}, {"done2.py", right}});
  hand_in("accepted", {{"twice.py", right}, {"old.py", starter}});
  hand_in("copy", {{"twice.py", starter}, {"backup.py", starter}});
  hand_in("demo", {{"twice.py", starter}, {"demo.py", "import twice\ndef show(): pass\n"}});
  hand_in("helper", {{"twice.py", "from maths import twice\n"}, {"maths.py", starter}});
  EXPECT_THAT(doubts(),
              ElementsAre(Pair("below", "defines twice in both twice.py and v2/twice.py"),
                          Pair("beside", "twice_final.py defines twice, but was not used"),
                          Pair("twins", "done.py defines twice, but was not used")));
}

TEST_F(OtherVersions, AreListedInCppWhetherTheyAreLeftOutOrClash) {
  const std::string header = "int twice(int n);\n";
  const std::string wrong_body = "int twice(int) { return 0; }\n";
  const std::string right_body = "int twice(int n) { return 2 * n; }\n";
  write_reference("twice.h", right_body);
  write_tests("sample/open_test.cpp",
              "#include <gtest/gtest.h>\n#include \"twice.h\"\n"
              "TEST(Open, One) { EXPECT_EQ(twice(1), 2); }\n");
  hand_in("header", {{"twice.h", wrong_body}, {"twice_final.h", right_body}});
  hand_in("source", {{"twice.h", header}, {"twice.cpp", wrong_body}, {"twice2.cpp", right_body}});
  hand_in("split", {{"twice.h", header}, {"bodies.cpp", wrong_body}});
  EXPECT_THAT(doubts(),
              ElementsAre(Pair("header", "twice_final.h defines twice, but was not used"),
                          Pair("source", "defines twice in both twice.cpp and twice2.cpp")));
}

TEST_F(OtherVersions, AreListedInJavaUnderAnotherClassName) {
  const auto named = [](const std::string& name, const std::string& result) {
    return File{name + ".java",
                "class " + name + " { static int twice(int n) { return " + result + "; } }\n"};
  };
  write_reference("Twice.java", named("Twice", "2 * n").content);
  write_tests("sample/OpenTest.java",
              "import org.junit.*;\npublic class OpenTest {\n"
              "  @Test public void one() { Assert.assertEquals(2, Twice.twice(1)); }\n}\n");
  hand_in("beside", {named("Twice", "0"), named("TwiceFinal", "2 * n")});
  hand_in("helper", {named("Twice", "Maths.twice(n)"), named("Maths", "0")});
  EXPECT_THAT(doubts(),
              ElementsAre(Pair("beside", "TwiceFinal.java defines twice, but was not used")));
}

TEST_F(OtherVersions, AreListedBesideADriver) {
  scratch.write("twice/problem.yaml", "problem_format_version: 2023-07-draft\nname: Twice\n");
  scratch.write("twice/data/secret/1.in", "4\n");
  scratch.write("twice/data/secret/1.ans", "8\n");
  scratch.write("twice/include/python3/__main__.py",
                "from solution import twice\nprint(twice(int(input())))\n");
  hand_in("beside", {{"solution.py", starter}, {"solution_final.py", right}});
  EXPECT_THAT(doubts(),
              ElementsAre(Pair("beside", "solution_final.py defines twice, but was not used")));
}

}  // namespace
}  // namespace judge::test
