// W3, a large output: 5 million nine-digit numbers, ten a line, which is 50 MB.

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "bench/support/workloads.hpp"
#include "checker/compare.hpp"

namespace judge::bench {
namespace {

constexpr std::string_view copier = R"(#include <unistd.h>
char block[1 << 16];
int main() {
  for (long size; (size = read(0, block, sizeof block)) > 0;)
    if (write(1, block, size) != size) return 1;
}
)";

std::string many_numbers() {
  std::string text;
  for (long i = 1; i <= 5'000'000; ++i) {
    text += std::to_string(100'000'000 + i * 7'654'321 % 900'000'000) + (i % 10 == 0 ? '\n' : ' ');
  }
  return text;
}

void measure_large_output() {
  const TempFolder folder;
  const std::string answer = many_numbers();
  write_file(folder.path() / "copy.cpp", copier);
  const fs::path program = compile_statically(folder.path() / "copy.cpp");

  std::vector<Contender> contenders;
  const auto add = [&](const std::string& name, const std::string& output) {
    const fs::path problem = folder.path() / fmt::format("copy{}", contenders.size());
    write_file(problem / "problem.yaml",
               "problem_format_version: 2025-09\nlimits: {time_limit: 5, output: 128}\n");
    write_file(problem / "data/secret/1.in", output);
    write_file(problem / "data/secret/1.ans", answer);
    contenders.push_back(
        {"reading and comparing, " + name, [test = problem / "data/secret"] {
           if (judge::checker::compare(read_file(test / "1.ans"), read_file(test / "1.in"), {})) {
             throw Error("they differ");
           }
         }});
    contenders.push_back(cold_judge("judge run, " + name, {"run", problem, program}));
  };
  add("equal", answer);
  add("a space at each line's end", replace_all(answer, "\n", " \n"));
  add("one number a line", replace_all(answer, " ", "\n"));
  add("two spaces for one", replace_all(answer, " ", "  "));
  const fs::path equal = folder.path() / "copy0/data/secret";
  compare("W3: 50 MB",
          {"cmp",
           [&] {
             run_or_throw({"cmp", equal / "1.in", equal / "1.ans"});
           }},
          contenders, 9);
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_large_output); }
