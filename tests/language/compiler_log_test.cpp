#include "language/compiler_log.hpp"

#include <gmock/gmock.h>

namespace judge::language {
namespace {

std::string arranged(std::string_view log, const std::vector<File>& files = {}) {
  return arrange_messages(read_compiler_log(log, files), {.ignored_warnings = {"style"}},
                          {"driver.c"});
}

Language changed_c(const std::string& settings) {
  return *find_language(load_languages(Yaml::parse("c: " + settings, "judge.yaml")), "c");
}

TEST(CompilerLog, PutsErrorsFirstAndDropsWhatIsNotAboutTheProgram) {
  EXPECT_EQ(arranged("a b.c: In function 'main':\n"
                     "a b.c:2:1: warning: odd\n    2 | puts(\"x: error: y\");\n"
                     "a b.c:3:1: warning: bad style\n    3 | z\n"
                     "./driver.c:3:1: warning: odd\n    3 | secret\n"
                     "/usr/include/x.h:9:1: warning: odd\n    9 | library\n"
                     "a b.c:4:1: error: wrong\n    4 | w\n"
                     "/usr/include/x.h:1:1: note: declared here\n    1 | library\n"
                     "a b.c:1:1: note: see here\ncompilation terminated.\n"),
            "a b.c:4:1: error: wrong\n    4 | w\na b.c:1:1: note: see here\n"
            "a b.c:2:1: warning: odd\n    2 | puts(\"x: error: y\");\n");
}

TEST(CompilerLog, MovesAnErrorInATemplateToTheLineThatUsedIt) {
  EXPECT_EQ(arranged("In file included from /usr/algorithm:60,\n                 from a.cpp:1:\n"
                     "/usr/ops.h: In instantiation of 'bool less()':\n"
                     "/usr/algo.h:18:1:   required from 'void sort()'\n"
                     "a.cpp:2:12:   required from here\n"
                     "/usr/ops.h:45:23: error: no match\n   45 | library\n"
                     "/usr/ops.h:98:2: error: no match again\n   98 | library\n",
                     {{"a.cpp", "#include <algorithm>\nsort();\n"}}),
            "a.cpp:2: error: no match\n    2 | sort();\n");
}

TEST(CompilerLog, KeepsALibrarysWarningOnlyIfItIsAboutAVariableOfTheProgram) {
  const std::string warning =
      "In member function 'print',\n    inlined from 'int main()' at a.cpp:4:9:\n"
      "/usr/ostream:167:25: warning: 'x' is unset\n  167 | library\n";
  EXPECT_EQ(arranged(warning), "");
  EXPECT_EQ(arranged(warning + "a.cpp: In function 'int main()':\na.cpp:3:8: note: declared\n"),
            "a.cpp:4: warning: 'x' is unset\na.cpp:3:8: note: declared\n");
}

TEST(CompilerLog, CountsWhatItLeavesOut) {
  std::string log;
  for (int line = 1; line <= 9; ++line) log += "a.c:" + std::to_string(line) + ": error: no\n";
  EXPECT_THAT(arranged(log), testing::EndsWith("a.c:4: error: no\n[5 more errors]\n"));
}

TEST(CompilerLog, KeepsALogInAnotherForm) {
  const std::string log = "error[E0425]: no value\n --> a.rs:1:2\n  |\n1 | x\n\nerror: aborting\n";
  EXPECT_EQ(arranged(log), log);
}

TEST(CompilerLog, RenamesOnlyTheFilesOfMessages) {
  EXPECT_EQ(with_file_names("A.java:1: error: A.java:\n  File \"s.py\", line 1\n",
                            {{"A.java", "sum.java"}, {"s.py", "mine.py"}}),
            "sum.java:1: error: A.java:\n  File \"mine.py\", line 1\n");
}

TEST(CompilerLog, AHintIsChosenByTheMessageAndNotByTheQuotedSource) {
  const Language c =
      changed_c("{message_hints: [{when: x, with: y, say: Both.}, {when: [x, z], say: One.}]}");
  EXPECT_THAT(advice_on("a.c:1:1: warning: q\n 1 | x y\na.c:2:1: warning: x\n 2 | y\n"
                        "a.c:3:1: warning: x\na.c:4:1: warning: z\n",
                        c),
              testing::ElementsAre("a.c, line 2: Both.", "a.c, line 3: One."));
}

TEST(CompilerLog, AnotherCompilerDoesNotGetTheBuiltInWarningFlags) {
  EXPECT_THAT(changed_c("{compile: /opt/bin/gcc-13}").warning_flags, testing::Contains("-Wformat"));
  EXPECT_THAT(changed_c("{compile: tcc}").warning_flags, testing::IsEmpty());
  EXPECT_THAT(changed_c("{compile: tcc, warning_flags: -Wall}").warning_flags,
              testing::ElementsAre("-Wall"));
}

}  // namespace
}  // namespace judge::language
