#include "base/strings.hpp"
#include "classroom/roster/names.hpp"
#include "classroom/roster/worksheet.hpp"
#include "tests/classroom/roster/fixture.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RosterHeaders : public ClassSheets {
 protected:
  /// Each person as "name|ids|e-mail|the site's id".
  std::vector<std::string> people(const std::string& bytes,
                                  const std::string& encoding = {}) const {
    std::vector<std::string> lines;
    for (const classroom::Person& person : roster(bytes, encoding).people) {
      lines.push_back(join({person.name, join(person.ids, " "), person.email, person.lms_id}, "|"));
    }
    return lines;
  }
};

TEST_F(RosterHeaders, AreKnownInTheirUsualSpellings) {
  for (const char* header :
       {"Student No.,First name,SURNAME,E-Mail", "Matrikelnummer,Vorname,Name,E-Mail-Adresse",
        "Numéro étudiant,Prénom,Nom,Courriel", "id,first,last,Sähköposti"}) {
    EXPECT_THAT(people(header + std::string("\n7,Ada,Example,ada@example.edu\n")),
                ElementsAre("Ada Example|7|ada@example.edu|"))
        << header;
  }
  EXPECT_THAT(people("学号,名,姓\n7,三,张\n"), ElementsAre("张三|7||"));
}

TEST_F(RosterHeaders, TitlesRulesSumsAndRepeatedHeadersAreNobody) {
  EXPECT_THAT(people("Class list,\nid,name\n---,---\n1,Ada\nid,name\n2,Mean\n,Mean\n3,Total\n"),
              ElementsAre("Ada|1||", "Mean|2||"));
}

TEST_F(RosterHeaders, IdsSurviveASpreadsheet) {
  EXPECT_THAT(people("id;name\n\"=\"\"007\"\"\";A\n'008;B\n1.001;C\n"),
              ElementsAre("A|007||", "B|008||", "C|1.001 1001||"));
  EXPECT_EQ(classroom::id_key("0042.0"), classroom::id_key("42"));
  EXPECT_NE(classroom::id_key("a042"), classroom::id_key("a42"));
}

TEST_F(RosterHeaders, ASitesOwnNumbersAreNoStudentNumbers) {
  EXPECT_THAT(people("Student,ID,SIS Login ID,Section\nPoints Possible,,,\n\"Doe, J\",101,jd,A\n"),
              ElementsAre("Doe, J|jd||101"));
  EXPECT_THAT(people("Identifier,Full name,Grade,Maximum Grade\nParticipant 5,Ada,,10\n"),
              ElementsAre("Ada|||5"));
}

TEST_F(RosterHeaders, AWorksheetInAnUnknownLanguageIsReadByItsShape) {
  const classroom::Roster worksheet = roster(
      "Tunniste,Koko nimi,Osoite,Tila,Arvosana,Enintään,Muokattavissa,Palautettu,Arvioitu\n"
      "Osallistuja 5,Aino Aho,a@example.edu,Valmis,,\"15,00\",Kyllä,31.10.2026 19:30,-\n");
  EXPECT_EQ(worksheet.site, classroom::Layout::moodle);
  EXPECT_EQ(worksheet.people.at(0).name, "Aino Aho");
  EXPECT_EQ(worksheet_maximum_column(worksheet), 5U);
  EXPECT_EQ(worksheet_time_column(worksheet), 7U);
}

TEST_F(RosterHeaders, SettleTheEncodingUnlessItIsStated) {
  EXPECT_THAT(people(*from_utf8("学号,姓名\n7,李明\n", "GBK")), ElementsAre("李明|7||"));
  EXPECT_THAT(people(*from_utf8("id,name\n7,Jörg Núñez\n", "CP850"), "CP850"),
              ElementsAre("Jörg Núñez|7||"));
}

TEST_F(RosterHeaders, WhatIsMissingIsNamed) {
  const std::pair<std::string, std::string> mistakes[] = {
      {"", "is empty"},
      {"1,a\n2,b\n", "no row names the columns"},
      {"id,name\n", "sheet.csv:1: there are no students"},
      {"id,name\n1,Doe, J\n", "sheet.csv:2: this row has 3 cells"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(error_of([&] { roster(mistake.first); }), HasSubstr(mistake.second));
  }
}

}  // namespace
}  // namespace judge::test
