// What diagnosis costs: classes of 60 on 20 tests, in which a third are rejected. Half of those
// have a slip of logic, which makes the instruments run and find nothing. None is TLE, since a
// timeout would make the baseline slower too.

#include <fmt/core.h>

#include "base/strings.hpp"
#include "bench/support/workloads.hpp"

namespace judge::bench {
namespace {

struct ClassOf {
  std::string language;
  std::string extension;
  /// STUDENT makes each source different, and ANSWER is what it prints.
  std::string source;
  /// Each stands for ANSWER, and is wrong.
  std::vector<std::string> faults;
};

const ClassOf classes[] = {{"C",
                            ".c",
                            R"(#include <stdio.h>
int main(void) {
  long n, unset, parts[STUDENT] = {0};
  if (scanf("%ld", &n) != 1) unset = 0;
  parts[0] = parts[1] = n;
  printf("%ld\n", (long)(ANSWER));
  return 0;
})",
                            {"parts[n + STUDENT] + 1", "(int)(n + 2) * 2000000000",
                             "(unset > 0 ? 1 : -1) + 2 * n", "n / parts[2]"}},
                           {"C++",
                            ".cpp",
                            R"(#include <bits/stdc++.h>
using namespace std;
int main() {
  long n, unset;
  if (!(cin >> n)) unset = 0;
  vector<long> parts(STUDENT, 0);
  parts[0] = parts[1] = n;
  sort(parts.rbegin(), parts.rend());
  cout << (ANSWER) << endl;
})",
                            {"parts[n + STUDENT] + 1", "int(n + 2) * 2000000000",
                             "(unset > 0 ? 1 : -1) + 2 * n", "n / parts[2]"}},
                           {"Python",
                            ".py",
                            "n = int(input())\nparts = [n, n] + [0] * STUDENT\nprint(ANSWER)\n",
                            {"parts[n + STUDENT + 2]", "n // parts[2]"}}};

void measure_diagnosis() {
  for (const ClassOf& each : classes) {
    const TempFolder folder;
    const fs::path problem = folder.path() / "twice";
    const fs::path students = folder.path() / "class";
    write_twice_problem(problem, 20);
    for (size_t student = 0; student < 60; ++student) {
      const std::string answer = student % 3 != 0   ? "parts[0] + parts[1]"
                                 : student % 6 == 0 ? "parts[0] + parts[1] + 1"
                                                    : each.faults[student / 6 % each.faults.size()];
      write_file(students / fmt::format("student{:02}/twice{}", student, each.extension),
                 replace_all(replace_all(each.source, "ANSWER", answer), "STUDENT",
                             std::to_string(student + 3)));
    }
    const std::vector<std::string> grade{"grade",  students, "--problem", problem,
                                         "--jobs", "2",      "--out",     folder.path() / "graded"};
    std::vector<std::string> without = grade;
    without.emplace_back("--no-diagnosis");
    compare(fmt::format("60 students in {}, a third rejected", each.language),
            cold_judge("judge grade --no-diagnosis", without), {cold_judge("judge grade", grade)},
            3);
  }
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_diagnosis); }
