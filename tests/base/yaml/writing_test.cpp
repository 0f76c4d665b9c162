#include "base/yaml/writing.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace judge::test {
namespace {

TEST(YamlDraft, QuotesWhatAnotherReaderCouldTakeForSomethingElse) {
  YamlDraft draft;
  draft["name"]["no"] = "yes";
  draft["args"] = std::vector<std::string>{"1", "a b"};
  draft["limits"]["time"] = 1.5;
  draft["1"] = true;
  draft["until"] = YamlDraft::bare("2030-01-01");
  draft["none"] = YamlDraft();
  EXPECT_EQ(draft.text(),
            "name:\n  \"no\": \"yes\"\nargs: [\"1\", \"a b\"]\nlimits:\n  time: 1.5\n\"1\": true\n"
            "until: 2030-01-01\nnone: {}\n");
  EXPECT_EQ(YamlDraft().text(), "{}\n");
}

TEST(YamlDraft, ACopyKeepsTheTypesOfWhatWasRead) {
  const Yaml read = Yaml::parse("a: [1, '2', 3s, true, {b: [], c: }]\nd: 1,5\n", "a.yaml");
  EXPECT_EQ(YamlDraft(read).text(), "a: [1, \"2\", \"3s\", true, {b: [], c: ~}]\nd: \"1,5\"\n");
}

RC_GTEST_PROP(YamlDraft, AnyTextIsReadBackAsAKeyAndAsAValue, ()) {
  const std::vector<std::string> pieces{"a",  "null", " ", "\n", "\t", "\r", "\"", "'",     "\\",
                                        ": ", "#",    "-", "[",  ",",  "é",  "\1", "\u00A0"};
  std::string text;
  for (const std::string& piece :
       *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces))) {
    text += piece;
  }
  YamlDraft draft;
  draft[text] = text;
  RC_ASSERT(Yaml::parse(draft.text(), "a.yaml")[text].text() == text);
}

}  // namespace
}  // namespace judge::test
