// A command is killed before one change to the files after another. After a rerun they
// must be those of a clean run.

#include <gmock/gmock.h>

#include <csignal>
#include <map>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

/// Preloaded, it kills its process at call number CUT_AT among those that change a name in CUT_IN.
constexpr std::string_view cutter_source = R"(#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
int raise(int); /* signal.h would declare the functions below. */
enum { SIGKILL = 9 };
static int calls;
__attribute__((constructor)) static void spare_children(void) { unsetenv("LD_PRELOAD"); }
#define CUT(name, path)                                                              \
  int name(char* a, char* b, char* c, char* d, char* e) {                            \
    if (strstr(path, getenv("CUT_IN")) == path || *path != '/')                      \
      if (__sync_add_and_fetch(&calls, 1) == atoi(getenv("CUT_AT"))) raise(SIGKILL); \
    return ((__typeof__(&name))dlsym(RTLD_NEXT, #name))(a, b, c, d, e);              \
  }
CUT(mkdir, a) CUT(unlink, a) CUT(remove, a) CUT(rename, b) CUT(link, b) CUT(symlink, b)
CUT(linkat, d) CUT(renameat2, d)
)";

class CutShort : public testing::Test {
 protected:
  using Files = std::map<std::string, std::string>;

  CutShort() {
    scratch.write("cutter.c", cutter_source);
    EXPECT_EQ(run_command(scratch.path(), split_words("gcc -w -shared -fPIC cutter.c -o cutter.so"))
                  .status,
              0);
    fs::create_directory(scratch / "start");
  }

  /// A problem whose tests miss that the reference treats 3 and 4 apart.
  void write_problem(const std::string& yaml =
                         "problem_format_version: 2025-09\nlimits: {time_limit: 9}\n") const {
    scratch.write("start/p/problem.yaml", "name: P\n" + yaml);
    scratch.write("start/p/data/secret/1.in", "5\n");
    scratch.write("start/p/data/secret/1.ans", "False\n");
    scratch.write("start/p/generators/input.yaml", "input:\n  - n: {int: 2..5}\n");
    scratch.write("start/p/submissions/accepted/a.py", "print(int(input()) in (3, 4))\n");
    scratch.write("start/wrong.py", "print(False)\n");
  }

  void write_recipe() const {
    scratch.write("start/p/generators/tests.yaml", "cases:\n  - input: \"2\"\n");
    ASSERT_EQ(judge("start", "gen p").status, 0);
  }

  CommandResult judge(const std::string& folder, const std::string& command, int cut_at = 0) const {
    std::vector<std::string> argv{"ASAN_OPTIONS=verify_asan_link_order=0",
                                  "LD_PRELOAD=" + (scratch / "cutter.so").string(),
                                  "CUT_IN=" + (scratch / folder).string(),
                                  "CUT_AT=" + std::to_string(cut_at),
                                  judge_path(),
                                  "--cache-dir",
                                  scratch / "cache"};
    append(argv, split_words(command));
    return run_command(scratch / folder, argv);
  }

  void start_over() const {
    fs::remove_all(scratch / "work");
    fs::copy(scratch / "start", scratch / "work", fs::copy_options::recursive);
  }

  /// Every name, with its content unless that holds a measured time or a random number.
  Files files() const {
    Files all;
    for (const auto& entry : fs::recursive_directory_iterator(scratch / "work")) {
      const std::string name = entry.path().lexically_relative(scratch / "work");
      const bool varies = contains(name, "shares/") || name.ends_with("results.json") ||
                          name.ends_with("fresh/problem.yaml");
      all[name] = entry.is_regular_file() && !varies ? read_file(entry.path()) : "";
    }
    return all;
  }

  void expect_reruns_to_equal_a_clean_run(const std::string& command, int step = 1) const {
    start_over();
    const Files before = files();
    const CommandResult whole = judge("work", command);
    const Files clean = files();
    ASSERT_NE(clean, before) << whole;
    int cut_at = 1;
    for (;; cut_at += step) {
      start_over();
      if (judge("work", command, cut_at).status != 128 + SIGKILL) break;
      const CommandResult again = judge("work", command);
      ASSERT_EQ(again.status, whole.status) << "cut at " << cut_at << "\n" << again;
      ASSERT_EQ(files(), clean) << "cut at " << cut_at;
    }
    EXPECT_GT(cut_at, 1);
  }

  Scratch scratch;
};

TEST_F(CutShort, GenAfterAChangeToTheRecipe) {
  write_problem();
  write_recipe();
  scratch.write("start/p/generators/tests.yaml", "cases:\n  - input: \"3\"\n");
  expect_reruns_to_equal_a_clean_run("gen p");
}

TEST_F(CutShort, MutateFixWithARecipe) {
  write_problem();
  write_recipe();
  expect_reruns_to_equal_a_clean_run("mutate p --fix", 2);
}

TEST_F(CutShort, MutateFixWithPlainTests) {
  write_problem("");
  scratch.write("start/p/.timelimit", "9\n");
  expect_reruns_to_equal_a_clean_run("mutate p --fix", 2);
}

TEST_F(CutShort, StressSaveThatStartsARecipe) {
  write_problem();
  expect_reruns_to_equal_a_clean_run("stress p wrong.py --save --exhaustive");
}

TEST_F(CutShort, NewInACourse) {
  scratch.write("start/judge.yaml", "title: T\n");
  expect_reruns_to_equal_a_clean_run("new fresh");
}

TEST_F(CutShort, Init) { expect_reruns_to_equal_a_clean_run("init course", 7); }

TEST_F(CutShort, Export) {
  write_problem();
  scratch.write("start/p/statement/problem.en.md", "Is it 3 or 4?\n");
  expect_reruns_to_equal_a_clean_run("export p --out pack", 2);
  expect_reruns_to_equal_a_clean_run("export p --html");
}

TEST_F(CutShort, AShardThatInfersTheTimeLimitAndItsMerge) {
  write_problem("problem_format_version: 2025-09\n");
  scratch.write("start/class/ada/p.py", "print(False)\n");
  const std::string shard = "grade class --problem p --shard 1/1";
  expect_reruns_to_equal_a_clean_run(shard);
  ASSERT_EQ(judge("start", shard).status, 0);
  expect_reruns_to_equal_a_clean_run("merge graded");
}

}  // namespace
}  // namespace judge::test
