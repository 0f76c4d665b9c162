#include "base/yaml.hpp"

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

}  // namespace
}  // namespace judge::test
