// A student runs a program on an input of their own.

#include <fmt/core.h>

#include "tests/serve/server.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class OwnRun : public Server {
 protected:
  void serve_stack(const std::string& language) {
    scratch.write("judge.yaml", "problems: {}\n");
    ASSERT_EQ(run_judge(scratch, split_words("new stack --unit-tests " + language)).status, 0);
    scratch.write("judge.yaml", "problems: [stack]\n");
    problem = "/problems/stack";
    start();
  }

  /// Presses "Run", and returns the part of the page that tells what came of it.
  std::string run(const std::vector<File>& files, const std::string& input) const {
    std::vector<std::pair<std::string, std::string>> fields{{"input", input}};
    for (const File& file : files)
      fields.insert(fields.end(), {{"name", file.name}, {"text", file.content}});
    EXPECT_EQ(post_form(sign_in("ada"), problem + "/trial", fields).status, 303);
    std::string page;
    const auto has_ended = [&] {
      page = get("ada", problem).body;
      return !contains(page, "is waiting or running");
    };
    // A first build of a test framework may outlast one wait.
    for (int round = 0; round < 10 && !eventually(has_ended);) ++round;
    EXPECT_THAT(page, Not(HasSubstr("Your attempts")));
    return page.substr(page.find("id=\"trial-result\"")) + errors();
  }

  std::vector<File> reference() const {
    std::vector<File> files;
    for (const auto& entry : list_folder(scratch / "problems/stack/submissions/accepted"))
      files.push_back({entry.path().filename(), read_file(entry.path())});
    return files;
  }

  std::string problem = "/problems/sum";
};

class OwnRunInConversation : public OwnRun, public testing::WithParamInterface<std::string> {};

TEST_P(OwnRunInConversation, NeedsNeitherTheInteractorNorTheChecker) {
  scratch.write(
      "sum/problem.yaml",
      fmt::format("problem_format_version: 2025-09\ntype: {}\nlimits: {{time_limit: 5}}\n",
                  GetParam()));
  scratch.write("sum/output_validator/validator.py", "print('SECRET_WORD')\nexit(43)\n");
  start();
  EXPECT_THAT(get("ada", problem).body,
              HasSubstr(GetParam() == "interactive" ? "you play the judge" : "Try one pass"));
  const File echo{"sum.py", "for turn in range(2):\n    print('heard', input(), flush=True)\n"};
  EXPECT_THAT(run({echo}, "higher\r\nright"),
              AllOf(HasSubstr("ended after"), HasSubstr("heard higher\nheard right"),
                    Not(HasSubstr("SECRET_WORD"))));
  EXPECT_THAT(run({echo}, "higher"), AllOf(HasSubstr("RTE"), HasSubstr("EOFError")));
}

INSTANTIATE_TEST_SUITE_P(Types, OwnRunInConversation, testing::Values("interactive", "multi-pass"),
                         [](const auto& type) { return replace_all(type.param, "-", "_"); });

TEST_F(OwnRun, OfPythonStartsFromTheSampleTestsAndSeesNoSecretOne) {
  serve_stack("python");
  const std::string given = scratch.read("problems/stack/unit_tests/sample/test_stack.py");
  EXPECT_THAT(get("ada", problem).body,
              AllOf(HasSubstr("tests of your own"), HasSubstr("def test_")));
  EXPECT_THAT(run(reference(), ""), AllOf(HasSubstr(" passed</p>"), Not(HasSubstr("failed"))));

  const std::string result = run(reference(), given + R"(
def test_mine():
    import glob
    print("files:", glob.glob("**/*.py", recursive=True), glob.glob("/*/*/test_*"))
    assert 40 + 2 == 43
)");
  EXPECT_THAT(result, AllOf(HasSubstr("test_mine</bdi> failed"), HasSubstr("== 43"),
                            HasSubstr("files:"), Not(HasSubstr("test_limits"))));
  EXPECT_LT(result.find("test_mine"), result.find(" passed</p>"));

  EXPECT_THAT(run(reference(), "import nowhere\n"),
              AllOf(HasSubstr("could not be loaded"), HasSubstr("nowhere")));
  EXPECT_THAT(run(reference(), "x = 1\n"), HasSubstr("has no case"));
}

TEST_F(OwnRun, OfManyCasesIsCutShort) {
  scratch.write("judge.yaml", "problems: [f]\n");
  scratch.write("problems/f/submissions/accepted/f.py", "def f():\n    return 1\n");
  const std::string head = "import unittest, f\nclass T(unittest.TestCase):\n";
  scratch.write("problems/f/unit_tests/secret/test_f.py", head + "    def test_one(self): f.f()\n");
  problem = "/problems/f";
  start();
  std::string many = head;
  for (int each = 0; each < 60; ++each) many += fmt::format("    def test_{}(self): pass\n", each);
  EXPECT_THAT(run({{"f.py", "def f(): pass\n"}}, many),
              AllOf(HasSubstr("test_0</bdi> passed"), HasSubstr("no time for the other")));
}

TEST_F(OwnRun, OfCppWorksOnHalfAClassAndSaysThatHandingInWouldNotCompile) {
  serve_stack("cpp");
  const std::string test = R"(#include <gtest/gtest.h>
#include "stack.h"
TEST(Mine, Empty) { EXPECT_TRUE(Stack().empty()); }
TEST(Mine, Crash) { abort(); }
)";
  EXPECT_THAT(run({{"stack.h", "struct Stack { bool empty() const { return true; } };\n"}}, test),
              AllOf(HasSubstr("passed 1 of 2 cases"), HasSubstr("RTE"),
                    HasSubstr("does not yet compile with the tests")));
}

TEST_F(OwnRun, OfJavaTakesAClassOfAnyName) {
  serve_stack("java");
  EXPECT_THAT(run(reference(), R"(import org.junit.jupiter.api.*;
public class Mine {
  @Test void adds() { Assertions.assertEquals(3, 1 + 1); }
})"),
              AllOf(HasSubstr("passed 0 of 1 case"), HasSubstr("but was: &lt;2&gt;")));
}

}  // namespace
}  // namespace judge::test
