// Whatever befalls a command, a rerun equals a clean run and nothing is left behind.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <random>
#include <thread>

#include "base/strings.hpp"
#include "sandbox/trusted_process.hpp"
#include "tests/support/command.hpp"
#include "tests/support/processes.hpp"

namespace judge::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;
using testing::IsEmpty;

/// The content of each file below a folder, hidden ones too.
using Snapshot = std::map<std::string, std::string>;

void erase_measurements(Json& value) {
  if (value.is_object()) {
    value.erase("time_ms");
    value.erase("memory_kib");
  }
  if (!value.is_structured()) return;
  for (Json& child : value) erase_measurements(child);
}

/// A class of three, and a problem whose tests come from a recipe. The parameter is the level.
class Recovery : public testing::TestWithParam<std::string> {
 protected:
  using Clock = std::chrono::steady_clock;

  Recovery() {
    // Whatever a killed judge leaves running becomes our child.
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    // Root's sandboxes run as another user, who must be able to use this TMPDIR.
    fs::create_directory(scratch / "tmp");
    for (const char* folder : {".", "tmp"}) fs::permissions(scratch / folder, fs::perms::all);
    // An inferred limit comes with a warning that holds a measured time.
    write_sum_problem(scratch, "limits: {time_limit: 5}\n");
    fs::remove_all(scratch / "sum/data/secret");
    scratch.write("judge.yaml", "problems:\n  sum: {path: sum, credit: per-test}\n");
    scratch.write("sum/generators/input.yaml", "input:\n  - {a: 0..1000, b: 0..1000}\n");
    scratch.write("sum/generators/tests.yaml", "cases: [random: 30]\n");
    scratch.write("sum/submissions/accepted/sum.c", sum_in_c);
    scratch.write("class/right/sum.c", sum_in_c);
    scratch.write("class/partly/sum.c", replace_all(sum_in_c, "a + b", "a + b + a % 2"));
    scratch.write("class/typo/sum.c", "int main(void) { oops }\n");
    fs::copy(scratch / "sum", scratch / "fresh", fs::copy_options::recursive);
  }
  ~Recovery() override { ::prctl(PR_SET_CHILD_SUBREAPER, 0); }

  /// Runs a script in which `judge` is the real one, at this level and with our folders.
  std::vector<std::string> script(const std::string& text) const {
    return {"/usr/bin/env",
            "--default-signal=INT",
            "TMPDIR=" + (scratch / "tmp").string(),
            "bash",
            "-c",
            replace_all(text, "judge ",
                        "\"$0\" --jobs 2 --cache-dir cache --sandbox " + GetParam() + " "),
            judge_path()};
  }
  CommandResult run(const std::string& text) const {
    return run_command(scratch.path(), script(text));
  }
  sandbox::TrustedProcess start(const std::string& command) const {
    return sandbox::TrustedProcess(script("exec " + command), {}, scratch.path());
  }

  /// Runs the script in a mount namespace where `folder` is on a disk that has `free` KiB left.
  /// What it holds then is copied back.
  CommandResult run_on_small_disk(const std::string& folder, int free,
                                  const std::string& text) const {
    std::vector<std::string> argv = script(fmt::format(R"(
      set -e; mkdir -p disk {0}; mount -t tmpfs -o size=8m tmpfs disk
      cp -a {0} disk/copy; mount --bind disk/copy {0}
      cat /dev/zero > disk/ballast 2> /dev/null || truncate -s -{1}K disk/ballast
      {2}
      umount {0}; rm -r {0}; cp -a disk/copy {0})",
                                                       folder, free, text));
    argv.insert(argv.begin(), {"unshare", "-Urm"});
    return run_command(scratch.path(), argv);
  }

  /// The package and the marks, but for times and memory.
  Snapshot outcome() const {
    Snapshot files;
    for (const char* folder : {"sum", "graded"}) {
      if (!fs::exists(scratch / folder)) continue;
      for (const auto& entry : fs::recursive_directory_iterator(scratch / folder)) {
        if (entry.is_directory()) continue;
        std::string content = read_file(entry.path());
        if (entry.path().extension() == ".json") {
          Json document = Json::parse(content);
          erase_measurements(document);
          // These are changes since the run before, which a clean run does not have.
          if (document.is_object()) document.erase("changes");
          content = document.dump(1);
        }
        // It shows those changes too, so it need only be whole.
        if (entry.path().filename() == "index.html" && trim(content).ends_with("</html>")) {
          content = "a whole page";
        }
        files[entry.path().lexically_relative(scratch / folder)] = content;
      }
    }
    return files;
  }

  void start_afresh() const {
    for (const char* folder : {"sum", "graded", "cache"}) fs::remove_all(scratch / folder);
    fs::copy(scratch / "fresh", scratch / "sum", fs::copy_options::recursive);
  }

  /// For a rerun after a judge error, whose class page would list the marks that it has mended.
  void forget_marks() const { fs::remove(scratch / "graded/results.json"); }

  /// Enough for judge to know them as its own.
  void leave_old_marks() const {
    scratch.write("graded/grades.csv", "id,name,total\n");
    scratch.write("graded/index.html", R"(<meta name="generator" content="judge">)");
  }

  void run_cleanly(const std::string& command) {
    const Clock::time_point began = Clock::now();
    const CommandResult result = run(command);
    clean_time = Clock::now() - began;
    ASSERT_EQ(result.status, 0) << result;
    clean = outcome();
  }

  void expect_clean_end(const CommandResult& result) const {
    EXPECT_EQ(result.status, 0) << result;
    const Snapshot files = outcome();
    EXPECT_EQ(files.size(), clean.size());
    expect_as_clean(files);
    expect_no_process();
    EXPECT_THAT(list_folder(scratch / "tmp"), IsEmpty());
  }

  void expect_as_clean(const Snapshot& files) const {
    for (const auto& [name, content] : files) {
      EXPECT_EQ(content, clean.contains(name) ? clean.at(name) : "no such file") << name;
    }
  }

  /// The old marks stay after a command that writes none.
  Snapshot outcome_with_old_marks() {
    leave_old_marks();
    for (const char* name : {"grades.csv", "index.html"})
      clean.try_emplace(name, scratch.read(std::string("graded/") + name));
    return outcome();
  }

  /// A file under a temporary name may hold anything.
  void expect_each_file_old_or_new(const Snapshot& old) const {
    for (const auto& file : outcome()) {
      if (file.first.ends_with(".partial") || file.first.ends_with(".pending")) continue;
      EXPECT_TRUE(std::ranges::count(clean, file) + std::ranges::count(old, file) > 0)
          << file.first << " holds:\n"
          << file.second;
    }
  }

  static void expect_no_process() {
    EXPECT_TRUE(eventually([] { return ::waitpid(-1, nullptr, WNOHANG) < 0; }));
  }

  /// Waits until a random moment in the given one of `parts` parts of a clean run.
  void wait_for_moment(int part, int parts) {
    const double within = static_cast<double>(random() % 1000) / 1000;
    std::this_thread::sleep_for(clean_time * (part + within) / parts);
  }

  void interrupt_at_random(const std::string& command) {
    run_cleanly(command);
    constexpr int rounds = 6;
    int interrupted = 0;
    for (int round = 0; round < rounds; ++round) {
      SCOPED_TRACE(round);
      start_afresh();
      const Snapshot old = outcome_with_old_marks();
      const int signal = round % 2 == 0 ? SIGKILL : SIGINT;
      sandbox::TrustedProcess judge = start(command);
      // The first comes at once, however much faster than the clean run this one is.
      if (round > 0) wait_for_moment(round - 1, rounds - 1);
      ::kill(judge.pid(), signal);
      const int status = judge.wait();
      EXPECT_THAT(status, AnyOf(0, 128 + signal));
      interrupted += status == 0 ? 0 : 1;
      expect_no_process();
      expect_each_file_old_or_new(old);
      expect_clean_end(run(command));
    }
    EXPECT_GT(interrupted, 0);
  }

  const Scratch scratch;
  const std::string grade = "judge grade class";
  const std::string dying = "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/die.so exec ";
  Snapshot clean;
  Clock::duration clean_time{};
  std::mt19937 random{GetParam() == "landlock" ? 1U : 2U};
};

INSTANTIATE_TEST_SUITE_P(Levels, Recovery, testing::Values("namespaces", "landlock"),
                         [](const auto& level) { return level.param; });

TEST_P(Recovery, FromASignalToGrade) { interrupt_at_random(grade); }

TEST_P(Recovery, FromASignalToGen) { interrupt_at_random("judge gen sum"); }

TEST_P(Recovery, FromADeathInTheMiddleOfWritingAFile) {
  run_cleanly(grade);
  // Too brief a moment for a signal to find: the file is whole, and not yet renamed.
  scratch.write("die.c", "#include <signal.h>\nint rename() { return raise(SIGKILL); }\n");
  ASSERT_EQ(run("gcc -shared -fPIC die.c -o die.so").status, 0);
  const auto has_partial = [&] {
    return std::ranges::any_of(outcome(),
                               [](auto& file) { return file.first.ends_with(".partial"); });
  };
  EXPECT_EQ(run(dying + grade).status, 128 + SIGKILL);
  EXPECT_TRUE(has_partial());
  expect_clean_end(run(grade));

  const fs::path lock = "sum/generators/tests.lock";
  scratch.write(lock, replace_all(scratch.read(lock), "random-001.in", "random-000.in"));
  EXPECT_EQ(run(dying + "judge gen sum").status, 128 + SIGKILL);
  EXPECT_TRUE(has_partial());
  expect_clean_end(run("judge gen sum"));
}

TEST_P(Recovery, FromADeathBeforeEachRenamingOfAResult) {
  run_cleanly(grade);
  scratch.write("die.c", R"(
    #include <fcntl.h>
    #include <signal.h>
    #include <stdio.h>
    #include <stdlib.h>
    int rename(const char* from, const char* to) {
      static _Atomic int count;
      if (++count == atoi(getenv("FATAL_RENAME"))) raise(SIGKILL);
      return renameat(AT_FDCWD, from, AT_FDCWD, to);
    })");
  ASSERT_EQ(run("gcc -shared -fPIC die.c -o die.so").status, 0);
  int deaths = 0;
  for (;; ++deaths) {
    SCOPED_TRACE(deaths);
    fs::remove_all(scratch / "graded");
    const Snapshot old = outcome_with_old_marks();
    const CommandResult result = run(fmt::format("FATAL_RENAME={} {}{}", deaths + 1, dying, grade));
    if (result.status == 0) break;
    ASSERT_EQ(result.status, 128 + SIGKILL) << result;
    expect_each_file_old_or_new(old);
    expect_clean_end(run(grade));
  }
  // The marks, the class page and results.json.
  EXPECT_GE(deaths, 3);
}

TEST_P(Recovery, FromADeathWhileTestsAreInATemporaryFolder) {
  scratch.write("idle.c", "#include <unistd.h>\nint main(void) { pause(); }\n");
  scratch.write("sum/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 60}\n");
  // Without a cache, the tests of a read-only package have nowhere else to go.
  const auto judging = [&](const std::string& source) {
    std::vector<std::string> argv =
        script("mount --bind -o ro sum sum && exec judge run --no-cache sum " + source);
    argv.insert(argv.begin(), {"/usr/bin/env", "unshare", "-Urm"});
    return argv;
  };
  clean = outcome();
  sandbox::TrustedProcess first(judging("idle.c"), {}, scratch.path());
  const auto has_tests = [&] { return !run("find tmp -name random-030.in").output.empty(); };
  EXPECT_TRUE(eventually(has_tests));
  EXPECT_EQ(run_command(scratch.path(), judging("class/right/sum.c")).status, 0);
  EXPECT_TRUE(has_tests()) << "a living judge's folder was removed";
  ::kill(first.pid(), SIGKILL);
  first.wait();
  expect_no_process();
  expect_clean_end(run_command(scratch.path(), judging("class/right/sum.c")));
}

TEST_P(Recovery, FromKilledSupervisors) {
  run_cleanly(grade);
  int killed = 0;
  constexpr int rounds = 4;
  for (int round = 0; round < rounds; ++round) {
    SCOPED_TRACE(round);
    start_afresh();
    sandbox::TrustedProcess judge = start(grade);
    if (round > 0) wait_for_moment(round - 1, rounds - 1);
    std::vector<pid_t> supervisors;
    eventually([&] {
      for (const pid_t keeper : children_of(judge.pid())) {
        for (const pid_t supervisor : children_of(keeper)) supervisors.push_back(supervisor);
      }
      return !supervisors.empty() || !is_alive(judge.pid());
    });
    for (const pid_t supervisor : supervisors) killed += ::kill(supervisor, SIGKILL) == 0 ? 1 : 0;
    // The runs are repeated. One that is hit twice may be a judge error, but never a wrong mark.
    const int status = judge.wait();
    EXPECT_THAT(status, AnyOf(0, 2));
    if (status == 0) expect_as_clean(outcome());
    forget_marks();
    expect_clean_end(run(grade));
  }
  EXPECT_GT(killed, 0);
}

TEST_P(Recovery, FromAFullDiskUnderTheCache) {
  run_cleanly(grade);
  for (const int free : {0, 8, 200}) {
    SCOPED_TRACE(free);
    start_afresh();
    const CommandResult full = run_on_small_disk("cache", free, grade);
    EXPECT_THAT(full.errors, HasSubstr("Free some space"));
    expect_clean_end(full);
    const CommandResult again = run(grade);
    EXPECT_EQ(again.errors, "");
    expect_clean_end(again);
  }
  EXPECT_EQ(run_on_small_disk("cache", 0, "judge cache clear").status, 0);
  EXPECT_THAT(list_folder(scratch / "cache"), IsEmpty());
}

TEST_P(Recovery, FromAFullDiskUnderTheResults) {
  run_cleanly(grade);
  for (const int free : {0, 4}) {
    leave_old_marks();
    const Snapshot old = outcome();
    const CommandResult full = run_on_small_disk("graded", free, grade + " || echo status $?");
    EXPECT_EQ(full.output, "status 2\n") << full;
    EXPECT_THAT(full.errors, HasSubstr("Free some disk space"));
    EXPECT_EQ(outcome(), old);
    expect_clean_end(run(grade));
  }
}

TEST_P(Recovery, FromAFullDiskUnderThePackage) {
  run_cleanly(grade);
  for (const auto& [free, command] :
       {std::pair{0, "judge gen sum"}, {100, "judge gen sum"}, {100, "judge grade class"}}) {
    SCOPED_TRACE(free);
    start_afresh();
    const CommandResult full =
        run_on_small_disk("sum", free, command + std::string(" || echo status $?"));
    EXPECT_EQ(full.output, "status 2\n") << full;
    EXPECT_THAT(full.errors, HasSubstr("Free some disk space"));
    expect_as_clean(outcome());
    expect_clean_end(run(grade));
  }
}

TEST_P(Recovery, FromAFullDiskUnderTheTemporaryFolder) {
  run_cleanly(grade);
  for (const int free : {0, 400}) {
    SCOPED_TRACE(free);
    fs::remove_all(scratch / "cache");
    // The compiler's failure to write must not be remembered as the student's.
    const CommandResult full = run_on_small_disk("tmp", free, grade + " > /dev/null || echo $?");
    if (full.output != "2\n") expect_clean_end(full);
    forget_marks();
    expect_clean_end(run(grade));
  }
}

TEST_P(Recovery, FromADamagedStore) {
  run_cleanly(grade);
  const std::string whole = scratch.read("cache/store-1.sqlite");
  const auto junk = [&](size_t size) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
  };
  const auto overwritten = [&](size_t at, size_t size) {
    return std::string(whole).replace(at, size, junk(size));
  };
  int round = 0;
  for (const std::string& damaged :
       {whole.substr(0, whole.size() / 2), whole.substr(0, 50), junk(20'000), overwritten(18, 80),
        overwritten(9000, 9000), overwritten(whole.size() / 2, 20'000),
        replace_all(whole, "expected", "exploded")}) {
    SCOPED_TRACE(round++);
    ASSERT_NE(damaged, whole);
    scratch.write("cache/store-1.sqlite", damaged);
    if (round % 2 == 0) scratch.write("cache/store-1.sqlite-journal", junk(5000));
    expect_clean_end(run(grade));
    const CommandResult healed = run(grade);
    EXPECT_EQ(healed.errors, "");
    expect_clean_end(healed);
  }
}

TEST_P(Recovery, TwoJudgesAtOnceAgreeWithOne) {
  run_cleanly(grade);
  for (const std::string meanwhile : {":", "judge cache clear", "judge cache --max-size 100k"}) {
    SCOPED_TRACE(meanwhile);
    start_afresh();
    const CommandResult both = run(fmt::format(R"(
      {0} & first=$!
      {0} & second=$!
      for turn in 1 2; do sleep 0.2; {1}; done
      wait $first && wait $second)",
                                               grade, meanwhile));
    EXPECT_EQ(both.errors, "");
    expect_clean_end(both);
  }
}

}  // namespace
}  // namespace judge::test
