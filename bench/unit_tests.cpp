// A class of 20 with a GoogleTest suite of 30 cases, against building and running the suite for
// each student with the same optimisation, two at a time.

#include <fmt/core.h>

#include "bench/support/workloads.hpp"

namespace judge::bench {
namespace {

constexpr int students_in_class = 20;

std::string cases(int first, int last) {
  std::string text = "#include <gtest/gtest.h>\n#include \"stack.h\"\n";
  for (int number = first; number <= last; ++number) {
    text += fmt::format(R"(TEST(Stack, Holds{0}) {{
  Stack stack;
  EXPECT_EQ(stack.size(), 0);
  for (int value = 0; value < {0}; ++value) stack.push(value);
  ASSERT_EQ(stack.size(), {0});
  EXPECT_EQ(stack.pop(), {0} - 1);
}}
)",
                        number);
  }
  return text;
}

/// `number` makes each student's work different.
void write_stack(const fs::path& folder, int number, bool has_own_header) {
  write_file(folder / "stack.h",
             fmt::format("#pragma once\n#include <vector>\nclass Stack {{\n public:\n"
                         "  void push(int value);\n  int pop();\n  int size() const;\n\n"
                         " private:\n  std::vector<int> values;\n  int spare{} = 0;\n}};\n",
                         has_own_header ? number : 0));
  write_file(folder / "stack.cpp", fmt::format(R"(#include "stack.h"
void Stack::push(int value) {{ values.reserve({}); values.push_back(value); }}
int Stack::pop() {{ const int top = values.back(); values.pop_back(); return top; }}
int Stack::size() const {{ return static_cast<int>(values.size()); }}
)",
                                               number));
}

void measure_unit_tests() {
  for (const bool has_own_header : {false, true}) {
    const TempFolder folder;
    const fs::path problem = folder.path() / "stack";
    const fs::path students = folder.path() / "class";
    write_file(problem / "unit_tests/sample/sample_test.cpp", cases(1, 5));
    write_file(problem / "unit_tests/secret/secret_test.cpp", cases(6, 30));
    write_stack(problem / "submissions/accepted/reference", 0, has_own_header);
    for (int number = 1; number <= students_in_class; ++number) {
      write_stack(students / fmt::format("student{:02}/stack", number), number, has_own_header);
    }
    const std::string each_student =
        R"sh(cd "$0" && ls class | xargs -P 2 -I @ sh -c 'g++ -std=gnu++20 -O2 -I class/@/stack \
        stack/unit_tests/*/*.cpp class/@/stack/stack.cpp -lgtest -lgtest_main -pthread -o @ && ./@')sh";
    const auto plain_way = [&] { run_or_throw({"sh", "-c", each_student, folder.path()}); };
    compare(fmt::format("20 students, 30 cases, {}",
                        has_own_header ? "each with another header" : "all with the same header"),
            {"g++, and the suite", plain_way},
            {cold_judge("judge grade", {"grade", students, "--problem", problem, "--jobs", "2",
                                        "--out", folder.path() / "graded"})},
            3);
  }
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_unit_tests); }
