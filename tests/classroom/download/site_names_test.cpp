#include <gmock/gmock.h>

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

}  // namespace
}  // namespace judge::test
