// W1 for Python and Java, each against bare starts of its own runtime.

#include <cstdlib>

#include "bench/support/workloads.hpp"
#include "course/course.hpp"
#include "language/toolchain.hpp"

namespace judge::bench {
namespace {

constexpr int test_count = 200;

/// The interpreter that judge would run, not a shim.
std::string runtime_of(std::string_view id) {
  const Course course = course::load_course({}, "/");
  return language::find_toolchain(*language::find_language(course.languages, id),
                                  sandbox::Level::namespaces)
      .language.run.front();
}

void measure_runtimes() {
  const TempFolder folder;
  const fs::path problem = folder.path() / "twice";
  const std::vector<fs::path> inputs = write_twice_problem(problem, test_count);
  const auto measure = [&](const std::string& name, const fs::path& source,
                           const std::vector<std::string>& command) {
    const auto start_all = [&] {
      for (const fs::path& input : inputs) bare_start(command, input);
    };
    compare(name + ": 200 tests on one core", on_one_core({"posix_spawn and wait", start_all}),
            {on_one_core(
                cold_judge("judge run, with compiling", {"run", problem, source, "--jobs", "1"}))},
            3);
  };
  const fs::path script = folder.path() / "double.py";
  write_file(script, "print(2 * int(input()))\n");
  const std::string first_python = runtime_of("python3");
  measure(first_python, script, {first_python, script});
  // A pyenv build starts far more slowly than the system's, which would flatter the ratio.
  ::setenv("PATH", "/usr/bin:/bin", 1);
  if (const std::string system_python = runtime_of("python3"); system_python != first_python) {
    measure(system_python, script, {system_python, script});
  }

  const fs::path java = folder.path() / "Main.java";
  write_file(java,
             "public class Main { public static void main(String[] args) {\n"
             "  System.out.println(2 * new java.util.Scanner(System.in).nextLong()); } }\n");
  run_or_throw({"javac", java});
  measure("Java", java, {runtime_of("java"), "-cp", folder.path(), "Main"});
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_runtimes); }
