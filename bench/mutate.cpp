// `judge mutate` on each bundled problem, from an empty cache, on all cores.

#include "bench/support/workloads.hpp"

namespace judge::bench {
namespace {

void measure_mutation() {
  for (const std::string id : {"varlen", "truncbin", "buckets"}) {
    const TempFolder folder;
    const fs::path problem = folder.path() / id;
    fs::copy(source_folder() / "problems" / id, problem, fs::copy_options::recursive);
    compare(id, cold_judge("judge gen", {"gen", problem}),
            {cold_judge("judge mutate", {"mutate", problem})}, 1);
  }
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_mutation); }
