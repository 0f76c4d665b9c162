#pragma once

#include <string>
#include <vector>

#include "tests/cli/packed.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {

/// Judges solutions of "add two numbers" on a package at `package`, in any format.
class FormatTest : public testing::Test {
 protected:
  /// Replaces the folder "p".
  void set_package(const std::vector<File>& files) {
    fs::remove_all(scratch / "p");
    package = "p";
    add(files);
  }

  void add(const std::vector<File>& files) const {
    for (const File& file : files) scratch.write("p/" + file.name, file.content);
  }

  void set_zip(const std::string& name, const std::vector<File>& files) {
    scratch.write(package = name, packed("any.zip", files));
  }

  CommandResult run(const std::string& command, std::string_view source,
                    const std::string& name = "mine.py") const {
    scratch.write(name, source);
    return run_judge(scratch, {command, package, name, "--json"});
  }

  Json judge(std::string_view source = sum_in_python, const std::string& name = "mine.py") const {
    const CommandResult result = run("run", source, name);
    if (result.output.empty()) return {{"verdict", "none"}, {"message", result.errors}};
    return result.json();
  }

  /// Why the package is refused.
  std::string refusal() const {
    const CommandResult result = run("run", sum_in_python);
    EXPECT_EQ(result.status, 2) << result;
    return result.errors;
  }

  /// A solution that is right unless the first number is one of these.
  static std::string wrong_for(const std::string& numbers) {
    return "a, b = map(int, input().split())\nprint(a + b + (a in [" + numbers + "]))\n";
  }

  /// One field of every test, with spaces between.
  static std::string each(const Json& result, const char* field) {
    std::string all;
    for (const Json& test : result.value("tests", Json::array())) {
      all += (all.empty() ? "" : " ") + test[field].get<std::string>();
    }
    return all.empty() ? result.dump() : all;
  }

  /// Pairs under these names. The input of the nth is n and 10.
  static std::vector<File> numbered_pairs(const std::vector<std::string>& names) {
    std::vector<File> files;
    for (const std::string& name : names) {
      const size_t number = files.size() / 2 + 1;
      files.push_back({name + ".in", std::to_string(number) + " 10\n"});
      files.push_back({name + ".out", std::to_string(number + 10) + "\n"});
    }
    return files;
  }

  Scratch scratch;
  std::string package = "p";
};

/// Our own few lines of testlib's protocol: the answer is right, or earns half if it is one more.
constexpr const char* tiny_testlib = R"(#include <stdio.h>
static long number_in(const char* name) {
  long number = -1;
  fscanf(fopen(name, "r"), "%ld", &number);
  return number;
}
static int quit(int status, const char* text) { fputs(text, stderr); return status; }
)";
constexpr const char* halving_checker = R"(#include "testlib.h"
int main(int argc, char** argv) {
  long over = number_in(argv[2]) - number_in(argv[3]);
  return over == 0 ? quit(0, "ok") : over == 1 ? quit(7, "points 0.5") : quit(1, "wrong answer far off");
}
)";

/// Passes the test to the solution, logs the reply and rejects a wrong sum.
constexpr const char* asking_interactor = R"(import sys
line = open(sys.argv[1]).readline()
print(line.strip(), flush=True)
reply = input()
open(sys.argv[2], "w").write(reply)
if int(reply) != sum(map(int, line.split())): sys.exit("wrong answer not the sum")
)";

}  // namespace judge::test
