#include "base/yaml/yaml.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string parse_error(const std::string& text) {
  return error_of([&] { Yaml::parse(text, "a.yaml"); });
}

TEST(Yaml, AnUnknownKeyIsLocatedAndTheNearestSuggested) {
  const Yaml yaml = Yaml::parse("title: x\npionts: 3\n", "a.yaml");
  EXPECT_EQ(error_of([&] {
              yaml.allow_keys({"title", "points"});
            }),
            "a.yaml:2:1: unknown key 'pionts'\n  Did you mean 'points'?");
}

TEST(Yaml, AWrongTypeNamesTheKeyAndTheValue) {
  const Yaml yaml = Yaml::parse("limits:\n  time: 2\n", "a.yaml");
  EXPECT_THAT(error_of([&] { yaml["limits"]["time"].duration(); }),
              AllOf(HasSubstr("a.yaml:2:9"), HasSubstr("'time', but found '2'"), HasSubstr("2s")));
}

TEST(Yaml, RefusesWhatWouldSilentlyLoseData) {
  EXPECT_THAT(parse_error("a: 1\nb: 2\na: 3\n"), HasSubstr("a.yaml:3:1: 'a' is given twice"));
  EXPECT_THAT(parse_error("a: 1\n---\nb: 2\n"), HasSubstr("second YAML document"));
}

TEST(Yaml, RefusesEndlessAndExplodingValues) {
  EXPECT_THAT(parse_error("a: &a [*a]"), HasSubstr("inside the value it names"));
  EXPECT_THAT(parse_error(std::string(200, '[') + std::string(200, ']')), HasSubstr("nested"));
  EXPECT_THAT(parse_error(","), HasSubstr("not valid YAML"));
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) {
    const std::string name = "a" + std::to_string(i);
    const std::string previous = "*a" + std::to_string(i - 1);
    bomb.append(name).append(": &").append(name).append(" [");
    bomb.append(previous).append(", ").append(previous).append("]\n");
  }
  EXPECT_THAT(parse_error(bomb), HasSubstr("more than 1,000,000 values"));
}

TEST(Yaml, BlamesATab) {
  EXPECT_THAT(parse_error("a:\n  b: 1\n\tc: [\n"), HasSubstr("line 3 starts with a tab"));
}

TEST(Yaml, ReadsWindowsFiles) {
  const Scratch scratch;
  const Yaml yaml = Yaml::load(scratch.write("a.yaml",
                                             "\xEF\xBB\xBF"
                                             "a: 1,5\r\nb: yes\r\n"));
  EXPECT_EQ(yaml["a"].number(), 1.5);
  EXPECT_TRUE(yaml["b"].boolean());
  EXPECT_FALSE(yaml["c"]);
}

TEST(Yaml, AnUnclosedQuoteIsAnErrorAtItsLine) {
  for (const char* text :
       {"a: 1\nb: \"Sum\nc:\n  d: 1\n", "a: 1\nb: 'it''s\nc: 1", "a: 1\nb: \"x\\\"\n",
        "a: 1\nb: \"Sum\nc: \"other\"\nd: 1\n", "a: 1\nb: \"Sum\nc: 5\"\n",
        "a: 1\nb: [x, \"y]\nc: 1\n", "a: 1\nb: &b \"x\nc: 1\n", "é: é\n\"b: 1\n"}) {
    EXPECT_THAT(parse_error(text), AllOf(HasSubstr("a.yaml:2:"), HasSubstr("quote is not closed")))
        << text;
  }
  const Yaml yaml =
      Yaml::parse("a: \"one\n  two: 2\"\nb: it's\nc: |\n  \"x\nd: 'y\nz'\n", "a.yaml");
  EXPECT_EQ(yaml["a"].text(), "one two: 2");
  EXPECT_EQ(yaml["c"].text(), "\"x\n");
  EXPECT_EQ(yaml["d"].text(), "y z");
}

TEST(Yaml, ANoBreakSpaceIsASpaceUnlessItIsQuotedOrInABlock) {
  const Yaml yaml = Yaml::parse(
      "a:\n\u00A0\u00A0b:\u00A02\u202Fs\u00A0\nc:\u00A0'x\u00A0y'\n"
      "d:\n- e: |\n\u00A0   x\u00A0y\n    \u00A0z\n  f:\u30001\n",
      "a.yaml");
  EXPECT_EQ(yaml["a"]["b"].duration(), std::chrono::seconds(2));
  EXPECT_EQ(yaml["c"].text(), "x\u00A0y");
  EXPECT_EQ(yaml["d"].items().at(0)["e"].text(), "x\u00A0y\n\u00A0z\n");
  EXPECT_EQ(yaml["d"].items().at(0)["f"].integer(), 1);
  const Yaml flow = Yaml::parse(
      "{a: &a \"1\\n2\u00A03\n  4\u00A05\",\u00A0b: it's\u00A0so, c: *a}\u00A0# \"", "a.yaml");
  EXPECT_EQ(flow["c"].text(), "1\n2\u00A03 4\u00A05");
  EXPECT_EQ(flow["b"].text(), "it's so");
}

TEST(Yaml, ADecimalCommaIsReadBetweenBracesToo) {
  const Yaml yaml = Yaml::parse("{a: 12,5, b: 87,5,c: 1,5s, d: 0,125 }", "a.yaml");
  EXPECT_EQ(yaml.entries().size(), 4U);
  EXPECT_EQ(yaml["a"].number(), 12.5);
  EXPECT_EQ(yaml["b"].number(), 87.5);
  EXPECT_EQ(yaml["c"].duration(), std::chrono::milliseconds(1500));
  EXPECT_EQ(yaml["d"].number(), 0.125);
  EXPECT_EQ(Yaml::parse("[1,5]", "a.yaml").items().size(), 2U);
}

TEST(Yaml, AnAliasCountsWithItsDepthAndItsText) {
  const auto nested = [](const std::string& value) {
    return std::string(40, '[') + value + std::string(40, ']') + "\n";
  };
  EXPECT_THAT(parse_error("a: &a " + nested("x") + "b: " + nested("*a")),
              HasSubstr("a.yaml:2:44: nested more than 64 deep"));
  std::string aliases;
  for (int count = 0; count < 700; ++count) aliases += "*a, ";
  EXPECT_THAT(parse_error("[&a " + std::string(100'000, 'x') + ", " + aliases + "]"),
              HasSubstr("aliases stand for more than 64 MiB"));
}

TEST(Yaml, ExplainsATextThatACommaSplit) {
  const Yaml yaml = Yaml::parse("{reason: copied, see mail}", "a.yaml");
  EXPECT_THAT(error_of([&] { yaml.allow_keys({"reason"}); }),
              HasSubstr("put that value in quotes"));
}

TEST(Yaml, NamesAMarkdownFenceAndAnAmbiguousComma) {
  EXPECT_THAT(parse_error("Here it is:\n```yaml\na: 1\n```\n"),
              HasSubstr("a.yaml:2: this line is a Markdown fence"));
  EXPECT_THAT(parse_error("a: {b: 12,500, c: 1}"), HasSubstr("1:8: YAML splits this value"));
  EXPECT_THAT(parse_error("a: {time: 1, 5s}"), HasSubstr("decimals with a point"));
  EXPECT_EQ(Yaml::parse("{1: 30,2: 70}", "a.yaml")["2"].integer(), 70);
}

}  // namespace
}  // namespace judge::test
