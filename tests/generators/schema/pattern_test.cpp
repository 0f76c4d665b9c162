#include "generators/schema/pattern.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <regex>

#include "base/strings.hpp"
#include "tests/support/scratch.hpp"

namespace judge::gen {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Pattern compiled(const std::string& text) { return {text, {"input.yaml", 2}}; }

std::string any_pattern(int depth) {
  const auto pick = [](const std::vector<std::string>& texts) {
    return *rc::gen::resize(100, rc::gen::elementOf(texts));
  };
  std::string text;
  do {
    text += depth < 2 && pick({"", "", "group"}) == "group"
                ? "(" + any_pattern(depth + 1) + ")" + pick({"", "?", "{2}", "{0,2}"})
                : pick({"a", "b", "[ab]", "[^a]", "\\d", "."}) +
                      pick({"", "", "?", "*", "+", "{2}", "{1,2}", "{2,}"});
    text += pick({"", "", "", "|"});
  } while (pick({"", "more"}) == "more" && text.size() < 12);
  return text;
}

TEST(Pattern, AgreesWithTheStandardLibrary) {
  std::vector<std::string> texts{""};
  for (size_t i = 0; texts[i].size() < 4; ++i) {
    for (const char c : {'a', 'b', '0'}) texts.push_back(texts[i] + c);
  }
  EXPECT_TRUE(rc::check([&] {
    const std::string written = any_pattern(0);
    RC_LOG() << written;
    const Pattern ours = compiled(written);
    const std::regex theirs(written);
    std::vector<bool> has_length(5);
    for (const std::string& text : texts) {
      RC_ASSERT(ours.matches(text) == std::regex_match(text, theirs));
      if (ours.matches(text)) has_length[text.size()] = true;
    }
    for (size_t length = 0; length < has_length.size(); ++length) {
      RC_ASSERT(ours.can_end(Pattern::start, length) == bool{has_length[length]});
    }
    for (const std::string& example : ours.examples()) RC_ASSERT(ours.matches(example));
  }));
}

TEST(Pattern, KnowsTheLengthsOfItsMatches) {
  const Pattern code = compiled("^[A-Z]{2,3}-?\\d$");
  EXPECT_EQ(code.shortest(), 3U);
  EXPECT_EQ(code.longest(), 5U);
  const Pattern odd = compiled("a(bb)*");
  EXPECT_EQ(odd.longest(), std::nullopt);
  EXPECT_TRUE(odd.can_end(Pattern::start, 1'000'001));
  EXPECT_FALSE(odd.can_end(Pattern::start, 1'000'000));
  EXPECT_EQ(compiled(".{1,1000}").longest(), 1000U);
}

TEST(Pattern, ReadsClassesAsOtherToolsDo) {
  EXPECT_EQ(compiled("[]a-c-]").alphabet(), "abc-]");
  EXPECT_EQ(compiled("[+\\-.]Z\\.x\\d").alphabet(), "0123456789xZ+-.");
  EXPECT_TRUE(compiled(pattern_for("a.(b)\\ {2}$")).matches("a.(b)\\ {2}$"));
}

TEST(Pattern, HasExamplesForEachBranchAndEachEndOfARange) {
  EXPECT_THAT(compiled("20[0-9]{2}-(0[1-9]|1[0-2])").examples(),
              ElementsAre("2000-01", "2099-09", "2000-10", "2099-12"));
  EXPECT_THAT(compiled("x[ab]{0,3}").examples(), ElementsAre("x", "xaaa", "xbbb"));
}

TEST(Pattern, RefusesWhatItCannotReadAndSaysWhy) {
  const std::pair<const char*, const char*> cases[] = {{"(a", "a '(' is not closed"},
                                                       {"a)", "a ')' closes nothing"},
                                                       {"[a", "a '[' is not closed"},
                                                       {"[z-a]", "has no end above it"},
                                                       {"[[:digit:]]", "named classes"},
                                                       {"(?=a)b", "cannot start with '?'"},
                                                       {"(a)\\1", "'\\1' has no meaning"},
                                                       {"a\\", "has no meaning"},
                                                       {"+a", "write \\+"},
                                                       {"a+?", "'?' cannot stand at character 3"},
                                                       {"a{n}", "add 'length: n'"},
                                                       {"a{3,2}", "do not hold a count"},
                                                       {"a{1001}", "at most 1,000 times"},
                                                       {"é", "only printable ASCII"},
                                                       {"[^ -~]", "leaves no character"},
                                                       {"()", "has no character"},
                                                       {"(a{1000}){1000}", "too intricate"},
                                                       {"[ab]*a[ab]{30}", "too intricate"}};
  for (const auto& each : cases) {
    EXPECT_THAT(test::error_of([&] { compiled(each.first); }), HasSubstr(each.second));
  }
}

}  // namespace
}  // namespace judge::gen
