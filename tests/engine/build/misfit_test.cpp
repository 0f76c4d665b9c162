#include "engine/build/misfit.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

struct MisfitSetting {
  std::string name;
  /// The words before the names of the sources.
  std::string compiler;
  /// What stands before the tests of tests/fixtures/misfits.yaml.
  std::string first_lines;
};

std::string setting_name(const testing::TestParamInfo<MisfitSetting>& info) {
  return info.param.name;
}

class Misfits : public testing::TestWithParam<MisfitSetting> {
 protected:
  Misfits() {
    for (const auto& [name, text] : corpus["right"].entries()) {
      right.push_back({name.text(), text.text()});
    }
  }

  static std::vector<File> with_mistake(std::vector<File> files, const Yaml& mistake) {
    for (const auto& [from, to] : mistake["change"].entries()) {
      for (File& file : files) file.content = replace_all(file.content, from.text(), to.text());
    }
    return files;
  }

  /// The real log of compiling them with the tests, which must fail.
  std::string log_of(const std::vector<File>& own) const {
    const Scratch scratch;
    std::vector<std::string> command = split_words("env LC_ALL=C.UTF-8 " + GetParam().compiler);
    for (const auto* files : {&own, &hidden}) {
      for (const File& file : *files) {
        scratch.write(file.name, file.content);
        if (!file.name.ends_with(".h")) command.push_back(file.name);
      }
    }
    const CommandResult run = run_command(scratch.path(), command);
    EXPECT_NE(run.status, 0) << own.front().content;
    return run.errors;
  }

  std::string explain(const std::string& log, const std::vector<File>& own,
                      const std::vector<File>& reference) const {
    std::string text = engine::explain_misfit({log, own, hidden, reference, "the tests"});
    EXPECT_THAT(text, Not(HasSubstr("zqx"))) << log;
    return text;
  }

  const bool is_java = GetParam().compiler.starts_with("javac");
  const Yaml corpus =
      Yaml::load(source_folder() / "tests/fixtures/misfits.yaml")[is_java ? "java" : "cpp"];
  const std::vector<File> hidden{
      {is_java ? "StackTest.java" : "tests.cpp", GetParam().first_lines + corpus["tests"].text()}};
  std::vector<File> right;
};

using EveryMisfit = Misfits;

TEST_P(EveryMisfit, IsBlamedOnItsDeclaration) {
  for (const Yaml& mistake : corpus["mistakes"].items()) {
    const std::vector<File> own = with_mistake(right, mistake);
    const std::string log = log_of(own);
    const std::string says = mistake["says"].text();
    EXPECT_THAT(explain(log, own, right), StartsWith(says)) << log;
    EXPECT_THAT(explain(log, own, {}), HasSubstr(mistake["alone"] ? mistake["alone"].text() : says))
        << log;
  }
}

TEST_P(EveryMisfit, TellsNothingOfTheTestsHoweverTheLogIsSteered) {
  size_t telling_logs = 0;
  for (const Yaml& lines : corpus["steering"].items()) {
    std::vector<File> own = right;
    own.front().content += lines.text() + "\n";
    const std::string log = log_of(own);
    if (contains(log, "zqx")) ++telling_logs;
    explain(log, own, right);
    explain(log, own, {});
  }
  EXPECT_GT(telling_logs, corpus["steering"].items().size() / 2);
}

TEST_P(Misfits, TheCommonOnesAreFoundThroughAFrameworksMacros) {
  std::vector<File> own = right;
  std::vector<std::string> findings;
  for (const Yaml& mistake : corpus["mistakes"].items()) {
    if (!mistake["is_common"]) continue;
    own = with_mistake(own, mistake);
    findings.push_back(mistake["says"].text());
  }
  const std::string log = log_of(own);
  EXPECT_THAT(log, HasSubstr("zqx"));
  const std::string text = explain(log, own, right);
  ASSERT_FALSE(findings.empty());
  for (const std::string& finding : findings) EXPECT_THAT(text, HasSubstr(finding)) << log;
}

constexpr const char* own_macros = R"(#define CASE(name) int main()
#define SAME(a, b) if (!((a) == (b))) return 1
#define HOLDS(a) if (!(a)) return 1
)";
constexpr const char* googletest_macros = R"(#include <gtest/gtest.h>
#define CASE(name) TEST(zqx, name)
#define SAME EXPECT_EQ
#define HOLDS EXPECT_TRUE
)";
const std::string check_macros = R"(#define CASE(name) TEST_CASE(#name)
#define SAME(a, b) CHECK(a == b)
#define HOLDS CHECK
)";
const std::string catch2_macros = "#include <catch2/catch.hpp>\n" + check_macros;
const std::string doctest_macros = "#include <doctest/doctest.h>\n" + check_macros;
const std::string javac = "javac -J-XX:TieredStopAtLevel=1 -proc:none -cp /usr/share/java/";

INSTANTIATE_TEST_SUITE_P(
    Compilers, EveryMisfit,
    testing::Values(MisfitSetting{"Gcc", "g++ -std=c++17 -I.", own_macros},
                    MisfitSetting{"Clang", "clang++ -std=c++17 -I.", own_macros},
                    MisfitSetting{"JUnit4", javac + "junit4.jar",
                                  "import org.junit.*; import static org.junit.Assert.*;\n"}),
    setting_name);

INSTANTIATE_TEST_SUITE_P(
    Frameworks, Misfits,
    testing::Values(MisfitSetting{"GoogleTestGcc", "g++ -fsyntax-only", googletest_macros},
                    MisfitSetting{"GoogleTestClang", "clang++ -fsyntax-only", googletest_macros},
                    MisfitSetting{"Catch2Gcc", "g++ -fsyntax-only", catch2_macros},
                    MisfitSetting{"Catch2Clang", "clang++ -fsyntax-only", catch2_macros},
                    MisfitSetting{"DoctestGcc", "g++ -fsyntax-only", doctest_macros},
                    MisfitSetting{"DoctestClang", "clang++ -fsyntax-only", doctest_macros},
                    MisfitSetting{"JUnit5", javac + "junit-jupiter-api.jar",
                                  "import org.junit.jupiter.api.*;\n"
                                  "import static org.junit.jupiter.api.Assertions.*;\n"}),
    setting_name);

TEST(Misfit, NamesAMissingHeaderOnlyIfTheReferenceHasIt) {
  const std::vector<File> own{{"mine.h", "int x;\n"}};
  const std::vector<File> hidden{{"t.cpp", "#include \"stack.h\"\n#include \"zqx.h\"\n"}};
  const std::vector<File> right{{"stack.h", "int x;\n"}};
  const auto explain = [&](const std::string& name) {
    const std::string log = "t.cpp:1:10: fatal error: " + name + ": No such file or directory\n";
    return engine::explain_misfit({log, own, hidden, right, "the tests"});
  };
  EXPECT_THAT(explain("stack.h"), StartsWith("the file stack.h is included by the tests"));
  EXPECT_THAT(explain("zqx.h"), AllOf(HasSubstr("was not handed in"), Not(HasSubstr("zqx"))));
}

TEST(Misfit, SaysThatTheTestsRelyOnAStandardHeader) {
  const std::vector<File> own{{"stack.h", "struct Stack {};\n"}};
  const std::vector<File> hidden{{"t.cpp", "#include \"stack.h\"\nstd::map<int, int> zqx;\n"}};
  const std::string log = "t.cpp:2:6: error: ‘map’ in namespace ‘std’ does not name a template\n";
  EXPECT_THAT(engine::explain_misfit({log, own, hidden, own, "the tests"}),
              AllOf(HasSubstr("standard header"), Not(HasSubstr("map"))));
}

}  // namespace
}  // namespace judge::test
