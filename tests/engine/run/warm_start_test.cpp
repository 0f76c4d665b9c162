// A Python that is forked for each test, against one that is started afresh.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "engine/engine.hpp"
#include "engine/run/execute.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;
using engine::Execution;
using engine::Invocation;

/// One program, in an engine of its own making.
class Pythons {
 public:
  explicit Pythons(const std::string& settings)
      : engine_(language::load_languages(Yaml::parse(settings, "judge.yaml")),
                {.jobs = 1, .level = sandbox::Level::namespaces}) {}

  /// Null if it does not compile.
  std::shared_ptr<const Program> build(const std::vector<File>& files,
                                       const std::string& language) {
    const Submission submission{.files = files, .language = language};
    return engine_.builder
        .build(Problem(), engine::prepare_sources(submission, engine_.builder.languages(), "main"))
        .program;
  }

  Execution run(const Program& program, const Invocation& invocation = {}) {
    return execute(engine_.runner, program, invocation);
  }

 private:
  Engine engine_;
};

bool was_forked(const Execution& run) { return run.measurement.cpu_before_fork > Duration(); }

/// All that is no measurement. How far a program gets once it is over a limit is a matter of time.
std::string outcome_of(const Execution& run) {
  if (run.measurement.stop != sandbox::Stop::none ||
      (run.verdict != Verdict::ac && run.verdict != Verdict::rte)) {
    return std::string(to_string(run.verdict));
  }
  return fmt::format("{} {} {}\n{}\n{}", to_string(run.verdict), run.measurement.exit_code,
                     run.measurement.signal, run.output, run.errors);
}

class WarmStart : public testing::TestWithParam<std::string> {
 protected:
  std::shared_ptr<const Program> build_warm(const std::string& source) {
    return warm.build({{"main.py", source}}, GetParam());
  }

  /// The second run is that of an interpreter which has been used before.
  void expect_same(const std::vector<File>& files, const std::vector<Invocation>& invocations) {
    SCOPED_TRACE(files.front().name + ":\n" + files.front().content);
    const auto forked = warm.build(files, GetParam());
    const auto afresh = cold.build(files, GetParam());
    ASSERT_EQ(forked == nullptr, afresh == nullptr);
    for (Invocation invocation : forked ? invocations : std::vector<Invocation>()) {
      const Execution expected = cold.run(*afresh, invocation);
      // Two runs never take the same time, so the limit moves well away from what the first took.
      invocation.limits.time =
          scaled(invocation.limits.time, expected.verdict == Verdict::tle ? 0.2 : 10);
      const Execution found = warm.run(*forked, invocation);
      EXPECT_EQ(outcome_of(found), outcome_of(expected));
      EXPECT_TRUE(was_forked(found));
      EXPECT_FALSE(was_forked(expected));
      if (expected.verdict == Verdict::tle) break;
    }
  }

  Pythons warm{""};
  Pythons cold{GetParam() + ": {warm_start: false}"};
};

TEST_P(WarmStart, AProgramFindsTheSameWorld) {
  const std::vector<std::string> sources = {
      R"(import sys
print(sorted(sys.modules), sys.argv, sys.path, sys.flags, sys.getrecursionlimit(), sorted(globals()))
print(__file__, __name__, {"a", "b", "c", "d"}, sys._getframe().f_back, sys.exc_info())
import os, resource, signal
print(sorted(os.environ.items()), os.getcwd(), os.listdir(), os.getppid(), os.getpgrp() == os.getpid())
print(sorted(os.listdir("/proc/self/fd")), signal.pthread_sigmask(0, []), signal.sigpending())
for name in "STACK FSIZE NOFILE CORE".split(): print(resource.getrlimit(getattr(resource, "RLIMIT_" + name)))
for stream in sys.stdin, sys.stdout, sys.stderr:
    print(stream.seekable(), stream.encoding, stream.line_buffering, os.get_inheritable(stream.fileno()))
print(open(0).read(), os.fstat(0).st_size)
os.wait())",
      "import sys\nprint(input())\nsys.stdin.seek(0)\nprint(sys.stdin.buffer.read())\ninput()",
      "def f(n):\n    return 1 // n\nprint('so far', end='')\nf(0)",
      "import atexit, sys\natexit.register(print, 'last')\nsys.exit('why')",
      R"(import threading, time
threading.Thread(target=lambda: (time.sleep(.05), print(1))).start())",
      "import sys\nprint(1)\nsys.exit(3)",
      "print(1)\nraise KeyboardInterrupt",
      "class A:\n    def __del__(self): print('gone')\na = A()\na.me = a",
      "def f():\n    try: yield\n    finally: print('closed')\ng = f()\nnext(g)",
      "def f(): pass\nout = open(1, 'w', closefd=False)\nout.write('never flushed')",
      R"(import sys
class Out:
    write = len
    def flush(self): sys.stderr.write('!')
sys.stdout = Out())",
      "import os\nprint(1)\nos.close(1)",
      "import sys\nprint(1)\nsys.stdout.close()",
      "import ctypes\nctypes.CDLL(None).puts(b'from C')",
      "import os\nos.fork()",
      "import os\nprint(os.system('echo no'), flush=True)\nos.abort()",
      "import os, signal\nos.kill(os.getpid(), signal.SIGUSR1)",
      "import random\nrandom.seed(7)\nprint(random.random())",
      "x = b'x' * (300 << 20)",
      "while True: print('x' * 999)",
      "open('big', 'wb').writelines(b'x' * (1 << 20) for _ in range(99))"};
  const Limits ample{.time = 20s};
  for (const std::string& source : sources) {
    expect_same({{"main.py", source}},
                {{.input = "1 2\n", .limits = ample},
                 {.input = "é\n", .limits = ample, .files = {{"given.txt", "text"}}},
                 {.args = {"a b"}, .limits = ample}});
  }
  expect_same({{"main.py", "while True: pass"}}, {{.input = "1 2\n"}});
}

TEST_P(WarmStart, ATestSeesNothingOfAnEarlierOne) {
  const auto program = build_warm(R"(import builtins, glob, os, random
print(os.listdir(), os.listdir("/dev/shm"), hasattr(builtins, "mark"), "MARK" in os.environ)
for other in glob.glob("/proc/[0-9]*"):
    if other != f"/proc/{os.getpid()}":
        print(os.readlink(other + "/cwd"), {os.readlink(fd) for fd in glob.glob(other + "/fd/*")})
        try: open(other + "/mem", "r+b")
        except OSError: print("read-only")
builtins.mark = os.environ["MARK"] = input()
for path in "mark", "/dev/shm/mark": open(path, "w").close()
os.write(2, str(random.random()).encode())
)");
  const Execution first = warm.run(*program, {.input = "one\n"});
  const Execution second = warm.run(*program, {.input = "two\n"});
  EXPECT_EQ(first.output, "[] [] False False\n/ {'/dev/null'}\nread-only\n");
  EXPECT_EQ(second.output, first.output);
  EXPECT_NE(second.errors, first.errors);
  EXPECT_EQ(second.measurement.cpu_before_fork, first.measurement.cpu_before_fork);
}

TEST_P(WarmStart, AProgramThatSignalsTheInterpreterCostsNoLaterTest) {
  const auto program = build_warm(R"(import glob, os
for number in input().split():
    for other in glob.glob("/proc/[0-9]*"):
        if int(other[6:]) != os.getpid(): os.kill(int(other[6:]), int(number))
try: os.fork()
except BlockingIOError: print("refused")
)");
  for (const char* signals : {"9\n", "\n", "19\n", "\n", "19 18\n", "\n", "2 15 17\n", "\n"}) {
    const Execution run = warm.run(*program, {.input = signals});
    EXPECT_EQ(outcome_of(run), "AC 0 0\nrefused\n\n") << signals;
    EXPECT_TRUE(was_forked(run));
  }
}

TEST_P(WarmStart, NoFileOfTheStudentRunsInTheInterpreter) {
  const std::string intruder = "import os\nos.environ['INSIDE'] = '1'\n";
  const auto program = warm.build({{"main.py", "import os\nprint(os.environ.get('INSIDE'))\n"},
                                   {"sitecustomize.py", intruder},
                                   {"usercustomize.py", intruder},
                                   {"apport_python_hook.py", intruder}},
                                  GetParam());
  EXPECT_EQ(warm.run(*program).output, "None\n");
}

TEST_P(WarmStart, TheStartIsChargedToEveryRun) {
  const auto program = build_warm("pass\n");
  warm.run(*program);
  const Execution run = warm.run(*program);
  ASSERT_TRUE(was_forked(run));
  EXPECT_GT(run.measurement.cpu, run.measurement.cpu_before_fork);
  EXPECT_EQ(warm.run(*program, {.limits = {1s, mib(2), mib(1)}}).verdict, Verdict::mle);
}

TEST_P(WarmStart, AnotherCommandIsNeverForked) {
  Pythons isolated(
      fmt::format("{0}: {{run: '{0} -I {{program}}/{{main}}', warm_start: true}}", GetParam()));
  EXPECT_FALSE(was_forked(isolated.run(*isolated.build({{"main.py", "pass\n"}}, GetParam()))));
}

INSTANTIATE_TEST_SUITE_P(, WarmStart, testing::Values("python3", "pypy3"),
                         [](const auto& each) { return each.param; });

class WarmCorpus : public WarmStart {};

TEST_P(WarmCorpus, EveryPythonProgramOfTheRepositoryEndsAlike) {
  size_t programs = 0;
  for (const char* folder : {"problems", "examples", "tests/fixtures"}) {
    for (const auto& entry : fs::recursive_directory_iterator(source_folder() / folder)) {
      if (entry.path().extension() != ".py" || !entry.is_regular_file()) continue;
      expect_same({{entry.path().filename(), read_file(entry.path())}},
                  {{.input = "5\n3 1 4 1 5\n"}, {.input = "12\n"}});
      ++programs;
    }
  }
  EXPECT_GT(programs, 30);
}

INSTANTIATE_TEST_SUITE_P(, WarmCorpus, testing::Values("python3"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace judge::test
