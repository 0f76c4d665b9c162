#include "engine/unit/namesakes.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"

namespace judge::engine {
namespace {

/// Each case is given as "file:name".
std::string names_for(const std::string& cases) {
  const auto read = [](const std::string& id) {
    return package::UnitCase{.id = id, .name = split(id, ':')[1], .file = split(id, ':')[0]};
  };
  return join(transformed(with_distinct_names(transformed(split_words(cases), read)),
                          &package::UnitCase::name),
              " ");
}

TEST(Namesakes, ACaseIsNamedByItsPlaceOnlyWhereThatIsNeeded) {
  EXPECT_EQ(names_for("a/x.py:one b/y.py:two"), "one two");
  EXPECT_EQ(names_for("a/x.py:one b/x.py:two c/y.py:three x.py:one"), "a/one b/two c/three one");
  EXPECT_EQ(names_for("x.py:one x.py:two y.py:one"), "x.py::one two y.py::one");
  EXPECT_EQ(names_for("y.py:one x.py:one"), "y.py::one x.py::one");
  EXPECT_EQ(names_for("x.cpp:one:3 x.cpp:one:9"), "one one (2)");
}

std::vector<std::string> conflicts_of(const std::string& first, const std::string& second) {
  return conflicting_definitions({.name = "secret",
                                  .files = {{"a.cpp", first}, {"b.cpp", second}},
                                  .tests = {"a.cpp", "b.cpp"}});
}

TEST(Namesakes, TellsOfWhatTwoTestsDefineDifferently) {
  for (const char* code : {"int limit = N;", "bool fits(int n) {\n  return n < N;\n}",
                           "struct Full : Test {\n  void SetUp() { push(N); }\n};"}) {
    EXPECT_THAT(conflicts_of(replace_all(code, "N", "1"), replace_all(code, "N", "2")),
                testing::ElementsAre(testing::StartsWith("secret/a.cpp and secret/b.cpp define")))
        << code;
    EXPECT_THAT(conflicts_of(code, std::string("// A copy.\n") + code), testing::IsEmpty()) << code;
  }
}

TEST(Namesakes, LeavesAloneWhatEachTestKeepsToItself) {
  for (const char* code :
       {"static int limit = N;", "const int limit = N;", "namespace { struct S { int a = N; }; }",
        "namespace { int f() { return N; } }", "namespace partN { int f() { return N; } }",
        "TEST(Stack, CaseN) { f(N); }", "TEST_CASE(\"N\") { f(N); }",
        "int f(TypeN x) { return N; }", "int main() { return N; }", "using Value = IntN;",
        "#define LIMIT N", "REGISTER_SUITE(SomeN, Each, Range(0, N));"}) {
    EXPECT_THAT(conflicts_of(replace_all(code, "N", "1"), replace_all(code, "N", "2")),
                testing::IsEmpty())
        << code;
  }
}

}  // namespace
}  // namespace judge::engine
