#include "tests/support/saved_forms.hpp"

#include <gmock/gmock.h>

#include "tests/support/command.hpp"

namespace judge::test {
namespace {

/// José is one day late unless an override says otherwise, which leaves him 87.5% of 12.5 points.
class SavedForms : public testing::Test {
 protected:
  SavedForms() {
    write_sum_problem(scratch);
    scratch.write("judge.yaml", course);
    scratch.write("overrides.yaml", overrides);
    scratch.write("class/José Núñez/sum.c", sum_in_c);
  }

  /// Each student's name and total, or the error.
  std::string outcome(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"grade", "class", "--json"});
    const CommandResult run = run_judge(scratch, options);
    if (run.status != 0) return run.errors;
    const Json result = run.json();
    std::string text;
    for (const Json& student : result["students"]) {
      text += student["name"].get<std::string>() + "=" + student["total"].dump() + " ";
    }
    return text;
  }

  std::string outcome_with(const std::string& option, const std::string& sheet) const {
    scratch.write("sheet.csv", sheet);
    return outcome({option, "sheet.csv"});
  }

  /// The sheet has bars for separators, and "#" for its decimal mark.
  static std::string typed(const std::string& sheet, const char* separator, const char* mark) {
    return replace_all(replace_all(sheet, "|", separator), "#", mark);
  }

  static std::vector<std::string> sheet_forms(const std::string& sheet) {
    const std::string plain = typed(sheet, ",", ".");
    std::vector<std::string> forms = saved_forms(plain);
    const size_t header = plain.find('\n');
    forms.insert(forms.end(), {typed(sheet, ";", ","), "Autumn term\nSaved,today\n\n" + plain,
                               to_lower(plain.substr(0, header)) + plain.substr(header)});
    return forms;
  }

  static std::string worksheet(const std::string& time, const std::string& other_time) {
    return "Identifier|Full name|Grade|Maximum Grade|Last modified (submission)\n"
           "Participant 5|José Núñez|@|25#0|" +
           time + "\nParticipant 6|Al Absent||25#0|" + other_time + "\n";
  }

  const std::string course =
      "title: Élémentaire\nproblems:\n  sum: {path: sum, points: 12.5, credit: per-test}\n"
      "assignments:\n  week1:\n    problems: [sum]\n    due: 2026-10-31 20:00\n"
      "    timezone: UTC\n    late:\n      per_day: 12.5%\n";
  const std::string overrides = "- student: José Núñez\n  handed_in: 2026-11-01 19:30\n";
  const testing::Matcher<std::string> is_one_day_late = testing::StartsWith("José Núñez=10.9");
  Scratch scratch;
};

TEST_F(SavedForms, OfJudgeYamlGiveTheSameMark) {
  std::vector<std::string> forms = saved_forms(course);
  forms.insert(forms.end(),
               {replace_all(course, "12.5", "12,5"), replace_all(course, "per-test", "Per-Test"),
                replace_all(course, "2026-10-31 20:00", "Oct 31, 2026 8pm")});
  for (const std::string& form : forms) {
    scratch.write("judge.yaml", form);
    EXPECT_THAT(outcome(), is_one_day_late) << form;
  }
}

TEST_F(SavedForms, OfOverridesGiveTheSameMark) {
  std::vector<std::string> forms = saved_forms(overrides);
  forms.insert(forms.end(), {replace_all(overrides, "2026-11-01", "1 November 2026"),
                             "- {student: José Núñez, score: 10,94, reason: late}\n"});
  for (const std::string& form : forms) {
    scratch.write("overrides.yaml", form);
    EXPECT_THAT(outcome(), is_one_day_late) << form;
  }
}

TEST_F(SavedForms, OfEachGradebookAreFilledInTheirOwnForm) {
  // "@" is the cell for the mark.
  const std::pair<std::string, std::string> books[] = {
      {"Student|ID|SIS Login ID|Section|Week 1 (7)\nPoints Possible||||25#0\nJosé "
       "Núñez|101|jn|A|@\n",
       "21#88"},
      {worksheet("2026-11-01 19:30", "-"), "21#88"},
      {"First name|Last name|Email address|Assignment: Week 1 (Real)|Quiz "
       "(Real)\nJosé|Núñez|jn@example.edu|@|4#5\n",
       "10#94"}};
  for (const auto& [book, mark] : books) {
    const std::vector<std::string> blank = sheet_forms(replace_all(book, "|@", "|"));
    const std::vector<std::string> filled = sheet_forms(replace_all(book, "|@", "|" + mark));
    for (size_t form = 0; form < blank.size(); ++form) {
      ASSERT_THAT(outcome_with("--gradebook", blank[form]), is_one_day_late) << blank[form];
      EXPECT_EQ(scratch.read("graded/sheet-filled.csv"), filled[form]);
    }
  }
}

TEST_F(SavedForms, OfAWorksheetsTimesAreSettledByTheWholeColumn) {
  fs::remove(scratch / "overrides.yaml");
  const auto with_times = [&](const std::string& time, const std::string& other_time) {
    return outcome_with("--gradebook",
                        typed(replace_all(worksheet(time, other_time), "@", ""), ",", "."));
  };
  EXPECT_THAT(with_times("01.11.2026 19:30", "30.10.2026 09:05"), is_one_day_late);
  EXPECT_THAT(with_times("11/1/2026 7:30 PM", "10/30/2026 9:05 AM"), is_one_day_late);
  EXPECT_THAT(with_times("46327.8125", "-"), is_one_day_late);
  // 20:00 to four decimals is a few seconds off, and 46326.84 may be any time from 20:02.
  EXPECT_THAT(with_times("46326.8334", "-"), testing::StartsWith("José Núñez=12.5"));
  EXPECT_THAT(with_times("46326.84", "-"), testing::StartsWith("José Núñez=12.5"));
  EXPECT_THAT(scratch.read("graded/results.json"), testing::HasSubstr("46326.84"));
  EXPECT_THAT(outcome_with("--gradebook",
                           "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Abgabe;Geändert\n"
                           "Teilnehmer/in5;José Núñez;Da;;25,00;46327,8125;-\n"),
              is_one_day_late);
  EXPECT_THAT(with_times("01/11/2026 19:30", "02/11/2026 09:05"),
              testing::StartsWith("José Núñez=12.5"));
  EXPECT_THAT(scratch.read("graded/results.json"), testing::HasSubstr("is ambiguous"));
}

TEST_F(SavedForms, ARostersIdsMayBeWrittenAndSummedAsAmounts) {
  fs::rename(scratch / "class/José Núñez", scratch / "class/1001");
  for (const std::string id : {"1,001", "1.001", "1\u00a0001"}) {
    const std::string found =
        outcome_with("--roster", "ID;Name\n" + id + ";José Núñez\n1001;Total\n");
    EXPECT_THAT(found, testing::AllOf(is_one_day_late, testing::Not(testing::HasSubstr("Total"))));
  }
  outcome_with("--roster", "ID;Name\n1001;José Núñez\n12.345.678;Al Absent\n");
  EXPECT_THAT(scratch.read("graded/grades.csv"), testing::HasSubstr("\n12.345.678,"));
  EXPECT_THAT(outcome_with("--roster", std::string("id,name\n1001,Ada Example\0\n", 26)),
              testing::HasSubstr("has a NUL byte"));
}

TEST_F(SavedForms, OfTestDataGiveTheSameVerdict) {
  const std::vector<std::string> inputs = unicode_forms("1 2\n");
  const std::vector<std::string> answers = unicode_forms("\n3\n\n");
  for (size_t form = 0; form < inputs.size(); ++form) {
    scratch.write("sum/data/secret/form" + std::to_string(form) + ".in", inputs[form]);
    scratch.write("sum/data/secret/form" + std::to_string(form) + ".ans", answers[form]);
  }
  scratch.write("exact.py",
                "import sys\ntext = sys.stdin.buffer.read()\nassert b'\\r' not in text\n"
                "print(sum(map(int, text.split())))\n");
  const Json result = run_judge(scratch, {"run", "sum", "exact.py", "--json"}).json();
  EXPECT_EQ(result["verdict"], "AC") << result;
  EXPECT_EQ(result["tests"].size(), 3 + inputs.size());
}

}  // namespace
}  // namespace judge::test
