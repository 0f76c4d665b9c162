#include <gtest/gtest.h>

#include "base/files.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/scratch.hpp"

namespace judge::fuzz {
namespace {

void replay(void (*target)(std::string_view), const std::string& name) {
  const auto seeds = list_folder(test::source_folder() / "tests/fuzz/seeds" / name);
  EXPECT_FALSE(seeds.empty());
  for (const fs::directory_entry& seed : seeds) {
    EXPECT_NO_THROW(target(read_file(seed.path()))) << seed.path();
  }
}

TEST(FuzzSeeds, Code) { replay(code, "code"); }
TEST(FuzzSeeds, Comparison) { replay(comparison, "comparison"); }
TEST(FuzzSeeds, Draft) { replay(draft, "draft"); }
TEST(FuzzSeeds, Elf) { replay(elf, "elf"); }
TEST(FuzzSeeds, Expression) { replay(expression, "expression"); }
TEST(FuzzSeeds, GitPointers) { replay(git_pointers, "git_pointers"); }
TEST(FuzzSeeds, Labels) { replay(labels, "labels"); }
TEST(FuzzSeeds, LmsNames) { replay(lms_names, "lms_names"); }
TEST(FuzzSeeds, Logs) { replay(logs, "logs"); }
TEST(FuzzSeeds, Pattern) { replay(pattern, "pattern"); }
TEST(FuzzSeeds, Reader) { replay(reader, "reader"); }
TEST(FuzzSeeds, Reports) { replay(reports, "reports"); }
TEST(FuzzSeeds, Requests) { replay(requests, "requests"); }
TEST(FuzzSeeds, Results) { replay(results, "results"); }
TEST(FuzzSeeds, Routes) { replay(routes, "routes"); }
TEST(FuzzSeeds, Schema) { replay(schema, "schema"); }
TEST(FuzzSeeds, Sheets) { replay(sheets, "sheets"); }
TEST(FuzzSeeds, Texts) { replay(texts, "texts"); }

}  // namespace
}  // namespace judge::fuzz
