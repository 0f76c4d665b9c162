#include "bench/support/measure.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "sandbox/trusted_process.hpp"

namespace judge::bench {
namespace {

double seconds_of(const Contender& contender) {
  const auto started = std::chrono::steady_clock::now();
  contender.run();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

}  // namespace

void compare(const std::string& title, const Contender& baseline,
             const std::vector<Contender>& others, int rounds) {
  if (const char* wanted = std::getenv("ROUNDS")) rounds = std::max(std::atoi(wanted), 1);
  std::vector<Contender> all{baseline};
  all.insert(all.end(), others.begin(), others.end());
  std::vector<std::vector<double>> times(all.size());
  std::vector<std::vector<double>> ratios(all.size());
  for (int round = 0; round < rounds; ++round) {
    for (size_t i = 0; i < all.size(); ++i) {
      times[i].push_back(seconds_of(all[i]));
      ratios[i].push_back(times[i].back() / times[0].back());
    }
  }
  fmt::print("{} (medians of {} rounds)\n", title, rounds);
  for (size_t i = 0; i < all.size(); ++i) {
    fmt::print("  {:<56} {:8.3f} s {:8.3f}x\n", all[i].name, median(times[i]), median(ratios[i]));
  }
  std::fflush(stdout);
}

void run_or_throw(std::vector<std::string> argv) {
  argv.insert(argv.begin(), "/usr/bin/env");
  const sandbox::TrustedOutput ended = sandbox::run_trusted(argv);
  if (ended.status != 0) throw Error(join(argv, " ") + " failed:\n" + ended.output + ended.errors);
}

void bare_start(const std::vector<std::string>& command, const fs::path& input) {
  posix_spawn_file_actions_t streams;
  ::posix_spawn_file_actions_init(&streams);
  ::posix_spawn_file_actions_addopen(&streams, 0, input.c_str(), O_RDONLY, 0);
  ::posix_spawn_file_actions_addopen(&streams, 1, "/dev/null", O_WRONLY, 0);
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  pid_t child = 0;
  int status = ::posix_spawn(&child, argv[0], &streams, nullptr, argv.data(), &argv.back());
  ::posix_spawn_file_actions_destroy(&streams);
  if (status != 0 || ::waitpid(child, &status, 0) != child || status != 0) {
    throw Error(command.front() + " failed");
  }
}

Contender on_one_core(const Contender& contender) {
  return {contender.name + ", one core", [run = contender.run] {
            cpu_set_t all;
            cpu_set_t one;
            CPU_ZERO(&one);
            CPU_SET(static_cast<size_t>(::sched_getcpu()), &one);
            if (::sched_getaffinity(0, sizeof all, &all) != 0 ||
                ::sched_setaffinity(0, sizeof one, &one) != 0) {
              throw_errno("keep to one core");
            }
            run();
            ::sched_setaffinity(0, sizeof all, &all);
          }};
}

std::string judge_path() { return JUDGE_PATH; }

fs::path source_folder() { return JUDGE_SOURCE_DIR; }

int run_benchmark(const std::function<void()>& body) {
  try {
    body();
    return 0;
  } catch (const std::exception& failure) {
    fmt::print(stderr, "{}\n", failure.what());
    return 1;
  }
}

}  // namespace judge::bench
