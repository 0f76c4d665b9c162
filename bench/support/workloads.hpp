#pragma once

#include <string>
#include <vector>

#include "bench/support/measure.hpp"

namespace judge::bench {

/// Writes a package that asks for twice a number, and returns its inputs.
std::vector<fs::path> write_twice_problem(const fs::path& folder, int tests);

/// Compiles as judge does, and returns the program's path.
fs::path compile_statically(const fs::path& source);

/// judge with these arguments, and an empty cache each time.
Contender cold_judge(const std::string& name, const std::vector<std::string>& args);

/// The same with a cache that one run has filled.
Contender warm_judge(const std::string& name, std::vector<std::string> args);

}  // namespace judge::bench
