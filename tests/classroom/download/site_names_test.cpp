#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "classroom/download/downloads.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;

/// The students' ids, and then the paths that are nobody's.
std::vector<std::string> owners_of(classroom::Layout layout,
                                   const std::vector<std::string>& paths) {
  std::vector<classroom::Item> items;
  items.reserve(paths.size());
  for (const std::string& path : paths) items.push_back({.path = path});
  classroom::Class found{.layout = layout};
  std::vector<std::string> owners;
  for (const classroom::Portfolio& portfolio : classroom::read_named_download(
           classroom::children_of(items, ""), "",
           [](const std::vector<classroom::Content*>& /*receipts*/) {}, found)) {
    owners.push_back(portfolio.student.id);
  }
  for (const classroom::Remark& remark : found.unmatched)
    owners.push_back("unmatched: " + remark.path);
  return owners;
}

TEST(SiteNames, ABlackboardUsernameMayEndInAnUnderscore) {
  const std::string rest = "_attempt_2026-10-31-20-00-00_sum.c";
  EXPECT_THAT(owners_of(classroom::Layout::blackboard, {"Week_1_ada_" + rest}),
              ElementsAre("ada_"));
  EXPECT_THAT(
      owners_of(classroom::Layout::blackboard, {"Week_1_ada_" + rest, "Week_1_ada_e" + rest}),
      ElementsAre("ada_", "ada_e"));
}

TEST(SiteNames, AMoodleFolderThatNamesNobodyIsUnmatched) {
  EXPECT_THAT(owners_of(classroom::Layout::moodle,
                        {"__assignsubmission_file/sum.c", "__17_assignsubmission_file/sum.c"}),
              ElementsAre("17", "unmatched: __assignsubmission_file/"));
}

/// The user id in each name, with a question mark if it is not sure.
std::vector<std::string> canvas_users(const std::vector<std::string>& names,
                                      const classroom::KnownPeople& known = {}) {
  return transformed(classroom::read_canvas_names(names, known), [](const auto& readings) {
    return readings.at(0).id + (readings.size() > 1 ? "?" : "");
  });
}

TEST(SiteNames, OtherFilesTellWhichOfCanvassNumbersIsTheUserId) {
  const std::string team = "team_101_4567_9001_sum.py";
  const std::string ada = "exampleada_42_9004_20231234_sum.py";
  EXPECT_THAT(canvas_users({team, ada}), ElementsAre("4567", "42"));
  EXPECT_THAT(canvas_users({team, ada, "bo_7_9100_sum.py"}), ElementsAre("4567", "42", "7"));
  EXPECT_THAT(canvas_users({team, "team_101_4567_9002_add.py"}), ElementsAre("4567", "4567"));
  EXPECT_THAT(canvas_users({ada, "exampleada_42_9005_20231234_add.py"}), ElementsAre("42", "42"));
  EXPECT_THAT(canvas_users({ada, "exampleada_42_9005_add.py"}), ElementsAre("42", "42"));
  EXPECT_THAT(canvas_users({"owl_1_11_91_a.c", "owl_2_12_92_a.c", "owl_3_13_93_a.c"}),
              ElementsAre("11", "12", "13"));
  EXPECT_THAT(canvas_users({"team_101_4567_text.html", "bo_7_9100_sum.py"}),
              ElementsAre("4567", "7"));
}

TEST(SiteNames, SomeOfCanvassNamesTellTheUserIdByThemselves) {
  for (const char* name : {"team_101_LATE_42_9001_7_sum.py", "team_01_42_9001_sum.py",
                           "ada_42_9001_01_sum.py", "ada_42_9001_hw_123_456_sum.py"}) {
    EXPECT_THAT(canvas_users({name}), ElementsAre("42")) << name;
  }
}

TEST(SiteNames, AUserIdThatStaysUnclearIsAGuessUntilASheetKnowsIt) {
  const std::vector<std::string> names = {"ada_42_9004_20231234_sum.py",
                                          "bo_43_9005_20231235_sum.py"};
  EXPECT_THAT(canvas_users(names), ElementsAre("42?", "43?"));
  EXPECT_THAT(canvas_users(names, {.ids = {"42"}, .names = {"bo"}}), ElementsAre("42", "43"));
  EXPECT_THAT(canvas_users({"team_101_4567_9001_sum.py"}), ElementsAre("4567?"));
}

}  // namespace
}  // namespace judge::test
