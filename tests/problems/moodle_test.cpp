// The exports of a real Moodle site, through the real binary. The fixtures' README has the marks.

#include <gmock/gmock.h>

#include <map>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// One test, so that the problem's data is generated and each program is judged only once.
TEST(RealMoodleExports, GiveTheRightMarks) {
  const Scratch scratch;
  ASSERT_EQ(run_judge(scratch, {"init", "."}).status, 0);
  fs::copy(source_folder() / "tests/fixtures/moodle", scratch.path(),
           fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  const auto grade = [&](const std::string& arguments) {
    return run_judge(scratch, split_words("grade " + arguments));
  };
  // The filled worksheet's cells for the marks, by participant.
  using Cells = std::map<int, std::string>;
  const auto marks = [&](const std::string& name, const std::string& maximum) {
    Cells cells;
    for (const std::string& line : split_lines(scratch.read("graded/" + name + "-filled.csv"))) {
      const size_t end = line.find("," + maximum + ",Yes,");
      if (end == std::string::npos) continue;
      const size_t start = line.rfind(',', end - 1) + 1;
      const int participant = std::stoi(line.substr(line.find(' ')));
      if (start < end) cells[participant] = line.substr(start, end - start);
    }
    return cells;
  };
  const auto doubts = [&] {
    return transformed(Json::parse(scratch.read("graded/results.json"))["needs_a_look"],
                       [](const Json& entry) { return entry.dump(); });
  };

  const Cells week1 = {{14, "100"}, {15, "100"}, {16, "90"},  {17, "39.77"},
                       {18, "100"}, {19, "100"}, {20, "100"}, {21, "50.97"},
                       {23, "100"}, {24, "100"}, {25, "0"},   {26, "100"}};
  for (const std::string download : {"week1-folders.zip", "week1-flat.zip"}) {
    const auto run = grade(download + " --assignment week1 --gradebook week1-worksheet.csv");
    ASSERT_EQ(run.status, 0) << run;
    EXPECT_EQ(marks("week1-worksheet", "100.00"), week1);
    EXPECT_THAT(run.output,
                AllOf(HasSubstr("Eve Extension: extended to 2026-11-05 20:00: extension granted"),
                      HasSubstr("Olga Override: extended to 2026-11-04 20:00: own due date")));
    EXPECT_THAT(doubts(), ElementsAre(HasSubstr("Otto Online_25"), HasSubstr("Dora Draft")));
  }

  const Cells team1 = {{12, "20"},   {4, "20"},    {2, "7.95"}, {3, "7.95"},
                       {5, "7.95"},  {13, "18"},   {6, "18"},   {10, "10.19"},
                       {9, "10.19"}, {8, "10.19"}, {1, "10.19"}};
  for (const std::string download : {"team1-folders.zip", "team1-flat.zip"}) {
    grade(download + " --assignment team1 --gradebook team1-worksheet.csv");
    EXPECT_EQ(marks("team1-worksheet", "20.00"), team1);
    EXPECT_THAT(doubts(), IsEmpty());
  }
  grade("team1-folders.zip --assignment team1 --roster participants.csv");
  EXPECT_THAT(scratch.read("graded/grades.csv"),
              AllOf(HasSubstr("sam1@example.com,\"Sam Lee\",100,"),
                    HasSubstr("sam2@example.com,\"Sam Lee\",39.77,"),
                    HasSubstr("Otto Online\",50.97,"), HasSubstr("Nora Nothing\",0,")));

  grade("blind-folders.zip --assignment blind --gradebook blind-worksheet.csv");
  EXPECT_EQ(marks("blind-worksheet", "10.00"),
            (Cells{{41, "5.1"}, {43, "3.98"}, {49, "9"}, {50, "10"}, {51, "10"}}));
  EXPECT_THAT(doubts(), IsEmpty());

  EXPECT_THAT(grade("scale-folders.zip --assignment week1 --gradebook scale-worksheet.csv").errors,
              HasSubstr("no maximum grade"));
}

}  // namespace
}  // namespace judge::test
