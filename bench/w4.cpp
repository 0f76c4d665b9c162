// W4, a large class: 2,000 students with 3 problems each, against 200. Every program is a binary of
// its own, and one in five is wrong.

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "bench/support/workloads.hpp"
#include "sandbox/trusted_process.hpp"

namespace judge::bench {
namespace {

constexpr int problem_count = 3;

constexpr std::string_view twice_in_c = R"(#include <stdio.h>
int main(void) { long n; scanf("%ld", &n); printf("%ld\n", 2 * n + (WRONG && n % 4 == 3)); }
)";

struct Workload {
  int students = 0;
  int tests = 0;
  /// Equal programs are run once, which leaves only judge's own work on the results.
  bool are_distinct = true;
};

struct Usage {
  double seconds = 0;
  double cpu_seconds = 0;
  double peak_mib = 0;
};

/// The peak is that of the largest process, and no program here comes near judge.
Usage usage_of(std::vector<std::string> argv, const fs::path& folder) {
  argv.insert(argv.begin(), "/usr/bin/env");
  const auto started = std::chrono::steady_clock::now();
  const sandbox::TrustedProcess process(argv, {}, folder);
  int status = 0;
  rusage used{};
  if (::wait4(process.pid(), &status, 0, &used) < 0 || status != 0) {
    throw Error(join(argv, " ") + " failed");
  }
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count(),
          seconds(used.ru_utime) + seconds(used.ru_stime),
          static_cast<double>(used.ru_maxrss) / 1024};
}

void write_large_course(const fs::path& folder, const Workload& load) {
  write_file(folder / "twice.c", twice_in_c);
  std::vector<std::string> programs;
  for (const char* flag : {"-DWRONG=0", "-DWRONG=1"}) {
    run_or_throw({"gcc", "-O2", "-s", flag, "-o", folder / "program", folder / "twice.c"});
    programs.push_back(read_file(folder / "program"));
  }
  std::string course = "problems:\n";
  for (int problem = 0; problem < problem_count; ++problem) {
    write_twice_problem(folder / fmt::format("problems/p{}", problem), load.tests);
    course += fmt::format("  p{}: {{credit: per-test}}\n", problem);
    for (int student = 0; student < load.students; ++student) {
      const std::string name = fmt::format("class/student{:04}/p{}", student, problem);
      // The loader ignores what follows a program.
      write_file(folder / name,
                 programs[(student + problem) % 5 == 0 ? 1 : 0] + (load.are_distinct ? name : ""));
    }
  }
  write_file(folder / "judge.yaml", course);
}

/// Prints a row, and returns the cost of the first grading.
Usage measure_workload(const Workload& load) {
  const TempFolder folder;
  write_large_course(folder.path(), load);
  const std::vector<std::string> grade{judge_path(), "grade",       "class", "--jobs",
                                       "2",          "--cache-dir", "cache"};
  const Usage first = usage_of(grade, folder.path());
  const Usage again = usage_of(grade, folder.path());
  const auto show = [&](const std::string& address) {
    return usage_of({"chromium", "--headless", "--no-sandbox", "--no-first-run", "--disable-gpu",
                     "--disable-component-update", "--disable-sync",
                     "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                     "--user-data-dir=profile", "--screenshot=page.png", address},
                    folder.path())
        .seconds;
  };
  show("about:blank");  // Makes the profile.
  const double blank = show("about:blank");
  const double page = show("file://" + (folder.path() / "graded/index.html").string());
  fmt::print("  {:<38} {:7.1f} s {:7.1f} s {:7.1f} s {:5.0f} MiB {:6.2f} s ({:.2f} s)\n",
             fmt::format("{} students, {} tests each{}", load.students, load.tests * problem_count,
                         load.are_distinct ? "" : ", alike"),
             first.seconds, first.cpu_seconds, again.seconds,
             std::max(first.peak_mib, again.peak_mib), page, blank);
  std::fflush(stdout);
  return first;
}

void measure_large_class() {
  fmt::print("W4: a large class\n  {:<38} {:>9} {:>9} {:>9} {:>9}   {}\n", "", "grading", "its CPU",
             "regrade", "peak", "Chromium shows the class page (a blank one)");
  const Usage small = measure_workload({.students = 200, .tests = 5});
  const Usage large = measure_workload({.students = 2000, .tests = 5});
  // As many tests as the bundled problems have.
  measure_workload({.students = 2000, .tests = 127, .are_distinct = false});
  fmt::print("  Time per student, 2,000 against 200: {:.2f}x, and {:.2f}x in CPU time\n",
             large.seconds / small.seconds / 10, large.cpu_seconds / small.cpu_seconds / 10);
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_large_class); }
