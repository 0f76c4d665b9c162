// Warnings, the order of errors and the hints on both, with the real compilers.

#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Adds two numbers, after a statement on line 4.
std::string sum_after(const std::string& statement) {
  return "#include <stdio.h>\nint main(void) {\n  long a, b, c = 0; scanf(\"%ld %ld\", &a, &b);\n" +
         statement + "\n  printf(\"%ld\\n\", a + b + c);\n}\n";
}

std::string log_in(const Json& result) { return result["compile_log"]; }

class BeginnerMistakes : public SumProblem, public testing::WithParamInterface<std::string> {
 protected:
  void expect_hints(const char* kind) const {
    const Yaml language =
        Yaml::load(source_folder() / "tests/fixtures/beginner_mistakes.yaml")[GetParam()];
    ASSERT_FALSE(language[kind].items().empty());
    set_only_test("1 2\n", "3\n");
    const std::string file = "mine." + GetParam();
    for (const Yaml& item : language[kind].items()) {
      const std::vector<std::string> mistake = item.texts();
      const std::string source = mistake.size() > 3
                                     ? mistake[3]
                                     : replace_all(language["frame"].text(), "BODY", mistake[2]);
      const Json result = judge_source(file, source);
      EXPECT_EQ(result["verdict"] == "CE", std::string_view(kind) == "errors") << source;
      const std::string place = mistake[1] == "0" ? "" : file + ", line " + mistake[1] + ": ";
      EXPECT_THAT(result["notes"].get<std::vector<std::string>>(),
                  testing::Contains(AllOf(StartsWith(place), HasSubstr(mistake[0]))))
          << log_in(result);
      EXPECT_THAT(log_in(result), Not(HasSubstr("/usr/")));
    }
  }
};

TEST_P(BeginnerMistakes, AnErrorGetsItsHint) { expect_hints("errors"); }
TEST_P(BeginnerMistakes, AWarningGetsItsHint) { expect_hints("warnings"); }

INSTANTIATE_TEST_SUITE_P(Languages, BeginnerMistakes, testing::Values("c", "cpp", "py", "java"),
                         [](const auto& each) { return each.param; });

using CompilerMessages = SumProblem;

TEST_F(CompilerMessages, WarningsComeOnlyWithARejection) {
  scratch.write("class/ada/sum.c", sum_after("if (c = 0) c++;"));
  scratch.write("class/bo/sum.c", sum_after("if (c = 1) c++;"));
  const Json accepted = judge_file("class/ada/sum.c");
  EXPECT_THAT(accepted, Is("AC"));
  EXPECT_EQ(log_in(accepted), "");
  EXPECT_EQ(accepted["notes"], Json::array());

  const auto warns =
      AllOf(HasSubstr("sum.c:4:5: warning"), HasSubstr("sum.c, line 4: A single = assigns"));
  EXPECT_THAT(run_judge(scratch, {"run", "sum", "class/bo/sum.c"}).output, warns);
  ASSERT_EQ(run_judge(scratch, {"grade", "class", "--problem", "sum"}).status, 0);
  EXPECT_THAT(scratch.read("graded/feedback/bo.html"), warns);
  EXPECT_THAT(scratch.read("graded/feedback/ada.html"), Not(HasSubstr("warning")));
}

TEST_F(CompilerMessages, StyleIsNotRemarkedOn) {
  const Json result = judge_source(
      "a.c", sum_after("int unused; unsigned u = 9; c = (a < u && b || a) + (1 << a % 2 + 1);"));
  EXPECT_THAT(result, Is("WA"));
  EXPECT_EQ(log_in(result), "");
}

TEST_F(CompilerMessages, TheFirstErrorComesFirstAndAloneGetsAHint) {
  std::string warnings;
  for (int count = 0; count < 300; ++count) warnings += "printf(\"error: %s\", a);\n";
  const Json result = judge_source("a.c", sum_after(warnings + "c = d;\nc = 1"));
  EXPECT_THAT(log_in(result), AllOf(StartsWith("a.c:304:5: error"), HasSubstr("a.c:4:")));
  EXPECT_THAT(result["message"].get<std::string>(), StartsWith("a.c:304:5: error"));
  ASSERT_EQ(result["notes"].size(), 1U);
  EXPECT_THAT(result["notes"][0].get<std::string>(), HasSubstr("line 304: This name is not known"));
}

TEST_F(CompilerMessages, TheCoursesOwnFlagsGiveTheVerdictsThatTheyAlwaysDid) {
  const auto use_flags = [&](const std::string& flags) {
    scratch.write("judge.yaml",
                  "languages: {c: {compile: 'gcc " + flags + " -o {out}/main {sources}'}}\n");
  };
  use_flags("-Werror");
  EXPECT_THAT(judge_source("a.c", sum_after("if (c = 0) c++;")), Is("AC"));
  use_flags("-Werror -Wall");
  EXPECT_THAT(judge_file("a.c"), Is("CE", "== compares"));
  use_flags("-std=c99");
  EXPECT_THAT(judge_source("a.c", sum_after("if (c = 1) c++;")), Is("WA", "== compares"));
  use_flags("-Wno-parentheses");
  EXPECT_EQ(log_in(judge_file("a.c")), "");
}

TEST_F(CompilerMessages, MoreWarningsThanTheLogHoldsAreNoError) {
  // Each of these 3,000 warnings quotes the whole line.
  std::string line;
  for (int count = 0; count < 3000; ++count) line += "a==b;";
  EXPECT_THAT(judge_source("a.c", sum_after(line)), Is("AC"));
}

TEST_F(CompilerMessages, OnlyTheStudentsOwnFilesAreWarnedOfAndByTheirOwnNames) {
  scratch.write("sum/include/c/main.c",
                "#include <stdio.h>\n#include \"solution.c\"\n"
                "int main(void) { int secret; if (secret = 1) printf(\"%d\", add(1, 1)); }\n");
  const Json result = judge_source("mine.c", "int add(int a, int b) { if (a = 0) b++; return 0; }");
  EXPECT_THAT(result, Is("WA", "mine.c, line 1"));
  EXPECT_THAT(log_in(result), AllOf(StartsWith("mine.c:1:"), Not(HasSubstr("secret"))));
}

}  // namespace
}  // namespace judge::test
