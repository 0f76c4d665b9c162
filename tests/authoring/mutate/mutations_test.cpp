#include "authoring/mutate/mutants/mutations.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

namespace judge::authoring::mutants {
namespace {

using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

std::vector<std::string> texts_of(const std::string& source, Syntax syntax = Syntax::c) {
  std::vector<std::string> texts;
  for (const Mutation& mutation : mutations_of(source, syntax)) {
    texts.push_back(mutated(source, mutation));
  }
  return texts;
}

TEST(Mutations, OperatorsAndConstantsChangeOneAtATime) {
  EXPECT_THAT(texts_of("x = a < 0x7Fu + -b;"),
              IsSupersetOf({"x = a <= 0x7Fu + -b;", "x = a < 0x80u + -b;", "x = a < 0x7Eu + -b;",
                            "x = a < 0x7Fu - -b;", "x = a < 0x7Fu +  b;"}));
  EXPECT_THAT(texts_of("x = a-0;"), IsSupersetOf({"x = a-(-1);", "x = a-1;"}));
  EXPECT_THAT(texts_of("x = a+-b;"), Contains("x = a- -b;"));
}

TEST(Mutations, CommentsStringsIncludesTemplatesAndStreamsAreLeftAlone) {
  EXPECT_THAT(texts_of("#include <a/b.h>\n// 1 + 2\n/* 3 < 4 */ auto s = \"5 \\\" - 6\";\n"
                       "auto r = R\"x(7 \" * 8)x\"; map<A, vector<B>> m; char c = '+';"),
              IsEmpty());
  EXPECT_THAT(texts_of("x = cout << a << (b << c);"),
              testing::ElementsAre("x = cout << a << (b >> c);"));
  EXPECT_THAT(texts_of("# 1 + 2\n'''3 < 4\n'5' - 6'''\nimport a\n", Syntax::python), IsEmpty());
}

TEST(Mutations, ConditionsAndStatementsAreDropped) {
  EXPECT_THAT(texts_of("void f() { T t = g(); if (a && b) h(t); else { s += t % M; } }"),
              IsSupersetOf({"void f() { T t = g(); if (1) h(t); else { s += t % M; } }",
                            "void f() { T t = g(); if (a ) h(t); else { s += t % M; } }",
                            "void f() { T t = g(); if (  b) h(t); else { s += t % M; } }",
                            "void f() { T t = g(); if (a && b) ; else { s += t % M; } }",
                            "void f() { T t = g(); if (a && b) h(t); else { s += t ; } }",
                            "void f() { T t = g(); if (a && b) h(t); else { ; } }"}));
  EXPECT_THAT(texts_of("T f() { T t = g(); return t; }"), IsEmpty());
  EXPECT_THAT(texts_of("if a: f(); g()\nh(x,\n  y)\n", Syntax::python),
              IsSupersetOf({"if False: f(); g()\nh(x,\n  y)\n", "if a: f(); pass\nh(x,\n  y)\n",
                            "if a: f(); g()\npass \\\n\n"}));
}

TEST(Mutations, JavaGetsItsOwnWordsForTruthAndKeepsItsGenerics) {
  EXPECT_THAT(texts_of("Map<K, List<int[]>> m; void f() { if (a) g(Math.abs(b)); }", Syntax::java),
              testing::UnorderedElementsAre(
                  "Map<K, List<int[]>> m; void f() { if (true) g(Math.abs(b)); }",
                  "Map<K, List<int[]>> m; void f() { if (false) g(Math.abs(b)); }",
                  "Map<K, List<int[]>> m; void f() { if (a) ; }",
                  "Map<K, List<int[]>> m; void f() { if (a) g((b)); }"));
}

TEST(Mutations, ANarrowerTypeTakesItsFormatsAlong) {
  const std::string source =
      R"(long long a; long long b; x = scanf("%lld %lld", &a, &b), printf("%lld", a);)";
  EXPECT_THAT(
      texts_of(source),
      IsSupersetOf(
          {R"(int a; long long b; x = scanf("%d %lld", &a, &b), printf("%lld", (a) + 0LL);)",
           R"(int a; int b; x = scanf("%d %d", &a, &b), printf("%lld", (a) + 0LL);)"}));
  EXPECT_THAT(texts_of(R"(long i; x = scanf("%ld", a + i);)"),
              Contains(R"(int i; x = scanf("%ld", a + i);)"));
  EXPECT_THAT(texts_of("using ll = long long; ll a = 1LL;"),
              IsSupersetOf({"using ll = long long; int a = 1LL;", "using ll = int; ll a = 1;"}));
  EXPECT_THAT(texts_of("#define int long long\nint a;"),
              Contains("#define int long long\nsigned a;"));
}

TEST(Mutations, WhatNoValidInputCanReachIsLeftAlone) {
  EXPECT_THAT(texts_of("int main() { ios::sync_with_stdio(false); cin.tie(0); assert(n > 0);\n"
                       "if (scanf(\"%d\", &n) != 1) return 1; return 0; }"),
              IsEmpty());
  EXPECT_THAT(texts_of("#ifdef LOCAL\nx = 1;\n#endif\nvoid f() { cerr << x + 1; }"), IsEmpty());
  EXPECT_THAT(texts_of("T n = 0; x = scanf(f, &n);"), IsEmpty());
  EXPECT_THAT(texts_of("T n = 0; x = n;"), Contains("T n = 1; x = n;"));
  EXPECT_THAT(texts_of("int main() { f(); }"), Each(Not(HasSubstr("short"))));
}

RC_GTEST_PROP(Mutations, AnyTextGivesMutantsOfAsManyLines, (bool is_python)) {
  const std::vector<std::string> pieces{
      "if",      "else", "(",     ")",      "{",       "}",      "[",   "]",      ";",
      ":",       ",",    "\n",    " ",      "long",    "int",    "x",   "<",      ">",
      ">>",      "&&",   "%",     "-",      "1",       "0x",     "\"",  "'",      "R\"",
      "#define", "/*",   "scanf", "printf", "\"%ld\"", "return", "abs", "assert", "\\"};
  std::string source;
  for (const std::string& piece :
       *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces))) {
    source += piece;
  }
  for (const std::string& text : texts_of(source, is_python ? Syntax::python : Syntax::c)) {
    RC_ASSERT(text != source);
    RC_ASSERT(std::ranges::count(text, '\n') == std::ranges::count(source, '\n'));
  }
}

}  // namespace
}  // namespace judge::authoring::mutants
