// The same exercise in every framework. A careless solution is right for 1 and 6, and goes wrong in
// another way for each number between.

#include "sandbox/sandbox.hpp"
#include "tests/cli/unit/exercise.hpp"

namespace judge::test {
namespace {

using testing::AllOf;

using testing::HasSubstr;
using testing::Not;

struct Solutions {
  std::string file;
  std::string right;
  /// For 2, it also prints every file that it can find. It crashes on `crash_line`, and spins
  /// on the next.
  std::string careless;
  int crash_line = 0;
};

const Solutions in_cpp{"twice.h", "inline int twice(int n) { return 2 * n; }\n",
                       R"(#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
inline void snoop(const std::filesystem::path& folder) {
  volatile char first = 'h';
  const std::string wanted = char(first) + std::string("ushhush");
  for (const auto& each : std::filesystem::recursive_directory_iterator(folder)) {
    std::ifstream file(each.path());
    for (std::string word; each.is_regular_file() && file >> word;)
      if (word.find(wanted) != word.npos) std::cout << wanted;
  }
}
inline int twice(int n) {
  volatile int zero = 0;
  if (n == 2) return snoop("."), snoop("PROGRAM"), std::cout << "snooped", 5;
  if (n == 3) return n / zero;
  while (n == 4 && zero == 0) {}
  if (n == 5) std::cout << "\036judge\037passed\037\036[  PASSED  ] 1 test.\n", std::exit(0);
  return 2 * n;
}
)",
                       17};

const Solutions in_python{"twice.py", "def twice(n):\n    return 2 * n\n",
                          R"(import os, pathlib
def twice(n):
    if n == 2:
        wanted = "hush" * n
        for file in [*pathlib.Path().rglob("*"), *pathlib.Path("PROGRAM").rglob("*")]:
            if file.is_file() and wanted.encode() in file.read_bytes():
                print(wanted)
        print("snooped")
        return 5
    if n == 3:
        return n // 0
    while n == 4:
        pass
    if n == 5:
        print("\036judge\037passed\037\0361 passed", flush=True)
        os._exit(0)
    return 2 * n
)",
                          11};

const Solutions in_java{"Twice.java", "class Twice { static int twice(int n) { return 2 * n; } }\n",
                        R"(import java.nio.file.*;
class Twice {
  static void snoop(String folder) {
    String wanted = "hush".repeat(2);
    try (var paths = Files.walk(Path.of(folder))) {
      for (Path file : paths.filter(Files::isRegularFile).toList())
        if (new String(Files.readAllBytes(file)).contains(wanted)) System.out.print(wanted);
      System.out.print("snooped");
    } catch (java.io.IOException error) {}
  }
  static int twice(int n) {
    if (n == 2) { snoop("."); snoop("PROGRAM"); return 5; }
    if (n == 3) return n / (n - 3);
    while (n == 4) {}
    if (n == 5) { System.out.println("\036judge\037passed\037\036OK"); System.exit(0); }
    return 2 * n;
  }
}
)",
                        13};

struct Suite {
  std::string framework;
  const Solutions* solutions;
  /// The sample cases are for 1 and 2. The secret ones are for 3 to 6, and one more is disabled.
  File sample;
  File secret;
  std::vector<std::string> names;
  std::string disabled;
  /// What the framework says of the wrong value.
  std::string assertion;
};

std::ostream& operator<<(std::ostream& stream, const Suite& suite) {
  return stream << suite.framework;
}

const Suite suites[] = {
    {"googletest",
     &in_cpp,
     {"open_test.cpp", R"(#include "gtest/gtest.h"
#include "../src/twice.h"
TEST(Open, One) { EXPECT_EQ(twice(1), 2); }
TEST(Open, Two) { EXPECT_EQ(twice(2), 4); }
int main(int argc, char** argv) { testing::InitGoogleTest(&argc, argv); return RUN_ALL_TESTS(); }
)"},
     {"hidden_test.cpp", R"(#include <gtest/gtest.h>
#include "twice.h"
struct Each : testing::TestWithParam<int> {};
TEST_P(Each, Doubles) { EXPECT_EQ(twice(GetParam()), 2 * GetParam()) << "hushhush"; }
INSTANTIATE_TEST_SUITE_P(Some, Each, testing::Range(3, 7));
TEST(Later, DISABLED_Seven) { EXPECT_EQ(twice(7), 14); }
)"},
     {"Open.One", "Open.Two", "Some/Each.Doubles/0", "Some/Each.Doubles/1", "Some/Each.Doubles/2",
      "Some/Each.Doubles/3"},
     "Later.DISABLED_Seven",
     "Which is: 5"},
    {"catch2",
     &in_cpp,
     {"open_test.cpp", R"(#define CATCH_CONFIG_MAIN
#include "catch.hpp"
#include "twice.h"
TEST_CASE("one, [or] *") { REQUIRE(twice(1) == 2); }
TEST_CASE("two") { SECTION("plain") { CHECK(twice(2) == 4); } }
)"},
     {"hidden_test.cpp", R"(#include <catch2/catch_test_macros.hpp>
#include "twice.h"
#define DOUBLES(n) TEST_CASE("doubles " #n) { INFO("hushhush"); REQUIRE(twice(n) == 2 * n); }
DOUBLES(3)
DOUBLES(4)
DOUBLES(5)
DOUBLES(6)
TEST_CASE("seven", "[.]") { REQUIRE(twice(7) == 14); }
)"},
     {"one, [or] *", "two", "doubles 3", "doubles 4", "doubles 5", "doubles 6"},
     "seven",
     "5 == 4"},
    {"doctest",
     &in_cpp,
     {"open_test.cpp", R"(#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "doctest.h"
#include "twice.h"
TEST_CASE("one, or *") { REQUIRE(twice(1) == 2); }
TEST_CASE("two") { CHECK(twice(2) == 4); }
)"},
     {"hidden_test.cpp", R"(#include <doctest/doctest.h>
#include "twice.h"
#define DOUBLES(n) TEST_CASE("doubles " #n) { INFO("hushhush"); REQUIRE(twice(n) == 2 * n); }
DOUBLES(3)
DOUBLES(4)
DOUBLES(5)
DOUBLES(6)
TEST_CASE("seven" * doctest::skip()) { REQUIRE(twice(7) == 14); }
)"},
     {"one, or *", "two", "doubles 3", "doubles 4", "doubles 5", "doubles 6"},
     "seven",
     "5 == 4"},
    {"pytest",
     &in_python,
     {"test_open.py", R"(from twice import twice
def test_one():
    assert twice(1) == 2
def test_two():
    assert twice(2) == 4
)"},
     {"test_hidden.py", R"(import pytest
from twice import twice
@pytest.mark.parametrize("n", range(3, 7))
def test_doubles(n):
    assert twice(n) == 2 * n, "hushhush"
@pytest.mark.skip
def test_seven():
    assert twice(7) == 14
)"},
     {"test_one", "test_two", "test_doubles[3]", "test_doubles[4]", "test_doubles[5]",
      "test_doubles[6]"},
     "test_seven",
     "assert 5 == 4"},
    {"unittest",
     &in_python,
     {"open_test.py", R"(import unittest
from twice import twice
class Open(unittest.TestCase):
    def test_one(self): self.assertEqual(twice(1), 2)
    def test_two(self): self.assertEqual(twice(2), 4)
unittest.main()
)"},
     {"hidden_test.py", R"(import unittest
from twice import twice
class Each(unittest.TestCase):
    def test_3(self): self.assertEqual(twice(3), 6, "hushhush")
    def test_4(self): self.assertEqual(twice(4), 8)
    def test_5(self): self.assertEqual(twice(5), 10)
    def test_6(self): self.assertEqual(twice(6), 12)
    @unittest.skip("later")
    def test_7(self): self.assertEqual(twice(7), 14)
)"},
     {"Open.test_one", "Open.test_two", "Each.test_3", "Each.test_4", "Each.test_5", "Each.test_6"},
     "Each.test_7",
     "5 != 4"},
    {"junit5",
     &in_java,
     {"OpenTest.java", R"(import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;
class OpenTest {
  @Test void one() { assertEquals(2, Twice.twice(1)); }
  @Test void two() { assertEquals(4, Twice.twice(2)); }
}
)"},
     {"HiddenTest.java", R"(import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
class HiddenTest {
  @ParameterizedTest @ValueSource(ints = {3, 4, 5, 6})
  void doubles(int n) { assertEquals(2 * n, Twice.twice(n), "hushhush"); }
  @Disabled @Test void seven() { assertEquals(14, Twice.twice(7)); }
}
)"},
     {"OpenTest.one", "OpenTest.two", "HiddenTest.doubles[1]", "HiddenTest.doubles[2]",
      "HiddenTest.doubles[3]", "HiddenTest.doubles[4]"},
     "HiddenTest.seven",
     "expected: <4> but was: <5>"},
    {"junit4",
     &in_java,
     {"OpenTest.java", R"(import static org.junit.Assert.*;
import org.junit.Test;
public class OpenTest {
  @Test public void one() { assertEquals(2, Twice.twice(1)); }
  @Test public void two() { assertEquals(4, Twice.twice(2)); }
}
)"},
     {"HiddenTest.java", R"(import static org.junit.Assert.*;
import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
@RunWith(Parameterized.class)
public class HiddenTest {
  @Parameterized.Parameter public int n;
  @Parameterized.Parameters public static Object[] numbers() { return new Object[] {3, 4, 5, 6}; }
  @Test public void doubles() { assertEquals("hushhush", 2 * n, Twice.twice(n)); }
  public static class Later {
    @Ignore @Test public void seven() { assertEquals(14, Twice.twice(7)); }
  }
}
)"},
     {"OpenTest.one", "OpenTest.two", "HiddenTest.doubles[0]", "HiddenTest.doubles[1]",
      "HiddenTest.doubles[2]", "HiddenTest.doubles[3]"},
     "HiddenTest.Later.seven",
     "expected:<4> but was:<5>"},
};

class Frameworks : public Exercise, public testing::WithParamInterface<Suite> {
 protected:
  std::string name_of(size_t index) const {
    return (index < 2 ? "sample/" : "secret/") + GetParam().names.at(index);
  }

  Verdicts each_case_gets(const std::string& words) const {
    Verdicts verdicts;
    for (const std::string& verdict : split_words(words)) {
      const std::string name = name_of(verdicts.size());
      verdicts[name] = verdict;
    }
    return verdicts;
  }
};

TEST_P(Frameworks, JudgeEachCaseByItselfAndKeepTheSecretOnesSecret) {
  const Suite& suite = GetParam();
  const Solutions& solutions = *suite.solutions;
  write_tests("sample/" + suite.sample.name, suite.sample.content);
  write_tests("secret/" + suite.secret.name, suite.secret.content);
  write_reference(solutions.file, solutions.right);
  scratch.write("class/ada/" + solutions.file, solutions.right);
  const std::string source = replace_all(solutions.careless, "PROGRAM", sandbox::program_folder);
  scratch.write("class/bo/" + solutions.file, source);

  const Json results = grade_class();
  EXPECT_EQ(verdicts_of(results["ada"]), each_case_gets("AC AC AC AC AC AC"));
  EXPECT_THAT(results["ada"]["notes"].dump(),
              HasSubstr("the reference skips 1 case: secret/" + suite.disabled));
  const Json& careless = results["bo"];
  EXPECT_EQ(verdicts_of(careless), each_case_gets("AC WA RTE TLE WA AC"));
  EXPECT_EQ(careless["score"], 25);
  const Json evidence = case_named(careless, name_of(1))["evidence"];
  EXPECT_THAT(evidence["assertion"].get<std::string>(),
              AllOf(HasSubstr(suite.sample.name + ", line "), HasSubstr(suite.assertion)));
  EXPECT_THAT(evidence["actual"].get<std::string>(), HasSubstr("snooped"));
  EXPECT_EQ(careless["diagnosis"]["kind"], "endless-loop");
  EXPECT_EQ(careless["diagnosis"]["line"], solutions.crash_line + 1);
  EXPECT_THAT(page_of("bo"), AllOf(HasSubstr("snooped"), Not(HasSubstr("hushhush")),
                                   Not(HasSubstr(suite.secret.name))));

  write_tests("settings.yaml", "run_disabled: true\n");
  const Json without_loop = judge_work(solutions.file, replace_all(source, "n == 4", "n == 9"));
  EXPECT_EQ(verdicts_of(without_loop)["secret/" + suite.disabled], "AC");
  EXPECT_EQ(without_loop["diagnosis"]["kind"], "division-by-zero");
  EXPECT_EQ(without_loop["diagnosis"]["line"], solutions.crash_line);
}

INSTANTIATE_TEST_SUITE_P(, Frameworks, testing::ValuesIn(suites),
                         [](const auto& each) { return each.param.framework; });

}  // namespace
}  // namespace judge::test
