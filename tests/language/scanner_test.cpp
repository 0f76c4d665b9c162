#include "language/scanner.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/strings.hpp"
#include "language/outline.hpp"

namespace judge::language {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using Kind = Token::Kind;
using Texts = std::vector<std::string>;

std::vector<Token> tokens_of(std::string_view source, Syntax syntax) {
  std::vector<Token> tokens;
  for (size_t at = 0; const std::optional<Token> token = next_token(source, at, syntax);) {
    tokens.push_back(*token);
    at = token->offset + token->text.size();
  }
  return tokens;
}

Texts texts_of(Kind kind, std::string_view source, Syntax syntax = Syntax::c) {
  Texts texts;
  for (const Token& token : tokens_of(source, syntax)) {
    if (token.kind == kind) texts.emplace_back(token.text);
  }
  return texts;
}

std::string live_words(std::string_view source) {
  std::string words;
  for_each_live_line(source, Syntax::c, [&](Line line) {
    if (!line[0].is("#")) words += text_of(line);
  });
  return words;
}

TEST(Scanner, TellsCommentsFromStringsInC) {
  const std::string source = "a /* \" */ \"/* \\\" //\" '\"' // x \\\n y\nb /*/ never closed";
  EXPECT_THAT(texts_of(Kind::comment, source),
              ElementsAre("/* \" */", "// x \\\n y", "/*/ never closed"));
  EXPECT_THAT(texts_of(Kind::string, source), ElementsAre("\"/* \\\" //\"", "'\"'"));
  EXPECT_THAT(texts_of(Kind::word, source), ElementsAre("a", "b"));
}

TEST(Scanner, KnowsRawStringsPrefixesAndDigitSeparators) {
  EXPECT_THAT(texts_of(Kind::string, "u8R\"x(a\n)\" \\)x\" L'b' FOR\"(\" R\"c\""),
              ElementsAre("u8R\"x(a\n)\" \\)x\"", "L'b'", "\"(\"", "R\"c\""));
  EXPECT_THAT(texts_of(Kind::number, "1'000'000 + .5e-3f - 0xE+1, x1"),
              ElementsAre("1'000'000", ".5e-3f", "0xE", "1"));
}

TEST(Scanner, AStrayQuoteSpoilsOnlyItsLine) {
  EXPECT_THAT(texts_of(Kind::word, "#error don't\nint a;"),
              ElementsAre("error", "don", "int", "a"));
}

TEST(Scanner, SymbolsDependOnTheSyntax) {
  EXPECT_THAT(texts_of(Kind::symbol, "a<<=**p--->b"), ElementsAre("<<=", "*", "*", "--", "->"));
  EXPECT_THAT(texts_of(Kind::symbol, "a//b**--c[::2]", Syntax::python),
              ElementsAre("//", "**", "-", "-", "[", ":", ":", "]"));
}

TEST(Scanner, KnowsTheQuotesOfEachLanguage) {
  const auto strings = [](const char* file, const char* source) {
    return texts_of(Kind::string, source, syntax_of(file));
  };
  EXPECT_THAT(strings("a.PY", "rb'\\'#' # 'no'\n'''a\n'b'''"),
              ElementsAre("rb'\\'#'", "'''a\n'b'''"));
  EXPECT_THAT(strings("A.java", "// \\\n\"\"\"\n\"a\" \"\"\""),
              ElementsAre("\"\"\"\n\"a\" \"\"\""));
  EXPECT_THAT(strings("a.rs", "&'a str = r#\"\"\\\"#; 'b' &'static r\"\\\""),
              ElementsAre("r#\"\"\\\"#", "'b'", "r\"\\\""));
  EXPECT_THAT(strings("a.go", "`\\` `\n`"), ElementsAre("`\\`", "`\n`"));
  EXPECT_THAT(strings("a.js", "`\\`\n`"), ElementsAre("`\\`\n`"));
  EXPECT_THAT(strings("a.pas", "{ 'no' } 'C:\\' (* 'no' *)"), ElementsAre("'C:\\'"));
  EXPECT_THAT(texts_of(Kind::number, "array[1..10]", Syntax::pascal)[0], "1");
  EXPECT_EQ(syntax_of("a.kt"), Syntax::c);
}

TEST(Scanner, LinesLoseTheirCommentsAndMayBeContinued) {
  Texts lines;
  for_each_line("\n/* a */ b c // d\n\n e \\\r\n f", Syntax::c,
                [&](Line line) { lines.emplace_back(text_of(line)); });
  EXPECT_THAT(lines, ElementsAre("b c", "e \\\r\n f"));
}

TEST(Scanner, CodeForTheAuthorsMachineIsNotLive) {
  EXPECT_EQ(live_words("a\n#ifdef LOCAL\nx\n#if A\nx\n#else\nx\n#endif\nx\n#else\nb\n#endif\nc"),
            "abc");
  EXPECT_EQ(live_words("# ifndef ONLINE_JUDGE\nx\n#endif\n#if 0\nx\n#elif B\na\n#endif"), "a");
  EXPECT_EQ(live_words("#define A\n#ifdef A\na\n#ifdef __linux__\nb\n#ifdef ONLINE_JUDGE\nc"),
            "abc");
}

TEST(Scanner, SettlesEachWayToAskWhetherThisIsTheJudge) {
  const auto live_under = [](const std::string& condition) {
    return live_words(condition + "\nyes\n#else\nno\n#endif\n.");
  };
  for (const char* holds : {"#ifdef ONLINE_JUDGE", "#if ONLINE_JUDGE", "#if defined ONLINE_JUDGE",
                            "#ifndef LOCAL", "#if !defined(LOCAL)", "#if 1"}) {
    EXPECT_EQ(live_under(holds), "yes.") << holds;
  }
  for (const char* fails : {"#if defined(LOCAL)", "#if !defined(ONLINE_JUDGE)", "#if !ONLINE_JUDGE",
                            "#if 0\nx\n#elif defined(LOCAL)"}) {
    EXPECT_EQ(live_under(fails), "no.") << fails;
  }
  for (const char* open :
       {"#if defined(LOCAL) || N > 1", "#if 0 || N", "#if", "#if !",
        "#if N\n#define LOCAL\n#endif\n#ifdef LOCAL", "#undef ONLINE_JUDGE\n#ifdef ONLINE_JUDGE"}) {
    EXPECT_EQ(live_under(open), "yesno.") << open;
  }
  EXPECT_EQ(live_words("#endif\na\n#else\nb\n#if 1\nc\n#elif 1\nx\n#else\nx"), "abc");
}

// A scanner that read ahead from each of these and came back would take hours.
TEST(Scanner, HostileRepeatsAreReadOnce) {
  for (const std::string piece : {"R\"", "R\"(", "/*", "'a", "\"\\", "#ifdef A\n", "1e+", "b "}) {
    std::string source;
    while (source.size() < 200'000) source += piece;
    for (const Syntax syntax : {Syntax::c, Syntax::rust}) {
      const Token last = tokens_of(source, syntax).back();
      EXPECT_EQ(trim(source.substr(last.offset + last.text.size())), "") << piece;
    }
  }
}

RC_GTEST_PROP(Scanner, FindsTheTokensThatASourceWasMadeOf, ()) {
  const std::vector<std::pair<Kind, std::string>> pieces{
      {Kind::word, "main"},          {Kind::word, "R"},           {Kind::word, "é_$1"},
      {Kind::number, "1'0.e+5"},     {Kind::symbol, "<<="},       {Kind::symbol, "/"},
      {Kind::string, "\"\\\\\""},    {Kind::string, "\"/*'\""},   {Kind::string, "'\\''"},
      {Kind::string, "R\"(\"\n)\""}, {Kind::comment, "/*\n\"*/"}, {Kind::line_end, "\n"}};
  const auto chosen = *rc::gen::container<std::vector<size_t>>(rc::gen::inRange<size_t>(0, 1200));
  std::string source;
  for (const size_t each : chosen) {
    source += pieces[each % pieces.size()].second + (each % 5 == 0 ? " \\\n" : "\t");
  }
  const std::vector<Token> tokens = tokens_of(source, Syntax::c);
  RC_ASSERT(tokens.size() == chosen.size());
  for (size_t index = 0; index < tokens.size(); ++index) {
    const auto& piece = pieces[chosen[index] % pieces.size()];
    RC_ASSERT(tokens[index].kind == piece.first);
    RC_ASSERT(source.substr(tokens[index].offset, tokens[index].text.size()) == piece.second);
  }
}

RC_GTEST_PROP(Scanner, LosesNothingButBlanksOfAnyText, ()) {
  const auto source = *rc::gen::container<std::string>(
      rc::gen::elementOf(std::string("\"\"''`/*#(){}rR1.e+ \n\r\xFF")));
  const auto syntax = static_cast<Syntax>(*rc::gen::resize(100, rc::gen::inRange(0, 7)));
  std::string joined;
  for (const Token& token : tokens_of(source, syntax)) joined += token.text;
  RC_ASSERT(join(split_words(joined), "") == join(split_words(source), ""));
}

TEST(Outline, FindsMainOnlyInCode) {
  for (const char* source : {"int main() {}", "int32_t main (void)", "int\nmain()", "int main\n()",
                             "class A { static void main(String[] a) {} }"}) {
    EXPECT_TRUE(outline_of(source, Syntax::c).defines_main) << source;
  }
  for (const char* source : {"a; /*\nint main() {}\n*/", "puts(\"int main()\");", "int domain();",
                             "Other.main(a);", "package main\n", "program = 1"}) {
    EXPECT_FALSE(outline_of(source, Syntax::c).defines_main) << source;
  }
  EXPECT_TRUE(outline_of("program sum;", Syntax::pascal).defines_main);
  EXPECT_FALSE(outline_of("def main():\n  pass\n", Syntax::python).defines_main);
  EXPECT_TRUE(outline_of("def main():\n  pass\nmain()\n", Syntax::python).defines_main);
}

TEST(Outline, ListsWhatIsIncludedOrImported) {
  EXPECT_THAT(
      outline_of("# include \"lib/a.h\"\n// #include \"b.h\"\n#include <c.h>", Syntax::c).includes,
      ElementsAre("a.h"));
  EXPECT_THAT(outline_of("from a.b import c  # d\n'''\nimport e\n'''\nf", Syntax::python).imports,
              ElementsAre("a", "b", "c", "from", "import"));
  EXPECT_THAT(outline_of("require('./lib/my-sum.js')", Syntax::javascript).imports,
              IsSupersetOf({"my-sum"}));
  EXPECT_THAT(outline_of("pub mod a;", Syntax::rust).imports, IsSupersetOf({"a"}));
  EXPECT_THAT(outline_of("mod = a", Syntax::python).imports, IsEmpty());
  EXPECT_TRUE(outline_of("#include <gtest/gtest.h>", Syntax::c).is_unit_test);
  EXPECT_TRUE(outline_of("#include <catch2/catch.hpp>", Syntax::c).is_unit_test);
  EXPECT_TRUE(outline_of("#include \"doctest.h\"", Syntax::c).is_unit_test);
  EXPECT_FALSE(outline_of("import doctest", Syntax::python).is_unit_test);
  EXPECT_FALSE(outline_of("import sys  # not pytest", Syntax::python).is_unit_test);
}

}  // namespace
}  // namespace judge::language
