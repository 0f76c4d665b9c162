#include "engine/submission/included.hpp"

#include <gmock/gmock.h>

namespace judge::test {
namespace {

/// The name that the submission's file gets beside this driver, in the problem "median".
std::string name_beside(const File& driver, std::vector<File> files) {
  const std::vector<Language> languages = language::load_languages(Yaml::parse("{}", "none"));
  Problem problem;
  problem.id = "median";
  problem.included["default"] = {driver};
  return engine::prepare_solution({.files = std::move(files)}, languages, problem).own_main;
}

TEST(Driver, GetsTheSolutionUnderTheNameOfTheModuleThatItImports) {
  const File driver{"__main__.py", "import sys, json\nfrom solution import median, mean\n"};
  for (const char* name :
       {"hw3.py", "median.py", "mean.py", "json.py", "a.py3", "src/solution.py", "__main__.py"}) {
    EXPECT_EQ(name_beside(driver, {{name, "x = 1\n"}}), "solution.py") << name;
  }
  EXPECT_EQ(name_beside({"main.py", "from median import solution\n"}, {{"a.py", "x = 1\n"}}),
            "median.py");
  EXPECT_EQ(name_beside({"main.py", "import stats as solution\n"}, {{"stats.py", "x = 1\n"}}),
            "stats.py");
}

TEST(Driver, FindsTheSolutionAmongSeveralFiles) {
  const File driver{"__main__.py", "from solution import median\n"};
  EXPECT_EQ(name_beside(driver, {{"helper.py", "x = 1\n"}, {"median.py", "import helper\n"}}),
            "solution.py");
}

TEST(Driver, NamesTheSolutionInEachLanguage) {
  EXPECT_EQ(name_beside({"main.js", "const { median } = require('./solution');\n"},
                        {{"median.js", "x = 1\n"}}),
            "solution.js");
  EXPECT_EQ(name_beside({"main.cpp", "#include \"solution.cpp\"\n"}, {{"median.cc", "int x;\n"}}),
            "solution.cpp");
  EXPECT_EQ(name_beside({"main.rs", "mod solution; use solution::median;\n"},
                        {{"median.rs", "fn f() {}\n"}}),
            "solution.rs");
}

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

engine::Sources beside(std::vector<File> included, std::vector<File> files) {
  static const auto languages = language::load_languages(Yaml::parse("{}", "none"));
  Problem problem;
  problem.id = "stack";
  problem.included["default"] = std::move(included);
  return engine::prepare_solution({.files = std::move(files)}, languages, problem);
}

std::string text_in(const engine::Sources& sources, const std::string& name) {
  const auto file = std::ranges::find(sources.files, name, &File::name);
  return file == sources.files.end() ? "no such file" : file->content;
}

const File stack_driver{"main.cpp", "#include \"stack.h\"\nint main() { return Stack().pop(); }\n"};
const File stack_header{"stack.h", "struct Stack { int pop(); };\n"};
const std::string stack_body = "#include \"stack.h\"\nint Stack::pop() { return 0; }\n";

TEST(Driver, AScriptNamedAfterTheProblemComesBeforeAMainThatTriesIt) {
  const engine::Sources sources = beside({{"__main__.py", "import solution\n"}},
                                         {{"main.py", "import stack\n"}, {"stack.py", "x = 1\n"}});
  EXPECT_EQ(text_in(sources, "solution.py"), "x = 1\n");
}

TEST(Driver, TakesAHeaderAloneUnderAnyLikelyName) {
  for (const std::string name : {"Stack.hpp", "ada.h"}) {
    const engine::Sources sources = beside({stack_driver}, {{name, stack_header.content}});
    EXPECT_THAT(sources.compiled, ElementsAre("main.cpp"));
    EXPECT_EQ(text_in(sources, "stack.h"), "#include \"" + name + "\"\n");
  }
  const File with_math{"main.cpp", "#include \"math.h\"\n" + stack_driver.content};
  EXPECT_EQ(text_in(beside({with_math}, {{"ada.h", "int x;\n"}}), "math.h"), "no such file");
  EXPECT_THAT(beside({{"main.py", "import stack\n"}}, {stack_header}).refusal,
              HasSubstr("no known language"));
}

TEST(Driver, SaysWhenAHeaderCouldBeForEitherOfTwo) {
  EXPECT_THAT(beside({stack_driver}, {stack_header}).doubts, IsEmpty());
  const File c_driver{"main.c", stack_driver.content};
  EXPECT_EQ(beside({c_driver}, {stack_header}).language->id, "c");
  EXPECT_EQ(beside({stack_driver, c_driver}, {stack_header}).doubts.size(), 1);
}

TEST(OwnMain, IsLeftOutUnlessItsFileHoldsWork) {
  const std::string trial = "#include \"stack.h\"\nvoid show() {}\nint main() { show(); }\n";
  engine::Sources sources =
      beside({stack_driver},
             {{"demo.cpp", trial}, {"main.cpp", trial}, {"stack.cpp", stack_body}, stack_header});
  EXPECT_THAT(sources.compiled, ElementsAre("stack.cpp", "main.cpp"));
  EXPECT_THAT(sources.notes, ElementsAre(HasSubstr("demo.cpp, main.cpp")));
  EXPECT_THAT(sources.doubts, IsEmpty());

  sources = beside({stack_driver}, {{"main.cpp", stack_body + "int main() {\n}\n"}, stack_header});
  ASSERT_EQ(sources.compiled.size(), 2);
  EXPECT_EQ(text_in(sources, sources.own_main), stack_body + "int own_main_1() {\n return 0; }\n");
  EXPECT_EQ(sources.handed_in_as.at(sources.own_main), "main.cpp");
}

TEST(OwnMain, TheAddedReturnDoesNotJoinTheWordBeforeIt) {
  const std::string start = stack_body + "#define END return 0;\nint ";
  const engine::Sources sources =
      beside({stack_driver}, {{"main.cpp", start + "main() { END}\n"}, stack_header});
  EXPECT_EQ(text_in(sources, sources.own_main), start + "own_main_1() { END return 0; }\n");
}

TEST(OwnMain, OfTwoVersionsOneIsTakenAndTheTeacherIsTold) {
  const File driver{"main.c", "int add(int, int);\nint main(void) { return add(1, 2); }\n"};
  const std::string version = "int add(int a, int b) { return a + b; }\nint main(void) {}\n";
  const engine::Sources sources = beside({driver}, {{"one.c", version}, {"two.c", version}});
  EXPECT_THAT(sources.compiled, ElementsAre("two.c", "main.c"));
  ASSERT_EQ(sources.doubts.size(), 1);
  EXPECT_THAT(sources.doubts[0].reason, HasSubstr("one.c"));
}

TEST(OwnMain, StaysWhereTheDriverCallsIt) {
  const File driver{"main.c",
                    "#define main theirs\n#include \"solution.c\"\n#undef main\n"
                    "int main(void) { return theirs(); }\n"};
  EXPECT_EQ(text_in(beside({driver}, {{"a.c", "int main(void) {}\n"}}), "solution.c"),
            "int main(void) {}\n");
}

TEST(Driver, IsHiddenWithTheCodeThatOnlyItUses) {
  const engine::Sources sources =
      beside({stack_driver, {"checks.h", ""}, {"node.h", "#include \"item.h\"\n"}, {"item.h", ""}},
             {{"stack.h", "#include \"node.h\"\n#include \"main.cpp\"\n// checks\n"}});
  EXPECT_THAT(sources.hidden, UnorderedElementsAre("main.cpp", "checks.h"));
}

TEST(ReplacedHeader, IsFoundInAnyFolderAndItsLossesAreNamed) {
  const File own{"src/stack.h", "struct Stack { int pop(); void clear(); int size; };\n"};
  const engine::Sources sources =
      beside({stack_driver, stack_header}, {{"src/stack.cpp", stack_body}, own});
  EXPECT_EQ(text_in(sources, own.name), "#include \"../stack.h\"\n");
  EXPECT_THAT(sources.notes, ElementsAre(HasSubstr("was not compiled: clear, size.")));

  const File unrelated{"lib/stack.h", "struct Frame {};\n"};
  EXPECT_EQ(text_in(beside({stack_driver, stack_header}, {unrelated}), unrelated.name),
            unrelated.content);
}

}  // namespace
}  // namespace judge::test
