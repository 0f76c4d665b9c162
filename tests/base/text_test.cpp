#include <gmock/gmock.h>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "base/units.hpp"

namespace judge::test {
namespace {

using namespace std::string_literals;
using namespace std::chrono_literals;

TEST(Encoding, TestDataLosesWhatEditorsAdd) {
  for (const std::string& saved : {"3\r\n"s, "3\r"s, "\xEF\xBB\xBF\x33\n"s,
                                   "\xFF\xFE\x33\0\r\0\n\0"s, "\xFE\xFF\0\x33\0\n"s, "3\0\n\0"s}) {
    const Decoded decoded = decode_data(saved);
    EXPECT_EQ(decoded.text, "3\n");
    EXPECT_FALSE(decoded.repairs.empty());
  }
}

TEST(Encoding, RepairsArePutIntoWords) {
  EXPECT_EQ(describe_repairs(decode_data("\uFEFFa\r\n").repairs),
            "a byte order mark and Windows line endings");
  EXPECT_EQ(describe_repairs(decode_text("caf\xE9\r", "CP1252").repairs),
            "old Mac line endings and the encoding CP1252");
  EXPECT_EQ(describe_repairs(decode_text("caf\xE9", "UTF-8").repairs), "bytes that are not UTF-8");
}

TEST(Encoding, BinaryAndCleanDataAreLeftAlone) {
  for (const std::string& data : {"3\n"s, "\x01\0\r\n\x80"s, "caf\xE9\n"s}) {
    EXPECT_EQ(decode_data(data).text, data);
    EXPECT_TRUE(decode_data(data).repairs.empty());
  }
}

TEST(Encoding, AGbkCommentDoesNotEndInABackslash) {
  EXPECT_EQ(decode_text("// \xD0\xD2\xDF\x5C\nint x;\n").text.find('\\'), std::string::npos);
}

TEST(Encoding, AStatedEncodingHoldsForAllThatIsNotUnicode) {
  EXPECT_EQ(decode_data("\xC5\xBC\xCA\xFD\r\n", "GBK").text, "偶数\n");
  EXPECT_EQ(decode_text("\xC5\xBC\xCA\xFD\r\n", "GBK").text, "偶数\n");
  EXPECT_FALSE(decode_text("\xC5\xBC\xCA\xFD\n", "GBK").is_guess);
  for (const std::string& saved :
       {"偶数\n"s, "\uFEFF偶数\n"s, *from_utf8("\uFEFF偶数\n", "UTF-16BE"),
        *from_utf8("\uFEFF偶数\n", "UTF-32LE")}) {
    EXPECT_EQ(decode_data(saved, "GBK").text, "偶数\n");
    EXPECT_EQ(decode_text(saved, "GBK").text, "偶数\n");
  }
  for (const std::string& data : {"\xC5\xBC\xCA\xFD\0"s, "\xC5\xBC\xFF\n"s}) {
    EXPECT_EQ(decode_data(data, "GBK").text, data);
  }
}

TEST(Encoding, ShiftJisKeepsItsBackslashes) {
  EXPECT_EQ(decode_text("\"\x95\x5C\\n\" \x95\x5C\\\n", "Shift_JIS").text, "\"表\\n\" 表\\\n");
}

TEST(Encoding, AByteThatIsNoCharacterIsReplacedInText) {
  EXPECT_EQ(decode_text("# \xC5\xBC\xFF!\n", "GBK").text, "# 偶\uFFFD!\n");
  EXPECT_EQ(decode_text("\uFEFF# é\xE9\n").text, "# é\uFFFD\n");
}

TEST(Encoding, OneCommentIsEnoughForAGuessAndTheGuessIsOwned) {
  const std::pair<std::string, std::string> comments[] = {{"GBK", "计算两数之和"},
                                                          {"CP949", "두 수의 합을 구한다"},
                                                          {"CP932", "二つの数の和を求める"},
                                                          {"CP1251", "сумма двух чисел"},
                                                          {"CP1252", "Größe der Summe prüfen"}};
  for (const auto& [encoding, comment] : comments) {
    const std::string source = "#include <stdio.h>\n// " + comment + "\nint main(void) {}\n";
    const Decoded decoded = decode_text(*from_utf8(source, encoding));
    EXPECT_EQ(decoded.text, source);
    EXPECT_TRUE(decoded.is_guess);
  }
}

TEST(Encoding, OnlyTheShortestFormOfACharacterIsUtf8) {
  EXPECT_TRUE(is_utf8("a\0é中\U0010FFFF"s));
  for (const char* bytes : {"\x80", "\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                            "\xE4\xB8", "\xE4\xB8!"}) {
    EXPECT_FALSE(is_utf8(bytes)) << printable(bytes);
  }
}

TEST(Display, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\xFF\xC3\x1B[0m\xC2\x9Bé\n"), "a\\xFF\\xC3\\x1B[0m\\xC2\\x9Bé\n");
  EXPECT_EQ(printable_line("a\nb"), "a\\nb");
}

TEST(Display, AnExcerptShowsTheFocus) {
  EXPECT_EQ(excerpt("1\n2\n3\n4\n5\n6\n", 6, {.lines = 2}),
            "… (2 lines before)\n3\n4\n… (2 more lines)\n");
  EXPECT_EQ(excerpt("0123456789abcdef\n", 10, {.line_bytes = 4}), "…89ab…\n");
  EXPECT_EQ(excerpt("short\n"), "short\n");
}

TEST(Display, CountsWideAndCombiningCharacters) { EXPECT_EQ(display_width("a中e\u0301"), 4U); }

TEST(Strings, NaturalOrderComparesNumbersByValue) {
  EXPECT_TRUE(natural_less("t2", "t10"));
  EXPECT_FALSE(natural_less("t10", "t2"));
  EXPECT_NE(natural_less("t01", "t1"), natural_less("t1", "t01"));
}

TEST(Strings, QuotesForTheShell) { EXPECT_EQ(shell_quote("it's $x"), "'it'\\''s $x'"); }

TEST(Units, NeedAUnitAndRefuseAmbiguity) {
  EXPECT_EQ(parse_duration("1,5 s"), 1500ms);
  EXPECT_EQ(parse_bytes("256 MB"), mib(256));
  EXPECT_FALSE(parse_duration("2"));
  for (const char* grouped : {"1,000", "1,0000", "-12,5000", "1,00,000"})
    EXPECT_FALSE(parse_number(grouped)) << grouped;
  EXPECT_EQ(parse_number("-0,125"), -0.125);
  EXPECT_EQ(parse_number("46326,8125"), 46326.8125);
  EXPECT_EQ(parse_number("10,00000"), 10);
  EXPECT_FALSE(parse_number("nan"));
  EXPECT_EQ(to_string(Duration(1500ms)), "1.5 s");
  EXPECT_EQ(to_string(kib(1434)), "1.4 MiB");
}

TEST(Hash, IsSha256AndFramesItsFields) {
  EXPECT_EQ(sha256("abc").hex(),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_NE(Hasher().add("ab").add("c").finish(), Hasher().add("a").add("bc").finish());
}

}  // namespace
}  // namespace judge::test
