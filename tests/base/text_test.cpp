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

TEST(Encoding, BinaryAndCleanDataAreLeftAlone) {
  for (const std::string& data : {"3\n"s, "\x01\0\r\n\x80"s, "caf\xE9\n"s}) {
    EXPECT_EQ(decode_data(data).text, data);
    EXPECT_TRUE(decode_data(data).repairs.empty());
  }
}

TEST(Encoding, AGbkCommentDoesNotEndInABackslash) {
  EXPECT_EQ(decode_text("// \xD0\xD2\xDF\x5C\nint x;\n").text.find('\\'), std::string::npos);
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
  EXPECT_FALSE(parse_number("1,000"));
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
