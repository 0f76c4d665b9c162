// An engine that stays while the world around it changes.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <malloc.h>
#include <sqlite3.h>

#include <fstream>
#include <future>

#include "base/strings.hpp"
#include "engine/build/build_submission.hpp"
#include "engine/check/judge_test.hpp"
#include "engine/judge.hpp"
#include "package/load.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/scratch.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): ASan names it.
extern "C" [[gnu::weak]] size_t __sanitizer_get_current_allocated_bytes();

namespace judge::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* right = "read a b; echo $((a + b))";
constexpr const char* one_more = "read a b; echo $((a + b + 1))";
constexpr const char* typo = "if";
constexpr const char* crash = "exit 3";
constexpr const char* not_working = "JE Tiny does not work here";

/// All of a result that is not a measurement.
std::string told(const SubmissionResult& result) {
  std::string text =
      fmt::format("{} {} {} {} {}", to_string(result.verdict), result.message,
                  result.score.value_or(-1), result.compile_log, join(result.notes, "; "));
  for (const TestResult& test : result.tests) {
    text += fmt::format("\n{} {} {} {}", test.name, test.verdict ? to_string(*test.verdict) : "-",
                        test.message, test.evidence ? test.evidence->expected : "");
  }
  return text;
}

/// Tiny is the shell, with a compiler that checks the syntax and copies the source.
class LongLife : public testing::Test {
 protected:
  static constexpr size_t jobs = 2;

  LongLife() {
    // Root's programs may run as another user.
    fs::permissions(scratch.path(), fs::perms::all);
    set_compiler(true);
    fs::permissions(scratch / "tools/compile", fs::perms::all);
    scratch.write("tools/parts/compile", "");
    scratch.write("tools/parts/run", "");
    scratch.write("tools/run", fmt::format("#!/bin/sh\n. {}/parts/run; . $1\n", tools()));
    fs::permissions(scratch / "tools/run", fs::perms::all);
    scratch.write("judge.yaml", fmt::format(R"(
problems: {{sum: {{path: sum, credit: per-test}}}}
languages:
  tiny:
    name: Tiny
    extensions: [.tiny]
    compile: {0}/compile {{main}} {{out}}/program
    run: {0}/run {{program}}/program
    folders: [{0}/parts]
    may_fork: true
    self_test: {1}
)",
                                            tools(), right));
    scratch.write("sum/problem.yaml",
                  "problem_format_version: 2025-09\nlimits: {time_limit: 1000}\n");
    write_package(0);
    course = course::load_course({}, scratch.path());
    engine.emplace(course.languages,
                   engine::EngineOptions{.jobs = jobs, .store_folder = scratch / "cache"});
  }

  std::string tools() const { return scratch / "tools"; }

  /// Replaces the file, as installing does.
  void set_compiler(bool works) const {
    scratch.write(
        "tools/compile",
        works ? fmt::format("#!/bin/sh\n. {}/parts/compile; sh -n $1 && exec cp $1 $2\n", tools())
              : "#!/bin/sh\necho error: damaged; exit 1\n");
  }

  /// Changes a file that a tool reads, which no status that the engine watches will show.
  void set_part(const std::string& tool, const std::string& code) const {
    std::ofstream(scratch / "tools/parts" / tool) << code;
  }

  /// Each edition differs from the last in its tests, its checker or both, at the same sizes.
  void write_package(int edition) const {
    scratch.write("sum/data/secret/1.in", fmt::format("{} 10\n", 10 + edition));
    scratch.write("sum/data/secret/1.ans", fmt::format("{}\n", 20 + edition + edition % 2));
    scratch.write("sum/data/secret/2.in", "1 2\n");
    scratch.write("sum/data/secret/2.ans", "3\n");
    scratch.write(
        "sum/output_validator/check.tiny",
        fmt::format("read got; read wanted < $3; [ $got {} $wanted ] && exit 42; {}\n",
                    edition % 3 == 2 ? "-ge" : "-eq", edition % 7 == 3 ? "if [ ! " : "exit 43"));
  }

  Problem load() const { return package::load_problem(course.problems.front(), course); }

  std::string judged(Engine& by, const Problem& problem, const std::string& code,
                     const engine::JudgeOptions& options = {}) const {
    return told(engine::judge_submission(by, problem, course.problems.front(),
                                         {.files = {{"sum.tiny", code + "\n"}}}, options));
  }
  std::string judged(const std::string& code) { return judged(*engine, load(), code); }

  std::future<std::string> start(const Problem& problem, const std::string& code,
                                 const std::stop_token& stop = {}) {
    return std::async(std::launch::async, [this, &problem, code, stop] {
      return judged(*engine, problem, code, {.stop = stop});
    });
  }

  /// A command that waits for ever, and that no other test runs.
  std::string sleeper() const { return "exec sleep " + sleeper_mark; }
  bool is_sleeping() const { return !processes_with(sleeper_mark).empty(); }
  bool comes_to_sleep() const {
    return eventually([&] { return is_sleeping(); });
  }

  Scratch scratch;
  Course course;
  std::optional<Engine> engine;
  const std::string sleeper_mark = fmt::format("987654.{}", ::getpid());
};

TEST_F(LongLife, ACompilerThatBreaksUnseenIsNotTakenForTheStudentsFault) {
  EXPECT_THAT(judged(typo), StartsWith("CE"));
  set_part("compile", "exit 1");
  EXPECT_THAT(judged(right), StartsWith(not_working));
  set_part("compile", "");
  EXPECT_THAT(judged(right), StartsWith("AC"));
}

TEST_F(LongLife, AnInterpreterThatBreaksUnseenIsNotTakenForTheStudentsFault) {
  EXPECT_THAT(judged(crash), StartsWith("RTE"));
  set_part("run", "exit 1");
  EXPECT_THAT(judged(right), StartsWith(not_working));
  set_part("run", "");
  EXPECT_THAT(judged(right), StartsWith("AC"));
}

TEST_F(LongLife, AnInterpreterThatBreaksBetweenTwoTestsIsNotTakenForTheStudentsFault) {
  const Problem problem = load();
  const engine::Build build =
      engine::build_submission(*engine, problem, {.files = {{"sum.tiny", crash}}});
  const auto verdict_on = [&](const package::Test& test) {
    return engine::judge_test(*engine, problem, *build.program, test).verdict;
  };
  EXPECT_EQ(verdict_on(problem.tests.front()), Verdict::rte);
  std::ofstream(scratch / "tools/run") << "#!/bin/sh\nexit 1\n";
  EXPECT_THAT(error_of([&] { verdict_on(problem.tests.back()); }), HasSubstr("does not work"));
}

TEST_F(LongLife, AToolThatIsRemovedOrReplacedIsNoticed) {
  EXPECT_THAT(judged(right), StartsWith("AC"));
  fs::remove(scratch / "tools/compile");
  EXPECT_THAT(judged(right), StartsWith("JE Tiny is not installed"));
  scratch.write("tools/compile", "#!/bin/sh\nexec sed 's/a + b/a - b/' $1 > $2\n");
  fs::permissions(scratch / "tools/compile", fs::perms::all);
  EXPECT_THAT(judged(right), StartsWith("WA"));
}

TEST_F(LongLife, CancellingKillsAProgramAndStoresNothing) {
  const Problem problem = load();
  const std::string code = fmt::format(". {}/parts/hook; {}", tools(), right);
  set_part("hook", sleeper());
  const std::stop_source source;
  std::future<std::string> job = start(problem, code, source.get_token());
  EXPECT_TRUE(comes_to_sleep());
  source.request_stop();
  EXPECT_THROW(job.get(), engine::Cancelled);
  EXPECT_FALSE(is_sleeping());
  set_part("hook", "");
  EXPECT_THAT(judged(code), StartsWith("AC"));
}

TEST_F(LongLife, CancellingKillsAProgramAndItsInteractor) {
  scratch.write("sum/problem.yaml",
                "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 1000}\n");
  scratch.write("sum/output_validator/check.tiny", sleeper());
  const Problem problem = load();
  const std::stop_source source;
  std::future<std::string> job = start(problem, sleeper(), source.get_token());
  EXPECT_TRUE(comes_to_sleep());
  source.request_stop();
  EXPECT_THROW(job.get(), engine::Cancelled);
  EXPECT_FALSE(is_sleeping());
}

TEST_F(LongLife, CancellingKillsACompilerAndSparesThoseWhoShareItsBuild) {
  const Problem problem = load();
  judged(*engine, problem, one_more);
  set_part("compile", sleeper());
  const std::stop_source builder;
  const std::stop_source waiter;
  std::future<std::string> building = start(problem, right, builder.get_token());
  EXPECT_TRUE(comes_to_sleep());
  set_part("compile", "");
  std::future<std::string> staying = start(problem, right);
  std::future<std::string> leaving = start(problem, right, waiter.get_token());
  waiter.request_stop();
  EXPECT_THROW(leaving.get(), engine::Cancelled);
  EXPECT_TRUE(is_sleeping());
  builder.request_stop();
  EXPECT_THROW(building.get(), engine::Cancelled);
  EXPECT_FALSE(is_sleeping());
  EXPECT_THAT(staying.get(), StartsWith("AC"));
}

TEST_F(LongLife, WhatAToolchainCouldReadIsRefusedAndThenForgotten) {
  const fs::path exposed = scratch.write("tools/parts/secrets/1.ans", "20\n");
  const auto is_refused = HasSubstr("submissions could read this");
  Problem problem = load();
  problem.tests.back().answer = exposed;
  EXPECT_THAT(judged(*engine, problem, right), is_refused);
  problem = load();
  problem.archive = exposed;
  EXPECT_THAT(judged(*engine, problem, right), is_refused);
  EXPECT_THAT(judged(right), StartsWith("AC"));

  for (const engine::EngineOptions& options : {engine::EngineOptions{.private_paths = {exposed}},
                                               {.store_folder = exposed.parent_path()}}) {
    Engine careful(course.languages, options);
    EXPECT_THAT(judged(careful, load(), right), is_refused);
  }
}

struct Footprint {
  /// Without SQLite's cache of pages, which has a cap of its own.
  std::int64_t heap = 0;
  size_t sandboxes = children_of(::getpid()).size();
  /// Without the socket of each sandbox.
  size_t descriptors = list_folder("/proc/self/fd").size() - sandboxes;
  size_t threads = list_folder("/proc/self/task").size();

  Footprint() {
    const size_t allocated = &__sanitizer_get_current_allocated_bytes != nullptr
                                 ? __sanitizer_get_current_allocated_bytes()
                                 : ::mallinfo2().uordblks;
    std::int64_t cache = ::sqlite3_memory_used();
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer counts a block at the size of its class, which for a page is 5 KiB.
    constexpr std::int64_t page_with_header = 4368;
    cache = cache * 5120 / page_with_header;
#endif
    heap = static_cast<std::int64_t>(allocated) - cache;
  }
};

TEST_F(LongLife, ThousandsOfSubmissionsGetAFreshEnginesResultsAndLeaveNothing) {
  constexpr int rounds = 20;
  constexpr size_t callers = 4;
  constexpr size_t each_round = 120;
  const std::vector<std::string> kinds{right, one_more, right, typo, one_more, crash};
  std::vector<Footprint> footprints;
  footprints.reserve(rounds);
  std::set<std::string> verdicts;
  std::atomic<size_t> cancelled = 0;
  engine::Workers server(callers);

  for (int round = 0; round < rounds; ++round) {
    SCOPED_TRACE(round);
    const bool is_broken = round % 10 == 4;
    const bool breaks_meanwhile = round % 10 == 6;
    if (round % 10 == 4 || round % 10 == 5) set_compiler(!is_broken);
    const Problem problem = load();
    std::vector<std::string> expected;
    for (const std::string& code : kinds) {
      Engine fresh(course.languages, {});
      expected.push_back(judged(fresh, load(), code));
      verdicts.insert(split_words(expected.back()).front());
    }
    // The engine has now read this load's package. One that it could not build stays as it is.
    EXPECT_EQ(judged(*engine, problem, right), expected.front());
    const bool may_be_edited = !expected.front().starts_with("JE");

    server.for_each(each_round, [&](size_t index) {
      if (index == each_round / 2 && may_be_edited) write_package(round + 1);
      if (breaks_meanwhile && index % 40 == 10) set_compiler(false);
      if (breaks_meanwhile && index % 40 == 20) set_compiler(true);
      // Nearly all are distinct, so that they are really compiled and run.
      const size_t kind = index % kinds.size();
      const std::string code = fmt::format("{} # {} {}", kinds[kind], round, index / 8);
      const std::stop_source source;
      const auto on_progress = [&](size_t /*tests*/) {
        if (index % 11 == 0) source.request_stop();
      };
      try {
        const std::string result = judged(*engine, problem, code,
                                          {.on_progress = on_progress, .stop = source.get_token()});
        if (breaks_meanwhile) {
          EXPECT_THAT(result, AnyOf(expected[kind], StartsWith("JE")));
        } else {
          EXPECT_EQ(result, expected[kind]);
        }
      } catch (const engine::Cancelled&) {
        EXPECT_TRUE(source.stop_requested());
        ++cancelled;
      }
    });
    if (breaks_meanwhile) set_compiler(true);
    if (may_be_edited) {
      const std::stop_source source;
      std::future<std::string> endless = start(problem, sleeper(), source.get_token());
      EXPECT_TRUE(comes_to_sleep());
      source.request_stop();
      EXPECT_THROW(endless.get(), engine::Cancelled);
    } else {
      write_package(round + 1);
    }
    EXPECT_EQ(engine->store.trouble(), "");
    footprints.emplace_back();
  }

  EXPECT_THAT(verdicts, testing::ElementsAre("AC", "CE", "JE", "RTE", "WA"));
  EXPECT_GT(cancelled, 0U);
  EXPECT_FALSE(is_sleeping());
  // By then the pool of sandboxes is full. 50 bytes for each later submission would show.
  const Footprint& early = footprints[7];
  const Footprint& last = footprints.back();
  EXPECT_LT(last.heap - early.heap, 64 << 10);
  EXPECT_LE(last.descriptors, early.descriptors);
  // The thread that was joined last may not have left the list yet.
  EXPECT_LE(last.threads, early.threads + 1);
  for (const Footprint& footprint : footprints) EXPECT_LE(footprint.sandboxes, 5 * jobs);
}

}  // namespace
}  // namespace judge::test
