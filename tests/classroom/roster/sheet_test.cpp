#include "classroom/roster/sheet.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/support/saved_forms.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SheetFile : public testing::Test {
 protected:
  classroom::Sheet read(const std::string& bytes, const std::string& encoding = {},
                        const std::vector<std::string>& names = {}) const {
    return classroom::read_sheet(scratch.write("sheet.csv", bytes), encoding, names);
  }
  std::string error(const std::string& bytes, const std::string& encoding = {}) const {
    return error_of([&] { read(bytes, encoding); });
  }

  /// With a bar after each cell and a slash after each row.
  static std::string cells_of(const classroom::Sheet& sheet) {
    std::string text;
    for (const classroom::SheetRow& row : sheet.rows) {
      for (size_t column = 0; column < row.cells.size(); ++column) text += row.at(column) + "|";
      text += "/";
    }
    return text;
  }

  Scratch scratch;
};

TEST_F(SheetFile, HasTheSameCellsWhateverItsSeparatorAndForm) {
  for (const char* separator : {",", ";", "\t", "|"}) {
    const std::string text =
        replace_all("id_name\n1_\"Doe, \"\"J\"\"\"\n_\n2_ Zoë\n", "_", separator);
    for (const std::string& form : saved_forms(text)) {
      EXPECT_EQ(cells_of(read(form, "CP1252")), "id|name|/1|Doe, \"J\"|/2|Zoë|/") << form;
    }
  }
}

TEST_F(SheetFile, CommasInNamesDoNotHideTheSeparator) {
  EXPECT_EQ(cells_of(read("Last, first;id\nDoe, J;1\n")), "Last, first|id|/Doe, J|1|/");
  EXPECT_EQ(cells_of(read("sep=,\na;b,c\n")), "a;b|c|/");
}

TEST_F(SheetFile, ARowKnowsItsLine) {
  const classroom::Sheet sheet = read("a,b\r\n\r\n\"two\r\nlines\",1\r\nlast,2");
  ASSERT_EQ(sheet.rows.size(), 3U);
  EXPECT_EQ(sheet.rows[1].line, 3);
  EXPECT_EQ(sheet.rows[2].line, 5);
}

TEST_F(SheetFile, AnEditKeepsEveryOtherByte) {
  const std::string before = "学号;姓名;分\r\n1; 张三 ;\"3\"\r\n\r\n2;李四\r\n";
  const std::string after = "学号;姓名;分\r\n1; 张三 ;\"7,5\"\r\n\r\n2;李四;EX\r\n";
  const std::pair<std::string, std::string> forms[] = {
      {"UTF-8", ""}, {"UTF-8", "\uFEFF"}, {"UTF-16LE", "\uFEFF"}, {"UTF-16BE", ""}, {"GBK", ""}};
  for (const auto& [encoding, mark] : forms) {
    EXPECT_EQ(
        read(*from_utf8(mark + before, encoding), "GBK").edited({{1, 2, "7,5"}, {2, 2, "EX"}}),
        from_utf8(mark + after, encoding))
        << encoding;
  }
}

TEST_F(SheetFile, TheEncodingThatSpellsTheStudentsNamesIsNoGuess) {
  const std::pair<std::string, std::string> people[] = {
      {"CP1252", "José Núñez"}, {"CP850", "Jörg Müller"}, {"CP1250", "Łukasz Zając"},
      {"GBK", "李明"},          {"CP949", "홍길동"},      {"CP932", "佐藤"}};
  for (const auto& [encoding, name] : people) {
    const classroom::Sheet sheet = read(*from_utf8("id,name\n1," + name, encoding), "", {name});
    EXPECT_EQ(sheet.rows[1].at(1), name);
    EXPECT_FALSE(sheet.encoding.is_guess) << encoding;
  }
  EXPECT_TRUE(read("name\nAda Example\nJos\xE9 N\xFA\xF1"
                   "ez\n",
                   "", {"Ada Example"})
                  .encoding.is_guess);
}

TEST_F(SheetFile, WhatIsNoSheetIsRefusedWithARemedy) {
  using namespace std::string_literals;
  EXPECT_THAT(error("PK\3\4\0\0"s), AllOf(HasSubstr("workbook"), HasSubstr("as CSV")));
  EXPECT_THAT(error("id,name,email\n1,Ada Example,a\0b\n"s), HasSubstr("NUL byte"));
  EXPECT_THAT(error("id,name\n1,a\n2,\"b\n3,c\n"), HasSubstr("sheet.csv:3: a quoted cell"));
  EXPECT_THAT(error("id,name\n1,Zo\xEB\n", "GBK"),
              AllOf(HasSubstr("not text in the encoding GBK"), HasSubstr("'encoding'")));
}

}  // namespace
}  // namespace judge::test
