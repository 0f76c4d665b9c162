#include "checker/compare.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

/// The message, or "same".
std::string compared(std::string_view answer, std::string_view output,
                     std::string_view flags = "") {
  const auto difference =
      checker::compare(answer, output, checker::parse_comparison(split_words(flags)));
  return difference ? difference->message : "same";
}

std::string flag_error(const std::vector<std::string>& args) {
  return error_of([&] { checker::parse_comparison(args); });
}

TEST(Compare, IgnoresSpacingAndAsciiCaseByDefault) {
  EXPECT_EQ(compared("Yes\n1 2\n", " \tyES\v1\f\r\n2"), "same");
  EXPECT_EQ(compared("", " \n"), "same");
  EXPECT_NE(compared("É", "é"), "same");
  EXPECT_NE(compared("[", "{"), "same");
  EXPECT_NE(compared("1 2", "12"), "same");
  EXPECT_NE(compared("12", "1 2"), "same");
  EXPECT_NE(compared("a", "a\0b"s), "same");
}

TEST(Compare, NamesTheLineAndTokenOfTheOutput) {
  EXPECT_EQ(compared("1\n2 3 07\n", "1\n2 3 7\n"), "line 2, token 3: expected '07', found '7'");
  EXPECT_EQ(compared("1 2 3\n", "1\n\n  2 34\n"), "line 3, token 2: expected '3', found '34'");
}

TEST(Compare, SaysWhenTheOutputIsTooShortOrTooLong) {
  EXPECT_EQ(compared("9E\n", "\n"), "line 1, token 1: expected '9E', but the output is empty");
  EXPECT_EQ(compared("1\n2 3\n", "1 2"), "line 2, token 2: expected '3', but the output ends");
  EXPECT_EQ(compared("1\n", "1\ndone\n"),
            "line 2, token 1: expected the end of the output, found 'done'");
  EXPECT_EQ(compared("", "0"), "line 1, token 1: expected no output, found '0'");
}

TEST(Compare, SaysWhenOnlyTheCaseDiffers) {
  EXPECT_EQ(compared("9E", "9e", "case_sensitive"),
            "line 1, token 1: expected '9E', found '9e' (letter case matters)");
}

TEST(Compare, SaysWhenOnlyTheSpacingDiffers) {
  const auto spaced = [](auto answer, auto output) {
    return compared(answer, output, "space_change_sensitive");
  };
  EXPECT_EQ(spaced("a b\n", "A B\n"), "same");
  EXPECT_EQ(spaced("1 2\n", "1 2"),
            "line 1, after token 2: expected a line break, found nothing (spacing matters)");
  EXPECT_EQ(spaced("1\n2 3\n", "1\n2  3\n"),
            "line 2, after token 1: expected 1 space, found 2 spaces (spacing matters)");
  EXPECT_EQ(spaced("1\n", "1 \r\n"),
            "line 1, after token 1: expected a line break, found ' \\r\\n' (spacing matters)");
  EXPECT_EQ(spaced("1\n", "\t1\n"),
            "line 1, at the start: expected nothing, found '\\t' (spacing matters)");
  EXPECT_EQ(spaced("1 2\n", "1\n"), "line 1, token 2: expected '2', but the output ends");
}

TEST(Compare, ShowsThePartOfALongTokenThatDiffers) {
  const std::string answer = "7 " + std::string(100000, '.');
  std::string output = " " + answer;
  output[5002] = '#';
  const checker::Difference difference =
      checker::compare(answer, output, {}).value_or(checker::Difference{});
  EXPECT_EQ(difference.answer_offset, 5001);
  EXPECT_EQ(difference.output_offset, 5002);
  EXPECT_EQ(difference.message,
            "line 1, token 2: expected '…................................…', "
            "found '…................#...............…' (at character 5000)");
}

TEST(Compare, ShowsBytesThatCannotBeSeen) {
  EXPECT_EQ(compared("1", "\xFF\xC3\x1B"),
            "line 1, token 1: expected '1', found '\\xFF\\xC3\\x1B'");
  EXPECT_THAT(compared("3", "\uFEFF3"), HasSubstr("(character 1 is U+FEFF, which is extra)"));
  EXPECT_THAT(compared("é,", "é，"), HasSubstr("(character 2 is U+FF0C, not U+002C)"));
  EXPECT_THAT(compared("caf\u00E9s", "cafe\u0301s"),
              HasSubstr("(character 4 is U+0065 U+0301, not U+00E9)"));
  EXPECT_THAT(compared("cafe\u0301", "caf\u00E9"),
              HasSubstr("(character 4 is U+00E9, not U+0065 U+0301)"));
  EXPECT_THAT(compared("\u0421", "C"), HasSubstr("(character 1 is U+0043, not U+0421)"));
  EXPECT_THAT(compared("\u00E9", "\u0129"), HasSubstr("(character 1 is U+0129, not U+00E9)"));
  EXPECT_THAT(compared("a\u200B", "a"),
              HasSubstr("(character 2 should be U+200B, which is missing)"));
  EXPECT_THAT(compared("NO", "N0"), HasSubstr("(character 2 is the digit 0, not the capital O)"));
  EXPECT_THAT(compared("\xC5\xBC\xCA\xFD", "偶数"),
              HasSubstr("(the answer is not saved as UTF-8)"));
  EXPECT_THAT(compared("10", "11"), testing::EndsWith("found '11'"));
}

TEST(Compare, KeepsTheRemarkApart) {
  const checker::Difference difference =
      checker::compare("Yes", "yes", {.case_sensitive = true}).value_or(checker::Difference{});
  EXPECT_EQ(difference.without_remark, "line 1, token 1: expected 'Yes', found 'yes'");
  EXPECT_EQ(difference.message, difference.without_remark + " (letter case matters)");
}

TEST(Compare, FindsADifferenceAtEveryOffset) {
  const std::string answer(2100, 'x');
  for (size_t at = 0; at < answer.size(); ++at) {
    std::string output = answer;
    output[at] = 'y';
    ASSERT_EQ(checker::compare(answer, output, {})
                  .value_or(checker::Difference{answer.size()})
                  .answer_offset,
              at);
  }
}

TEST(Tolerance, WithoutOneNumbersAreText) {
  EXPECT_NE(compared("1", "1.0"), "same");
  EXPECT_NE(compared("9223372036854775808", "9223372036854775809"), "same");
}

TEST(Tolerance, AbsoluteRelativeOrEither) {
  EXPECT_EQ(compared("100", "100.4", "float_absolute_tolerance 0.5"), "same");
  EXPECT_EQ(compared("100", "101", "float_absolute_tolerance 0.5"),
            "line 1, token 1: expected '100', found '101' (off by 1)");
  EXPECT_EQ(compared("-100", "-149", "float_relative_tolerance 0.5"), "same");
  EXPECT_NE(compared("49", "100", "float_relative_tolerance 0.6"), "same");
  EXPECT_NE(compared("0", "1e-300", "float_relative_tolerance 0.5"), "same");
  EXPECT_EQ(compared("0 1000000000", "1e-7 1000000001", "float_tolerance 1e-6"), "same");
}

TEST(Tolerance, AnErrorOfExactlyTheToleranceIsAccepted) {
  EXPECT_EQ(compared("1", "1.1", "float_absolute_tolerance 0.1"), "same");
  EXPECT_EQ(compared("5432.123457", "5432.123456", "float_absolute_tolerance 1e-6"), "same");
  EXPECT_EQ(compared("3", "3.000003", "float_relative_tolerance 1e-6"), "same");
  EXPECT_NE(compared("1", "1.100000000000001", "float_absolute_tolerance 0.1"), "same");
}

TEST(Tolerance, FollowsTheGrammarOfFloats) {
  const std::string padded = std::string(40, '0') + "5." + std::string(40, '0');
  for (const std::string& five : {"5."s, "+5"s, ".5e1"s, "50E-1"s, "0.5e+01"s, padded}) {
    EXPECT_EQ(compared("5", five, "float_tolerance 0"), "same") << five;
    EXPECT_EQ(compared(five, "5", "float_tolerance 0"), "same") << five;
  }
  for (const char* junk : {"0x5", "5e", "5e+", "5f", "5,0", "+-5", "--5", ".", "-", "5..", "e5"}) {
    EXPECT_THAT(compared("5", junk, "float_tolerance 100"), HasSubstr("(not a number)")) << junk;
    EXPECT_NE(compared(junk, "5", "float_tolerance 100"), "same") << junk;
  }
  EXPECT_EQ(compared("0 0", "-0 1e-999", "float_tolerance 0"), "same");
}

TEST(Tolerance, InfinityAndNanAreText) {
  const char* const flags = "float_tolerance 1e-6";
  EXPECT_EQ(compared("inf nan 1e99999", "INF nan 1e99999", flags), "same");
  for (const auto& [answer, output] : {std::pair{"inf", "0"},
                                       {"inf", "-inf"},
                                       {"inf", "infinity"},
                                       {"1.5", "nan"},
                                       {"nan", "-nan"},
                                       {"1e308", "inf"},
                                       {"1e999", "0"},
                                       {"1e999", "2e999"},
                                       {"1e99999", "2e99999"},
                                       {"1", "1e99999"}}) {
    EXPECT_NE(compared(answer, output, flags), "same") << answer << " " << output;
  }
}

TEST(ComparisonFlags, TheTwoTolerancesAreSetApart) {
  const checker::Comparison comparison = checker::parse_comparison(
      {"float_relative_tolerance", "0.25", "float_absolute_tolerance", "2"});
  EXPECT_EQ(comparison.relative_tolerance, 0.25);
  EXPECT_EQ(comparison.absolute_tolerance, 2);
}

TEST(ComparisonFlags, EachMistakeHasARemedy) {
  EXPECT_THAT(flag_error({"case_sensitiv"}), HasSubstr("Did you mean 'case_sensitive'?"));
  EXPECT_THAT(flag_error({"float_tolerance 1e-6"}), HasSubstr("[float_tolerance, 1e-6]"));
  EXPECT_THAT(flag_error({"float_tolerance"}), HasSubstr("has no value"));
  for (const char* value : {"-1", "nan", "inf", "1e999", "small", ""}) {
    EXPECT_THAT(flag_error({"float_tolerance", value}), HasSubstr("a number, 0 or more")) << value;
  }
  EXPECT_THAT(flag_error({"float_tolerance", "1", "float_tolerance", "1"}), HasSubstr("twice"));
  EXPECT_THAT(flag_error({"float_tolerance", "1", "float_absolute_tolerance", "1"}),
              HasSubstr("float_absolute_tolerance cannot be used with float_tolerance"));
  EXPECT_THAT(flag_error({"float_relative_tolerance", "1", "float_tolerance", "1"}),
              HasSubstr("float_tolerance cannot be used with float_relative_tolerance"));
}

}  // namespace
}  // namespace judge::test
