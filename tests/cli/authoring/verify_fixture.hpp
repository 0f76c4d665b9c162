#pragma once

#include <string>
#include <vector>

#include "base/strings.hpp"
#include "tests/cli/format_fixture.hpp"

namespace judge::test::verified {

/// As a file's content: the file or folder is removed.
inline const std::string gone = "(gone)";

inline const std::string version = "problem_format_version: 2025-09\n";
inline const std::string identity = "name: Swap\nuuid: 0e3f6c1a-8a52-4c3e-9d17-5b2f0c9e7a41\n";

inline File metadata(const std::string& more) {
  return {"problem.yaml", version + identity + more};
}

/// Swaps two numbers, after doing this.
inline std::string solution(const std::string& first = "") {
  return "#include <stdio.h>\n#include <time.h>\nint main(void) {\n"
         "  int a, b; scanf(\"%d %d\", &a, &b);\n  " +
         first + "\n  printf(\"%d %d\\n\", b, a);\n}\n";
}

/// Takes this much of its own CPU time on one test, whatever the load.
inline std::string taking(int milliseconds) {
  return solution("while (a == 9 && clock() < " + std::to_string(milliseconds) + "000) {}");
}

/// The input is a and b. The output is `got` numbers x and y, and `more` if anything follows.
inline File validator_of_output(const std::string& accepts, const std::string& first = "") {
  return {"output_validator/check.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  long a, b, x = -7, y = -7; char c;
  fscanf(fopen(argv[1], "r"), "%ld %ld", &a, &b);
  )" + first + R"(
  int got = scanf("%ld %ld", &x, &y), more = scanf(" %c", &c) == 1, right = x == b && y == a;
  return ()" + accepts + ") ? 42 : 43;\n}\n"};
}

inline File interactor(const std::string& accepts) {
  return validator_of_output(accepts, R"(printf("%ld %ld\n", a, b); fflush(stdout);)");
}

inline const File strict_checker = validator_of_output("right && !more");

/// Runs judge verify on a sound package, "print two digits in the other order", after changes.
class Verify : public FormatTest {
 protected:
  Verify() {
    set_package({metadata("limits: {time_limit: 1}\n"),
                 {"statement/problem.en.md", "Swap two digits.\n"},
                 {"generators/input.yaml", "input:\n  - a: {int: 1..9}\n    b: {int: 1..9}\n"},
                 {"data/sample/1.in", "2 3\n"},
                 {"data/sample/1.ans", "3 2\n"},
                 {"data/secret/1.in", "1 9\n"},
                 {"data/secret/1.ans", "9 1\n"},
                 {"data/secret/2.in", "9 1\n"},
                 {"data/secret/2.ans", "1 9\n"},
                 {"submissions/accepted/right.c", solution()}});
  }

  void change(const std::vector<File>& files) const {
    for (const File& file : files) {
      if (file.content == gone) {
        fs::remove_all(scratch / "p" / file.name);
      } else {
        add({file});
      }
    }
  }

  /// The problem's JSON. Checks that the exit status fits it.
  Json verify() const {
    const CommandResult result = run_judge(scratch, {"verify", package, "--json"});
    Json found = result.json()["problems"][0];
    EXPECT_EQ(result.status, found["errors"].empty() ? 0 : 1) << result;
    EXPECT_EQ(found["ok"], found["errors"].empty());
    return found;
  }

  /// Its errors, warnings and notes, one on each line, each after its kind.
  std::string findings() const {
    const Json found = verify();
    std::string text;
    for (const std::string kind : {"error", "warning", "note"}) {
      for (const Json& line : found[kind + "s"])
        text += kind + ": " + line.get<std::string>() + "\n";
    }
    return text;
  }
};

}  // namespace judge::test::verified
