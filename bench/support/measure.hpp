#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/temporary.hpp"

namespace judge::bench {

struct Contender {
  std::string name;
  std::function<void()> run;
};

/// Times the baseline and the others in turn, `rounds` times over, and prints each one's median
/// time and the median of its ratios to the baseline of the same round. The environment variable
/// ROUNDS replaces `rounds`.
void compare(const std::string& title, const Contender& baseline,
             const std::vector<Contender>& others, int rounds = 7);

/// Runs a program, found on PATH. Throws unless it exits with 0.
void run_or_throw(std::vector<std::string> argv);

/// Starts the program on the input with posix_spawn and waits, comparing nothing.
void bare_start(const std::vector<std::string>& command, const fs::path& input);

/// The same, with this process and its children kept to one core while it runs.
Contender on_one_core(const Contender& contender);

std::string judge_path();
fs::path source_folder();

/// Runs a benchmark's body, and turns a failure into a message and an exit status.
int run_benchmark(const std::function<void()>& body);

}  // namespace judge::bench
