#include "checker/header.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <climits>
#include <cmath>
#include <functional>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "checker/judge_checker.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

namespace jc = judge_checker;
using namespace std::string_literals;
using CheckBody = std::function<void(jc::Test&)>;

struct CheckedFiles {
  std::string output;
  std::string input;
  std::string answer;
  std::vector<std::string> args;
};

int run_with(std::vector<std::string> words, const CheckBody& check) {
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  return jc::run(static_cast<int>(argv.size()), argv.data(), check);
}

/// Runs a check by the validator protocol. Returns its exit status and what each feedback file
/// holds: "43 the message", "42 score.txt=7".
std::string checked(const CheckedFiles& files, const CheckBody& check) {
  const Scratch scratch;
  fs::create_directory(scratch / "feedback");
  std::vector<std::string> words = {"checker", scratch.write("in", files.input),
                                    scratch.write("ans", files.answer), scratch / "feedback/"};
  words.insert(words.end(), files.args.begin(), files.args.end());
  EXPECT_NE(std::freopen(scratch.write("out", files.output).c_str(), "rb", stdin), nullptr);

  std::string outcome = std::to_string(run_with(words, check));
  for (const fs::directory_entry& entry : list_folder(scratch / "feedback")) {
    const std::string name = entry.path().filename();
    outcome += name == "judgemessage.txt" ? " " : " " + name + "=";
    outcome += trim(read_file(entry.path()));
  }
  return outcome;
}

void read_a_digit(jc::Test& test) { test.output.integer("the digit", 0, 9); }

TEST(CheckerHeader, IsEmbeddedByteForByte) {
  EXPECT_EQ(checker::checker_header(), read_file(source_folder() / "checker/judge_checker.hpp"));
}

TEST(CheckerHeader, AcceptsOnlyWhenAllTheOutputWasRead) {
  EXPECT_EQ(checked({" \r\n7\t\n\n"}, read_a_digit), "42");
  EXPECT_EQ(checked({"7\n\nok then"}, read_a_digit),
            "43 line 3, token 1: expected the end of the output, found 'ok'");
  EXPECT_EQ(checked({"7 \0"s}, read_a_digit),
            "43 line 1, token 2: expected the end of the output, found '\\x00'");
}

TEST(CheckerHeader, SaysWhatIsWrongWithAnInteger) {
  for (const auto& [output, kind] : {std::pair{"10", "at most 9"},
                                     {"-1", "at least 0"},
                                     {"18446744073709551623", "from 0 to 9"},
                                     {"07", "an integer with no leading zero"},
                                     {"-0", "an integer with no leading zero"},
                                     {"+7", "an integer"},
                                     {"7.0", "an integer"},
                                     {"-", "an integer"}}) {
    EXPECT_EQ(checked({output}, read_a_digit),
              "43 line 1, token 1: expected the digit ("s + kind + "), found '" + output + "'");
  }
  EXPECT_EQ(checked({"\n"}, read_a_digit),
            "43 expected the digit (an integer), but the output is empty");
}

TEST(CheckerHeader, ReadsIntegersOfEveryWidth) {
  const auto check = [](jc::Test& test) {
    EXPECT_EQ(test.input.integer("padded"), 7);
    EXPECT_EQ(test.output.integer("least"), LLONG_MIN);
    EXPECT_EQ(test.output.integer<unsigned long long>("most"), ULLONG_MAX);
    EXPECT_EQ(test.output.integers<int>(2, "item"), (std::vector{1, 2}));
  };
  EXPECT_EQ(checked({"-9223372036854775808 18446744073709551615 1 2", "007"}, check), "42");
}

TEST(CheckerHeader, AHugeCountFromTheOutputAllocatesNothing) {
  const auto check = [](jc::Test& test) { test.output.integers(test.output.integer("n"), "item"); };
  EXPECT_EQ(checked({"9000000000000000000 5"}, check),
            "43 expected item 2 (an integer), but the output ends");
}

TEST(CheckerHeader, RealsAreFiniteAndDecimal) {
  const auto check = [](jc::Test& test) {
    jc::require(jc::is_close(test.output.real("x", -10, 10), 0.5, 1e-6), "not near ", 0.5);
  };
  for (const char* half : {"0.5", ".5", "+5e-1", "0.5000009"}) {
    EXPECT_EQ(checked({half}, check), "42") << half;
  }
  EXPECT_EQ(checked({"0.500002"}, check), "43 not near 0.5");
  EXPECT_THAT(checked({"11"}, check), testing::HasSubstr("x (at most 10)"));
  for (const std::string& junk : {"nan"s, "inf"s, "1e999"s, "0x.8"s, ".5e"s, "."s, ".5\0"s, ""s}) {
    EXPECT_THAT(checked({junk}, check), testing::HasSubstr("x (a number)")) << junk;
  }
}

TEST(CheckerHeader, CloseMeansAbsoluteOrRelativeAndFinite) {
  EXPECT_TRUE(jc::is_close(1e9 + 1, 1e9, 1e-6));
  EXPECT_TRUE(jc::is_close(-1e-7, 0, 1e-6));
  EXPECT_FALSE(jc::is_close(0, INFINITY, 1e-6));
  EXPECT_FALSE(jc::is_close(NAN, 0, 1e-6));
}

TEST(CheckerHeader, ReadsChoicesInAnyCase) {
  const auto check = [](jc::Test& test) {
    EXPECT_EQ(test.output.one_of("the reply", {"YES", "NO"}), "NO");
  };
  EXPECT_EQ(checked({"no"}, check), "42");
  EXPECT_EQ(checked({"not"}, check),
            "43 line 1, token 1: expected the reply (YES or NO), found 'not'");
}

TEST(CheckerHeader, MixesLinesAndTokens) {
  const auto check = [](jc::Test& test) {
    EXPECT_EQ(test.input.line("row"), " # ");
    EXPECT_EQ(test.input.rest(), "x\n");
    EXPECT_EQ(test.output.token("count"), "2");
    EXPECT_TRUE(test.output.at_line_end());
    EXPECT_EQ(test.output.line("name"), " a b");
    EXPECT_EQ(test.output.line("gap"), "");
    EXPECT_EQ(test.output.token("key"), "c");
    EXPECT_FALSE(test.output.at_line_end());
    EXPECT_EQ(test.output.line("value"), " d");
    test.output.line("one more line");
  };
  EXPECT_EQ(checked({"2 \r\n a b \r\n\nc d\n", " # \r\nx\n"}, check),
            "43 expected one more line, but the output ends");
}

TEST(CheckerHeader, NamesTheInnermostRuleThatBroke) {
  const auto check = [](jc::Test& test) {
    const auto n = jc::property("it is a number", [&] { return test.output.integer("n"); });
    jc::property("it is fine", [&] {
      jc::property("it is even", [&] { jc::require(n % 2 == 0, n, " is odd"); });
    });
  };
  EXPECT_EQ(checked({"4"}, check), "42");
  EXPECT_EQ(checked({"3"}, check), "43 3 is odd (rule: it is even)");
}

TEST(CheckerHeader, OneFunctionChecksTheAnswerAndTheOutput) {
  const auto cost = [](jc::Reader& reader) {
    const auto value = reader.integer("the cost");
    reader.require(value % 2 == 0, value, " is odd");
    return value;
  };
  const auto least = [&](jc::Test& test) {
    const auto best = cost(test.answer);
    jc::require_minimum("the cost", cost(test.output), best);
  };
  EXPECT_EQ(checked({.output = "4", .answer = "4"}, least), "42");
  EXPECT_EQ(checked({.output = "6", .answer = "4"}, least), "43 the cost is 6, but 4 is possible");
  EXPECT_EQ(checked({.output = "5", .answer = "4"}, least), "43 5 is odd");
  EXPECT_EQ(checked({.output = "4", .answer = "5"}, least), "1 the answer file is wrong: 5 is odd");
  EXPECT_EQ(checked({.output = "2", .answer = "4"}, least),
            "1 the cost is 2, which beats the answer's 4");

  const auto most = [&](jc::Test& test) { jc::require_maximum("the gain", cost(test.output), 4); };
  EXPECT_EQ(checked({"4"}, most), "42");
  EXPECT_EQ(checked({"2"}, most), "43 the gain is 2, but 4 is possible");
  EXPECT_EQ(checked({"6"}, most), "1 the gain is 6, which beats the answer's 4");
}

TEST(CheckerHeader, AScoreIsWrittenOnlyForAnAcceptedOutput) {
  const auto share = [](jc::Test& test) { test.set_score_multiplier(test.output.real("share")); };
  EXPECT_EQ(checked({"0.25"}, share), "42 score_multiplier.txt=0.25");
  EXPECT_THAT(checked({"0.25 more"}, share), testing::Not(testing::HasSubstr("score")));
  EXPECT_EQ(checked({"1.5"}, share), "1 the checker gave 1.5 for score_multiplier.txt");
  const auto points = [](jc::Test& test) { test.set_score(std::stod(test.args.at(0))); };
  EXPECT_EQ(checked({.args = {"7"}}, points), "42 score.txt=7");
  EXPECT_THAT(checked({.args = {"nan"}}, points), testing::StartsWith("1 the checker gave"));
}

TEST(CheckerHeader, AFaultOfTheProblemIsNeitherAcceptedNorRejected) {
  EXPECT_EQ(checked({}, [](jc::Test& test) { test.input.token("n"); }),
            "1 the input file is wrong: expected n, but the input is empty");
  EXPECT_THAT(checked({}, [](jc::Test& test) { test.args.at(0).clear(); }),
              testing::StartsWith("1 the checker failed: "));
  const Scratch scratch;
  EXPECT_EQ(run_with({"checker"}, read_a_digit), 1);
  EXPECT_EQ(run_with({"checker", scratch / "no", scratch / "no", scratch.path()}, read_a_digit), 1);
  EXPECT_THAT(scratch.read("judgemessage.txt"), testing::StartsWith("cannot open"));
}

TEST(CheckerHeader, MessagesAreCutAndPrintable) {
  const auto echo = [](jc::Test& test) { jc::reject(jc::quote(test.output.token("word"))); };
  EXPECT_EQ(checked({std::string(1 << 20, '9')}, echo), "43 '" + std::string(32, '9') + "...'");
  EXPECT_EQ(checked({"é答\x1B\xFF\uFEFF"}, echo), "43 'é答\\x1B\\xFF\\xEF\\xBB\\xBF'");
  EXPECT_EQ(checked({"\xC0\x80\xED\xA0\x80\xE7"}, echo), "43 '\\xC0\\x80\\xED\\xA0\\x80\\xE7'");
}

RC_GTEST_PROP(CheckerHeader, AnyOutputGivesAShortPrintableLine, (const std::string& output)) {
  const std::string outcome =
      checked({output + output + output}, [](jc::Test& test) { jc::reject(test.output.rest()); });
  RC_ASSERT(outcome.starts_with("43"));
  RC_ASSERT(outcome == printable_line(outcome));
  RC_ASSERT(outcome.size() < 320U);
}

}  // namespace
}  // namespace judge::test
