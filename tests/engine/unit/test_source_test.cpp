#include "engine/unit/test_source.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"

namespace judge::engine {
namespace {

using testing::ElementsAre;

package::UnitTests stack_tests(const std::string& framework) {
  const std::vector<language::Framework> all = language::load_frameworks(Yaml::parse("", ""));
  return {.framework = *std::ranges::find(all, framework, &language::Framework::id),
          .expected_files = {"stack.h"}};
}

TEST(TestSource, IsBuiltFromOnlyTheFilesThatItIncludes) {
  const std::vector<File> pool{{"a.h", "#include \"lib/b.h\"\n"}, {"lib/b.h", ""}, {"c.h", ""}};
  const auto names = [&](const std::string& source) {
    return transformed(with_its_includes({"t.cpp", source}, pool), &File::name);
  };
  EXPECT_THAT(names("#include <a.h>\n// #include \"c.h\"\n"),
              ElementsAre("t.cpp", "a.h", "lib/b.h"));
  EXPECT_THAT(names("#include HEADER\n"), ElementsAre("t.cpp", "a.h", "lib/b.h", "c.h"));
}

TEST(TestSource, FindsTheStudentsHeaderInAnyFolder) {
  EXPECT_EQ(adapted({"t.cpp", "#include \"../src/stack.h\"\n#include <sys/types.h>\n"},
                    stack_tests("googletest"))
                .content,
            "#include \"stack.h\"\n#include <sys/types.h>\n");
}

TEST(TestSource, KeepsAnIncludeOfNothingForTheCompilerToRefuse) {
  const File source{"t.cpp", "#include \"stack.h\"\n#include\n"};
  package::UnitTests tests = stack_tests("googletest");
  tests.expected_files.emplace_back();
  EXPECT_EQ(adapted(source, tests).content, source.content);
}

TEST(TestSource, LosesItsMainAndKeepsItsLineNumbers) {
  const File source{"t.cpp", "#include \"catch.hpp\"\nint main() {\n  { run(); }\n}\nint last;\n"};
  EXPECT_EQ(adapted(source, stack_tests("catch2")).content, "\n\n\n\nint last;\n");
  EXPECT_THAT(adapted(source, stack_tests("googletest")).content,
              testing::HasSubstr("int judge_tests_main() {"));
}

TEST(TestSource, IsUnoptimisedOnlyAfterItsLastInclude) {
  const std::string text = unoptimised({"t.cpp", "#if A\n#include <a>\n#endif\nint x;\n"}).content;
  EXPECT_THAT(text, testing::StartsWith("#if A\n#include <a>\n#endif\n#ifndef __clang__"));
  EXPECT_THAT(text, testing::EndsWith("#line 3\n\nint x;\n"));
}

}  // namespace
}  // namespace judge::engine
