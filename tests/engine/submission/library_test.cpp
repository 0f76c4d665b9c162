#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "engine/submission/sources.hpp"

namespace judge::engine {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Sources library_of(std::vector<File> files, const std::string& usual = "cpp") {
  static const std::vector<Language> languages =
      language::load_languages(Yaml::parse("{}", "none"));
  return prepare_library({.files = std::move(files)}, languages,
                         *language::find_language(languages, usual), "");
}

TEST(Library, MayBeAHeaderAlone) {
  for (const File& beside : {File{"stack.cpp", "\n"}, File{"plot.py", "print(1)"}}) {
    const Sources sources = library_of({beside, {"stack.h", "struct Stack {};"}});
    EXPECT_EQ(sources.refusal, "");
    EXPECT_EQ(sources.language->id, "cpp");
    EXPECT_EQ(sources.main, "stack.h");
    EXPECT_THAT(sources.compiled, IsEmpty());
  }
  EXPECT_EQ(library_of({{"stack.h", "int pop();"}}, "c").language->id, "c");
}

TEST(Library, NeedsSomeCodeInItsLanguage) {
  EXPECT_EQ(library_of({{"stack.h", ""}}).refusal, "stack.h is empty, not source code");
  EXPECT_NE(library_of({{"stack.h", "int pop();"}}, "java").refusal, "");
}

TEST(Library, KeepsEverySourceWithoutADoubt) {
  const Sources sources = library_of({{"a.cpp", "int main() {}"}, {"b.cpp", "int main() {}"}});
  EXPECT_THAT(sources.compiled, ElementsAre("a.cpp", "b.cpp"));
  EXPECT_THAT(sources.notes, IsEmpty());
  EXPECT_TRUE(sources.doubts.empty());
}

TEST(Library, DoesNotCompileASourceThatItsHeaderIncludes) {
  const Sources sources = library_of(
      {{"stack.cpp", "template <class T> void pop() {}"}, {"stack.h", "#include \"stack.cpp\""}});
  EXPECT_EQ(sources.refusal, "");
  EXPECT_THAT(sources.compiled, IsEmpty());
}

}  // namespace
}  // namespace judge::engine
