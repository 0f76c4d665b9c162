#include "base/strings.hpp"
#include "engine/store/store.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class CacheCommand : public SumProblem {
 protected:
  Json cache(const std::string& words = "") const {
    const CommandResult run = run_judge(scratch, split_words("cache --json " + words));
    EXPECT_EQ(run.status, 0) << words << "\n" << run;
    return run.json();
  }

  /// Stores 3 MB.
  void fill() const {
    engine::Store store(folder);
    for (int i = 0; i < 30; ++i) store.put(sha256(std::to_string(i)), std::string(100'000, 'x'));
  }

  const fs::path folder = scratch / ".cache/judge";
};

TEST_F(CacheCommand, ShowsAndClearsAnAbsentCacheWithoutMakingIt) {
  for (const char* words : {"", "show", "prune", "clear"}) {
    const Json state = cache(words);
    EXPECT_EQ(state["path"], folder.string());
    EXPECT_EQ(state["size_bytes"], 0);
    EXPECT_EQ(state["cap_bytes"], gib(4).count);
    EXPECT_TRUE(state["trouble"].is_null());
  }
  EXPECT_FALSE(fs::exists(folder));
}

TEST_F(CacheCommand, PrunesToTheCapOrToASize) {
  fill();
  EXPECT_THAT(run_judge(scratch, {"cache"}).output,
              AllOf(HasSubstr(folder.string()), HasSubstr("2.9 MiB"), HasSubstr("4 GiB"),
                    HasSubstr("30 builds and results")));
  EXPECT_EQ(cache("--prune")["entries"], 30);
  const Json pruned = cache("prune --max-size 1MiB");
  EXPECT_LE(pruned["size_bytes"], mib(1).count);
  EXPECT_GT(pruned["freed_bytes"], 1'900'000);
  EXPECT_GE(pruned["entries"], 7);
  EXPECT_EQ(pruned["cap_bytes"], gib(4).count);
  EXPECT_EQ(cache("--max-size 1k")["size_bytes"], 0);
}

TEST_F(CacheCommand, ACapLastsAndBindsGrading) {
  fill();
  EXPECT_LE(cache("--set-cap 2MiB")["size_bytes"], mib(2).count);
  EXPECT_EQ(cache("--clear")["cap_bytes"], mib(2).count);
  for (const std::string student : {"a", "b", "c", "d", "e", "f"}) {
    scratch.write("class/" + student + "/sum.c", std::string(sum_in_c) + "// " + student);
  }
  const CommandResult graded = run_judge(scratch, {"grade", "class", "--problem", "sum", "--json"});
  EXPECT_EQ(graded.errors, "");
  for (const Json& student : graded.json().at("students").get<std::vector<Json>>()) {
    EXPECT_EQ(student["total"], 100);
  }
  EXPECT_LE(cache()["size_bytes"], mib(2).count);
  EXPECT_GT(cache()["entries"], 0);
}

TEST_F(CacheCommand, CoversGeneratedTestsAndRemovesNothingElse) {
  scratch.write("sum/generators/input.yaml", "input:\n  - {a: 0..1000, b: 0..1000}\n");
  scratch.write("sum/generators/tests.yaml", "cases: [random: 3]\n");
  scratch.write("sum/submissions/accepted/sum.c", sum_in_c);
  scratch.write("sum/output_validator/accept.c", "int main(void) { return 42; }\n");
  const CommandResult run = run_command(scratch.path(), {"unshare", "-Urm", "sh", "-ec",
                                                         R"(mount --bind -o ro sum sum
                          "$0" run sum sum/submissions/accepted/sum.c --cache-dir .cache/judge)",
                                                         judge_path()});
  ASSERT_EQ(run.status, 0) << run;
  const std::string like_ours = "generated/" + std::string(31, 'a');
  const std::vector<fs::path> others{scratch.write(folder / "notes.txt", "x"),
                                     scratch.write(folder / "generated/data/1.in", "x"),
                                     scratch.write(folder / (like_ours + "1/thesis.tex"), "x"),
                                     scratch.write("linked/data/1", "x")};
  fs::create_directory_symlink(scratch / "linked", folder / (like_ours + "2"));

  const Json before = cache();
  EXPECT_EQ(before["generated"]["packages"], 1);
  EXPECT_GT(before["generated"]["size_bytes"], 0);
  const Json after = cache("clear");
  EXPECT_EQ(after["size_bytes"], 0);
  EXPECT_EQ(after["freed_bytes"], before["size_bytes"]);
  EXPECT_EQ(list_folder(folder / "generated").size(), 3U);
  for (const fs::path& other : others) EXPECT_TRUE(fs::exists(other)) << other;
}

TEST_F(CacheCommand, DamageIsShownAndStopsNoJudging) {
  scratch.write(folder / "store-1.sqlite", std::string(5000, 'x'));
  EXPECT_THAT(cache()["trouble"].dump(), HasSubstr("damaged"));
  EXPECT_TRUE(cache("prune")["trouble"].is_null());

  scratch.write(folder / "judge-cache.yaml", "cap: plenty\n");
  EXPECT_THAT(cache()["trouble"].dump(), HasSubstr("judge-cache.yaml:1"));
  scratch.write("a.c", sum_in_c);
  const CommandResult run = run_judge(scratch, {"run", "sum", "a.c"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.errors, HasSubstr("--set-cap"));
  EXPECT_TRUE(cache("--set-cap 1GiB")["trouble"].is_null());
}

TEST_F(CacheCommand, WrongUsageRemovesNothing) {
  fill();
  for (const auto& [words, text] : {std::pair{"claer", "Did you mean 'clear'?"},
                                    {"prune --max-size 5", "a unit"},
                                    {"clear --max-size 1MiB", "one of the two"},
                                    {"--set-cap 1k", "at least 1 MiB"},
                                    {"clear --no-cache", "--cache-dir"}}) {
    const CommandResult run = run_judge(scratch, split_words(std::string("cache ") + words));
    EXPECT_EQ(run.status, 2) << words;
    EXPECT_THAT(run.errors, HasSubstr(text));
  }
  EXPECT_EQ(cache()["entries"], 30);
}

}  // namespace
}  // namespace judge::test
