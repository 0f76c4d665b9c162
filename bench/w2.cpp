// W2, a class: 20 different sources that include <bits/stdc++.h>, 30 tests each, two workers.

#include <fmt/core.h>

#include "bench/support/workloads.hpp"

namespace judge::bench {
namespace {

constexpr std::string_view student_source = R"(#include <bits/stdc++.h>
using namespace std;
int main() {{
  long n;
  cin >> n;
  vector<long> parts({}, 0);
  parts[0] = parts[1] = n;
  sort(parts.begin(), parts.end());
  cout << accumulate(parts.begin(), parts.end(), 0L) << endl;
}}
)";

void measure_class() {
  const TempFolder folder;
  const fs::path problem = folder.path() / "twice";
  const fs::path students = folder.path() / "class";
  write_twice_problem(problem, 30);
  std::string sources;
  for (int student = 0; student < 20; ++student) {
    const fs::path source = students / fmt::format("student{:02}/twice.cpp", student);
    write_file(source, fmt::format(student_source, student + 2));
    sources +=
        fmt::format("{}\n-o\n{}/program{}\n", source.string(), folder.path().string(), student);
  }
  const fs::path list = folder.path() / "sources";
  write_file(list, sources);
  const auto compile_all = [&] {
    run_or_throw(
        {"xargs", "-a", list, "-d", "\n", "-n3", "-P2", "g++", "-O2", "-std=gnu++20", "-static"});
  };
  const std::vector<std::string> grade{"grade",  students, "--problem", problem,
                                       "--jobs", "2",      "--out",     folder.path() / "graded"};
  compare(
      "W2: 20 students", {"only compiling, two at a time", compile_all},
      {cold_judge("judge grade, empty cache", grade), warm_judge("judge grade, unchanged", grade)},
      3);
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_class); }
