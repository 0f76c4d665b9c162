#pragma once

#include <nlohmann/json.hpp>
#include <ostream>
#include <string>
#include <vector>

#include "tests/support/scratch.hpp"

namespace judge::test {

using Json = nlohmann::json;

struct CommandResult {
  int status = 0;
  std::string output;
  std::string errors;

  /// Throws if stdout is not one JSON document.
  Json json() const { return Json::parse(output); }
};

std::ostream& operator<<(std::ostream& stream, const CommandResult& result);

/// Runs a program, found on PATH, in the folder.
CommandResult run_command(const fs::path& folder, std::vector<std::string> argv);

/// The command, made to run as a user without privileges if we are root.
std::vector<std::string> as_ordinary_user(std::vector<std::string> argv);

fs::path judge_path();

/// Runs the real judge in the scratch folder. Its default cache is the folder's .cache/judge.
CommandResult run_judge(const Scratch& scratch, const std::vector<std::string>& args);

/// As run_judge, from a copy in the scratch folder, which is opened to all users.
CommandResult run_judge_as_ordinary_user(const Scratch& scratch, std::vector<std::string> args);

/// Writes the package "sum": add two numbers, with one sample and two secret tests.
/// `more_yaml` is appended to its problem.yaml.
fs::path write_sum_problem(const Scratch& scratch, const std::string& more_yaml = "");

/// Right solutions of "sum".
constexpr std::string_view sum_in_python = "print(sum(map(int, input().split())))\n";
constexpr std::string_view sum_in_c = R"(#include <stdio.h>
int main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", a + b); }
)";

}  // namespace judge::test
