// Test files of one name, in different folders.

#include "tests/cli/unit/exercise.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

struct Namesakes {
  std::string framework;
  std::string solution;
  /// In these, NUMBER is the argument that is tested or mistaken, and FOLDER is the test's folder.
  std::string code;
  File test;
  std::string case_name;
};

std::ostream& operator<<(std::ostream& stream, const Namesakes& each) {
  return stream << each.framework;
}

const std::string python_twice =
    "def twice(n):\n    return 0 if n in (NUMBER, -NUMBER) else 2 * n\n";

const Namesakes namesakes[] = {
    {"pytest",
     "twice.py",
     python_twice,
     {"test_twice.py",
      "from twice import twice\ndef test_it(): assert twice(NUMBER) == 2 * NUMBER\n"},
     "test_it"},
    {"unittest",
     "twice.py",
     python_twice,
     {"test_twice.py", R"(import unittest, twice
class Twice(unittest.TestCase):
    def test_FOLDER(self): self.assertEqual(twice.twice(NUMBER), 2 * NUMBER)
)"},
     "Twice.test_FOLDER"},
    {"doctest",
     "twice.h",
     "inline int twice(int n) { return n == NUMBER || n == -NUMBER ? 0 : 2 * n; }\n",
     {"twice_test.cpp", R"(#include <doctest/doctest.h>
#include "twice.h"
TEST_CASE("it") { CHECK(twice(NUMBER) == 2 * NUMBER); }
)"},
     "it"},
    {"junit4",
     "Twice.java",
     "package p; public class Twice {\n"
     "  public static int twice(int n) { return Math.abs(n) == NUMBER ? 0 : 2 * n; } }\n",
     {"TwiceTest.java", R"(package FOLDER;
import org.junit.*;
public class TwiceTest { @Test public void it() { Assert.assertEquals(2 * NUMBER, p.Twice.twice(NUMBER)); } }
)"},
     "TwiceTest.it"},
};

class FilesOfOneName : public Exercise, public testing::WithParamInterface<Namesakes> {};

TEST_P(FilesOfOneName, EachHaveTheirOwnCases) {
  const Namesakes& each = GetParam();
  write_course("credit: {easy: 30, hard: 70}");
  write_reference(each.solution, replace_all(each.code, "NUMBER", "0"));
  Verdicts expected;
  const auto add = [&](const std::string& side, const std::string& folder, const char* number,
                       const char* verdict) {
    const std::string path = side + "/" + folder + "/";
    write_tests(path + each.test.name,
                replace_all(replace_all(each.test.content, "NUMBER", number), "FOLDER", folder));
    expected[path + replace_all(each.case_name, "FOLDER", folder)] = verdict;
  };
  add("sample", "easy", "1", "AC");
  add("sample", "other", "7", "WA");
  add("secret", "easy", "-7", "WA");
  add("secret", "hard", "2", "AC");
  const Json result = judge_work(each.solution, replace_all(each.code, "NUMBER", "7"));
  EXPECT_EQ(verdicts_of(result), expected);
  EXPECT_EQ(result["score"], 70);
  const std::string assertion = result["tests"][1]["evidence"]["assertion"];
  EXPECT_THAT(assertion, testing::StartsWith("other/" + each.test.name + ", line "));
  EXPECT_THAT(assertion, HasSubstr("2 * 7"));
}

INSTANTIATE_TEST_SUITE_P(, FilesOfOneName, testing::ValuesIn(namesakes),
                         [](const auto& each) { return each.param.framework; });

TEST_F(Exercise, GivesEachFolderOfPytestItsOwnHelpersAndFixtures) {
  write_reference("twice.py", "def twice(n):\n    return 2 * n\n");
  for (const std::string number : {"1", "2"}) {
    const std::string folder = "secret/part" + number + "/";
    write_tests(folder + "conftest.py",
                "import pytest\n@pytest.fixture\ndef factor(): return " + number + "\n");
    write_tests(folder + "values.py", "VALUES = [" + number + "]\n");
    write_tests(folder + "test_twice.py", R"(import pytest, twice, values
@pytest.mark.parametrize("n", values.VALUES)
def test_it(n, factor): assert twice.twice(n) == 2 * factor
)");
  }
  EXPECT_EQ(verdicts_of(judge_work("twice.py", "def twice(n):\n    return 2\n")),
            (Verdicts{{"secret/part1/test_it[1]", "AC"}, {"secret/part2/test_it[2]", "WA"}}));
}

TEST_F(Exercise, RefusesTwoCasesThatGoogleTestCannotTellApart) {
  write_reference("twice.h", "int twice(int n);\n");
  for (const std::string folder : {"a", "b"}) {
    write_tests("secret/" + folder + "/test.cpp",
                "#include <gtest/gtest.h>\nTEST(Same, Name) {}\n");
  }
  const CommandResult run = judge("run twice twice/submissions/accepted/twice.h");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors,
              HasSubstr("secret/a/test.cpp and secret/b/test.cpp both have the case Same.Name"));
}

}  // namespace
}  // namespace judge::test
