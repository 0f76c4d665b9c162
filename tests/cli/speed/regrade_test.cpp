// A regrade takes short cuts. Whatever changes, it must write what a first grading would.

#include <gmock/gmock.h>

#include <functional>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

class Regrade : public testing::Test {
 protected:
  Regrade() {
    write_sum_problem(scratch);
    set_course("credit: per-test");
    scratch.write("class/ada/sum.c", sum_in_c);
    scratch.write("class/bo/sum.py", "print(sum(map(int, input().split())) % 2**31)\n");
    scratch.write("class/cy/sum.py", "print('Sum:', sum(map(int, input().split())))\n");
  }

  void set_course(const std::string& settings) const {
    scratch.write("judge.yaml", "problems:\n  sum: {path: sum, " + settings + "}\n");
  }
  Json grade(const std::string& options = "") const {
    const CommandResult run =
        run_judge(scratch, split_words("grade class --no-diagnosis --json " + options));
    EXPECT_EQ(run.status, 0) << run;
    return run.json();
  }
  static Json without_measurements(Json students) {
    for (Json& student : students) {
      for (Json& test : student["problems"]["sum"]["tests"]) {
        test.erase("time_ms");
        test.erase("memory_kib");
      }
    }
    return students;
  }
  std::string differences(const std::string& folder) const {
    const CommandResult run = run_command(
        scratch.path(), {"diff", "-r", "--no-dereference", "graded/" + folder, "fresh/" + folder});
    return run.output + run.errors;
  }
  void expect_as_a_first_grading() const {
    fs::remove_all(scratch / "fresh");
    EXPECT_EQ(without_measurements(grade()["students"]),
              without_measurements(grade("--no-cache --out fresh")["students"]));
    EXPECT_EQ(differences("feedback"), "");
    EXPECT_EQ(differences("sources"), "");
  }

  Scratch scratch;
};

TEST_F(Regrade, HeedsEveryChange) {
  const auto writing = [&](const std::string& name, const std::string& content) {
    return [=, this] { scratch.write(name, content); };
  };
  const std::function<void()> changes[] = {
      writing("sum/data/secret/1.in", "1 1\n"),
      writing("sum/data/secret/1.ans", "2\n"),
      [&] {
        for (const std::string ending : {".in", ".ans"}) {
          fs::rename(scratch / ("sum/data/secret/1" + ending),
                     scratch / ("sum/data/secret/9" + ending));
        }
      },
      writing("sum/data/secret/test_group.yaml", "full_feedback: true\n"),
      [&] { set_course("credit: all-or-nothing"); },
      [&] { set_course("credit: per-test, prompts: ignore"); },
      [&] { set_course("credit: per-test, limits: {memory: 4MiB}"); },
      writing("sum/output_validator/check.py", "raise SystemExit(43)\n"),
      writing("class/bo/sum.py", "print(\n")};
  const auto outcome = [&] {
    const Json students = without_measurements(grade()["students"]);
    return students.dump() + scratch.read("graded/feedback/bo.html");
  };
  std::string before = outcome();
  for (const auto& change : changes) {
    SCOPED_TRACE(&change - changes);
    change();
    expect_as_a_first_grading();
    const std::string after = outcome();
    EXPECT_NE(after, before);
    before = after;
  }
}

TEST_F(Regrade, LeavesFilesThatAreRightAndReplacesTheOthers) {
  const Json first = grade();
  const fs::path kept[] = {scratch / "graded/feedback/ada.html",
                           scratch / "graded/sources/sum/ada/sum.c"};
  const auto long_ago = fs::last_write_time(kept[0]) - std::chrono::hours(24);
  for (const fs::path& path : kept) fs::last_write_time(path, long_ago);
  scratch.write("graded/feedback/bo.html",
                replace_all(scratch.read("graded/feedback/bo.html"), "WA", "AC"));
  scratch.write("graded/sources/sum/bo/stray.py", "");
  scratch.write("graded/sources/sum/gone/sum.py", "");
  scratch.write("graded/sources/other/ada/other.c", "");
  fs::rename(scratch / "graded/sources/sum/cy", scratch / "elsewhere");
  fs::create_symlink(scratch / "elsewhere", scratch / "graded/sources/sum/cy");

  EXPECT_EQ(grade()["students"], first["students"]);
  expect_as_a_first_grading();
  for (const fs::path& path : kept) EXPECT_EQ(fs::last_write_time(path), long_ago) << path;
  EXPECT_TRUE(fs::exists(scratch / "elsewhere/sum.py"));
}

TEST_F(Regrade, ListsChangesHoweverTheEarlierResultsAreLaidOut) {
  const Json first = grade();
  const std::string as_written = scratch.read("graded/results.json");
  scratch.write("class/bo/sum.py", sum_in_python);
  for (const std::string& text : {as_written, first.dump(), first.dump(2), first.dump(1)}) {
    scratch.write("graded/results.json", text);
    EXPECT_EQ(grade()["changes"].at(0)["id"], "bo");
  }
}

}  // namespace
}  // namespace judge::test
