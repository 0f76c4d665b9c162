#include "language/loops.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace judge::language {
namespace {

using testing::ElementsAre;

TEST(Loops, EndWhereTheirStatementDoes) {
  const char* source = R"(int main() {
  for (int i = 0; i < n; ++i)
    if (a[i]) x++;
    else
      while (y) {
        y = f({1, 2});
      }
  do {
    // for (;;)
    puts("while (1) {");
  } while (x);
  while (z);
  done();
})";
  EXPECT_THAT(loops_in(source, Syntax::c),
              ElementsAre(Loop{2, 7}, Loop{5, 7}, Loop{8, 11}, Loop{12, 12}));
}

TEST(Loops, AMacroMayStandForTheHead) {
  const char* source = R"(#define rep(i, n) for (int i = 0; i < (n); ++i)
#define swap(a, b) do { t = a; a = b; b = t; } while (0)
void f() {
  rep(i, 3) {
    swap(x, y);
  }
})";
  EXPECT_THAT(loops_in(source, Syntax::c), ElementsAre(Loop{4, 6}));
}

TEST(Loops, ATryTakesItsHandlersAlong) {
  const char* source =
      "while (true)\n  try { a(); }\n  catch (E e) { b(); }\n  finally { c(); }\nd();";
  EXPECT_THAT(loops_in(source, Syntax::java), ElementsAre(Loop{1, 4}));
}

TEST(Loops, InPythonTheyEndWithTheIndentation) {
  const char* source = R"(while n:
    for x in [1,
2]:
        n -= x

# for ever
    n += 1
total = sum(
    x for x in v)
print("for")
)";
  EXPECT_THAT(loops_in(source, Syntax::python), ElementsAre(Loop{1, 7}, Loop{2, 4}, Loop{8, 9}));
}

TEST(Loops, AnyTextGivesLinesThatItHas) {
  const auto word =
      rc::gen::element<std::string>("for", "while", "do", "if", "else", "try", "catch", "finally",
                                    "(", ")", "{", "}", ";", "\n", " ", "x");
  EXPECT_TRUE(rc::check([&] {
    std::string source;
    for (const std::string& each : *rc::gen::container<std::vector<std::string>>(word)) {
      source += each + " ";
    }
    const auto lines = static_cast<size_t>(std::ranges::count(source, '\n')) + 1;
    for (const Syntax syntax : {Syntax::c, Syntax::python}) {
      for (const Loop& loop : loops_in(source, syntax)) {
        RC_ASSERT(loop.first_line >= size_t{1});
        RC_ASSERT(loop.first_line <= loop.last_line);
        RC_ASSERT(loop.last_line <= lines);
      }
    }
  }));
}

}  // namespace
}  // namespace judge::language
