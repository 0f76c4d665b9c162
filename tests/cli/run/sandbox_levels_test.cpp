// Where the levels of the sandbox differ, a right program is not rejected in silence.

#include <fmt/core.h>

#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SandboxLevels : public SumProblem {
 protected:
  SandboxLevels() { set_limits("time_limit: 10"); }

  /// A Python program that adds up with this pool.
  static std::string pooled(std::string_view module, std::string_view pool) {
    return fmt::format(
        "from {} import {}\nwith {}(2) as p:\n"
        "    print(sum(p.map(int, input().split())))\n",
        module, pool, pool);
  }

  /// Judges at the landlock level, with TMPDIR on a disk of our own that has these options.
  Json judge_on_disk(const std::string& options, const std::string& file) const {
    const std::string script = R"(mkdir -p tmp; mount -t tmpfs -o "$1" tmpfs tmp &&
      TMPDIR=$PWD/tmp "$0" run sum "$2" --sandbox landlock --cache-dir cache --json)";
    return run_command(scratch.path(),
                       {"unshare", "-Urm", "sh", "-c", script, judge_path(), options, file})
        .json();
  }
};

TEST_F(SandboxLevels, APoolOfThreadsNeedsNoLeaveToFork) {
  EXPECT_THAT(judge_source("a.py", pooled("multiprocessing.pool", "ThreadPool")), Is("AC"));
  EXPECT_THAT(judge_source("a.py", pooled("multiprocessing", "Pool")), Is("RTE", "may_fork"));
}

TEST_F(SandboxLevels, PoolsOfProcessesAndSharedMemoryWorkWithLeaveToFork) {
  scratch.write("judge.yaml", "languages:\n  python3: {may_fork: true}\n");
  EXPECT_THAT(judge_source("a.py", pooled("multiprocessing", "Pool")), Is("AC"));
  EXPECT_THAT(judge_source("a.py", pooled("concurrent.futures", "ProcessPoolExecutor")), Is("AC"));
  EXPECT_THAT(judge_source("a.py", R"(import multiprocessing as mp
from multiprocessing.shared_memory import ShareableList
numbers, total = ShareableList(input().split()), mp.Value('q')
def add(): total.value = sum(map(int, numbers))
worker = mp.Process(target=add)
worker.start()
worker.join()
numbers.shm.unlink()
print(total.value)
)"),
              Is("AC"));
  EXPECT_THAT(judge_source("a.py", "import multiprocessing\nmultiprocessing.Manager()\n"),
              Is("RTE", "a socket"));
}

TEST_F(SandboxLevels, WhatLandlockCannotGiveIsSaidAndFlaggedAlsoFromTheCache) {
  scratch.write("class/ada/sum.py", pooled("multiprocessing.pool", "ThreadPool"));
  scratch.write("class/bo/sum.py", "raise SystemExit(1)  # multiprocessing\n");
  scratch.write("class/cy/sum.py", "import multiprocessing\n" + std::string(sum_in_python));
  EXPECT_THAT(judge_file("class/ada/sum.py", {"--sandbox", "landlock"}),
              Is("RTE", "which the landlock level of the sandbox cannot give"));
  const Json flags =
      run_judge(scratch, {"grade", "class", "--problem", "sum", "--sandbox", "landlock", "--json"})
          .json()["needs_a_look"];
  ASSERT_EQ(flags.size(), 1U) << flags;
  EXPECT_THAT(flags.dump(), testing::AllOf(HasSubstr("ada"), HasSubstr("named semaphores")));
}

TEST_F(SandboxLevels, OtherRefusalsAreSaidOnlyWhereTheyHold) {
  const std::string uses_tmp = "#include <stdio.h>\nint main(void) { return tmpfile() ? 3 : 4; }\n";
  EXPECT_THAT(judge_source("a.c", uses_tmp, {"--sandbox", "landlock"}), Is("RTE", "in /tmp"));
  EXPECT_THAT(judge_source("a.c", uses_tmp), Not(Is("RTE", "sandbox")));
  EXPECT_THAT(judge_source("a.py", "import mmap\nmmap.mmap(-1, 9)\n"), Is("RTE", "has no name"));
  EXPECT_THAT(judge_source("a.py", "def take_fork(): pass\n"), Not(Is("WA", "sandbox")));
}

TEST_F(SandboxLevels, ANearlyFullTemporaryFolderIsOurErrorAndIsNotRemembered) {
  set_only_test("1 2\n", "3\n");
  const std::string sum(sum_in_python);
  scratch.write("nameless.py",
                "import tempfile\nwith tempfile.TemporaryFile(dir='.') as f:\n"
                "    f.write(bytes(9 << 20))\n" +
                    sum);
  scratch.write("careful.py",
                "import os\ntry:\n    open('f', 'wb', 0).writelines([bytes(1 << 20)] * 9)\n    " +
                    sum + "except OSError:\n    os.remove('f')\n");
  scratch.write("many.py", "import os\nfor i in range(99): os.mkdir(str(i))\n" + sum);
  for (const auto& [options, file] : {std::pair{"size=4m", "nameless.py"},
                                      {"size=4m", "careful.py"},
                                      {"nr_inodes=60", "many.py"}}) {
    EXPECT_THAT(judge_on_disk(options, file), Is("JE")) << file;
    EXPECT_THAT(judge_on_disk("size=200m", file), Is("AC")) << file;
  }
}

TEST_F(SandboxLevels, ANearlyFullTemporaryFolderExcusesNoProgramThatWroteNoFile) {
  scratch.write("liar.py", "raise OSError(28, 'No space left on device')\n");
  EXPECT_THAT(judge_on_disk("size=4m", "liar.py"), Is("RTE"));
  scratch.write("right.py", "open('f', 'w').write('x')\n" + std::string(sum_in_python));
  EXPECT_THAT(judge_on_disk("size=4m", "right.py"), Is("AC"));
}

}  // namespace
}  // namespace judge::test
