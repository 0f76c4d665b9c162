// How many runs of the failing program the shrinker needs, from 20 random failing inputs of each
// size, and how often it reaches the true minimum.

#include <fmt/core.h>

#include "bench/support/measure.hpp"
#include "tests/generators/shrink/shrink_targets.hpp"

namespace judge::bench {
namespace {

constexpr std::uint64_t seeds = 20;

void count_shrink_runs(gen::Int size) {
  fmt::print("From inputs of up to {} elements\n", gen::grouped_text(size));
  fmt::print("  {:<46}{:>8}{:>13}{:>11}\n", "", "minimum", "median runs", "most runs");
  for (const gen::ShrinkTarget& target : gen::shrink_targets()) {
    std::vector<size_t> runs;
    int reached = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      const gen::Shrunk shrunk = gen::shrink(
          target.schema(), gen::failing_input(target, seed, size), gen::in_batches(target.fails));
      runs.push_back(shrunk.runs);
      if (shrunk.input == target.minimum) ++reached;
    }
    std::sort(runs.begin(), runs.end());
    fmt::print("  {:<46}{:>5}/{}{:>13}{:>11}\n", target.name, reached, seeds, runs[seeds / 2],
               runs.back());
  }
}

}  // namespace
}  // namespace judge::bench

int main() {
  return judge::bench::run_benchmark([] {
    judge::bench::count_shrink_runs(60);
    judge::bench::count_shrink_runs(10'000);
  });
}
