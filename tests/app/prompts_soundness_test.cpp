// `prompts: ignore` must let no wrong program through, with or without prompts of its own.

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <string>
#include <vector>

#include "app/scaffold/scaffold.hpp"
#include "app/workspace.hpp"
#include "authoring/mutate/mutants/mutations.hpp"
#include "engine/build/build_submission.hpp"
#include "engine/check/judge_test.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

/// The program prompts and labels if it is given an argument, so one build serves for both ways.
File able_to_prompt(File source) {
  if (source.name.ends_with(".py")) {
    source.content.insert(0,
                          "import atexit, sys\nif sys.argv[1:]:\n"
                          "    print('Enter 1 number: The answer is', end=' ')\n"
                          "    atexit.register(print, 'Bye')\n");
    return source;
  }
  source.content += R"(
#include <stdio.h>
#include <stdlib.h>
static void say_bye(void) { puts("Bye"); }
__attribute__((constructor)) static void prompt(int count) {
  if (count > 1) printf("Enter 1 number: The answer is "), atexit(say_bye);
}
)";
  return source;
}

File source_of(const package::FiledSolution& solution) {
  return {solution.source.path.filename(), read_file(solution.source.path)};
}

class IgnoredPrompts : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    app::init_course(scratch_.path());
    workspace_.emplace(app::WorkspaceOptions{.folder = scratch_.path(), .engine = {.jobs = 2}});
    strict = workspace_->open_problem(workspace_->find_problem(GetParam()), app::unwatched);
    // A mutant that spins costs the whole limit.
    strict.limits.time = std::chrono::milliseconds(500);
    ignoring_ = strict;
    ignoring_.ignores_prompts = true;
    prompted_ = ignoring_;
    prompted_.load = std::make_shared<char>();
    for (judge::Test& test : prompted_.tests) test.args = {"prompt"};
  }

  Engine& engine() { return workspace_->engine(); }

  std::shared_ptr<const Program> build(const File& source) {
    return engine::build_submission(engine(), strict, {.files = {able_to_prompt(source)}}).program;
  }

  Verdict verdict_on(const Problem& problem, const Program& program, size_t index) {
    return engine::judge_test(engine(), problem, program, problem.tests[index]).verdict.value();
  }

  /// Whether a test rejects the program. The first that does must do so under the rule too.
  bool stays_rejected(const File& source) {
    const std::shared_ptr<const Program> program = build(source);
    for (size_t index = 0; program && index < strict.tests.size(); ++index) {
      const Verdict verdict = verdict_on(strict, *program, index);
      if (verdict == Verdict::ac) continue;
      for (Problem problem : {ignoring_, prompted_}) {
        // A mutant that only just ran out of time might end in time when it runs again.
        if (verdict == Verdict::tle) problem.limits.time /= 5;
        EXPECT_NE(verdict_on(problem, *program, index), Verdict::ac) << source.content;
      }
      return true;
    }
    return false;
  }

  void expect_passes_amid_prompts(const File& source) {
    const std::shared_ptr<const Program> program = build(source);
    ASSERT_NE(program, nullptr);
    Problem minding = prompted_;
    minding.ignores_prompts = false;
    EXPECT_EQ(verdict_on(minding, *program, 0), Verdict::wa);
    engine().workers.for_each(strict.tests.size(), [&](size_t index) {
      EXPECT_EQ(verdict_on(prompted_, *program, index), Verdict::ac) << strict.tests[index].name;
    });
  }

  Problem strict;

 private:
  Scratch scratch_;
  std::optional<app::Workspace> workspace_;
  Problem ignoring_;
  Problem prompted_;
};

TEST_P(IgnoredPrompts, PassTheReferenceAndNoWrongSolutionOrKilledMutant) {
  const File reference = source_of(*strict.reference());
  expect_passes_amid_prompts(reference);

  for (const package::FiledSolution& solution : strict.solutions) {
    if (solution.folder == "accepted") continue;
    EXPECT_TRUE(stays_rejected(source_of(solution))) << solution.source.name;
  }

  namespace mutants = authoring::mutants;
  const std::vector<mutants::Mutation> mutations =
      mutants::mutations_of(reference.content, mutants::syntax_of(reference.name).value());
  std::atomic<size_t> killed = 0;
  engine().workers.for_each(mutations.size(), [&](size_t index) {
    if (stays_rejected({reference.name, mutants::mutated(reference.content, mutations[index])})) {
      ++killed;
    }
  });
  EXPECT_GT(killed, mutations.size() / 2);
  RecordProperty("killed", static_cast<int>(killed));
}

INSTANTIATE_TEST_SUITE_P(Bundled, IgnoredPrompts, testing::Values("buckets", "truncbin", "varlen"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace judge::test
