// Slow solutions against the worst-case shapes, in the sandbox. On the shaped test each needs many
// times its limit, and on the uniform one a small part of it, so load cannot change a verdict.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class WorstCase : public testing::Test {
 protected:
  /// The test `a-uniform` comes before `b-shaped`. Every answer is "done".
  CommandResult generate(const std::string& schema, const std::string& shape) const {
    scratch.write("p/problem.yaml",
                  "problem_format_version: 2025-09\nname: P\nlimits: {time_limit: 1}\n");
    scratch.write("p/submissions/accepted/p.c",
                  "#include <stdio.h>\nint main(void) { puts(\"done\"); }\n");
    scratch.write("p/generators/input.yaml", "input:\n" + schema);
    scratch.write(
        "p/generators/tests.yaml",
        fmt::format("cases:\n- {{random: 1, size: max, shape: uniform, name: a-uniform}}\n"
                    "- {{random: 1, shape: {}, name: b-shaped}}\n",
                    shape));
    return run_judge(scratch, {"gen", "p"});
  }

  void generate_without_notes(const std::string& schema, const std::string& shape) const {
    const CommandResult run = generate(schema, shape);
    EXPECT_EQ(run.status, 0) << run;
    EXPECT_THAT(run.output, Not(HasSubstr("effect")));
  }

  std::string verdicts(const std::string& name, std::string_view source) const {
    scratch.write(name, source);
    const Json result = run_judge(scratch, {"run", "p", name, "--json", "--no-diagnosis"}).json();
    std::string all;
    for (const Json& test : result["tests"]) all += test["verdict"].get<std::string>() + " ";
    return all;
  }

  Scratch scratch;
};

TEST_F(WorstCase, SpfaTimesOut) {
  generate_without_notes(
      "- {n: 2..15000, m: 1..30000}\n"
      "- roads: {graph: n, edges: m, weight: 1..10^9, simple: true, connected: true}\n",
      "{roads: anti-spfa}");
  EXPECT_EQ(verdicts("spfa.py", R"(import collections, sys
n, m = map(int, input().split())
roads = [[] for _ in range(n + 1)]
for line in sys.stdin:
    u, v, w = map(int, line.split())
    roads[u].append((v, w))
    roads[v].append((u, w))
distance, waits, queue = [0, 0] + [10**18] * n, [False] * (n + 1), collections.deque([1])
while queue:
    u = queue.popleft()
    waits[u] = False
    for v, w in roads[u]:
        if distance[u] + w < distance[v]:
            distance[v] = distance[u] + w
            if not waits[v]: queue.append(v)
            waits[v] = True
print("done")
)"),
            "AC TLE ");
}

TEST_F(WorstCase, QuicksortTimesOut) {
  generate_without_notes("- a: {permutation: 25000}\n", "anti-quicksort-middle");
  EXPECT_EQ(verdicts("sort.py", R"(parts = [list(map(int, input().split()))]
while parts:
    a = parts.pop()
    if len(a) > 1:
        pivot = a[len(a) // 2]
        parts += [[x for x in a if x > pivot], [x for x in a if x < pivot]]
print("done")
)"),
            "AC TLE ");
}

TEST_F(WorstCase, AnUnorderedMapTimesOut) {
  generate_without_notes("- q: 1..150000\n- keys: {repeat: q, lines: [x: 1..10^18]}\n",
                         "{x: anti-unordered-map}");
  EXPECT_EQ(verdicts("count.cpp", R"(#include <cstdio>
#include <unordered_map>
int main() {
  std::unordered_map<long long, int> counts;
  for (long long x; std::scanf("%lld", &x) == 1;) ++counts[x];
  std::puts("done");
})"),
            "AC TLE ");
}

TEST_F(WorstCase, APythonDictAndSetTimeOut) {
  generate_without_notes("- a: {int: 1..10^9, count: 200000}\n", "anti-python-dict");
  for (const char* table : {"dict.fromkeys", "set"}) {
    EXPECT_EQ(
        verdicts("count.py", fmt::format("{}(map(int, input().split()))\nprint('done')\n", table)),
        "AC TLE ")
        << table;
  }
}

TEST_F(WorstCase, AHashThatOverflowsGivesAWrongAnswer) {
  generate_without_notes("- s: {string: a-z, length: 1..2048}\n", "thue-morse");
  EXPECT_EQ(verdicts("halves.py", R"(def hash_of(text):
    return sum(ord(c) * pow(131, i, 2**64) for i, c in enumerate(text)) % 2**64
s = input()
print("same" if hash_of(s[:1024]) == hash_of(s[1024:]) else "done")
)"),
            "AC WA ");
}

TEST_F(WorstCase, KeepsItsBytesUnderEitherCompiler) {
  generate(
      "- g: {graph: 60, edges: 150, weight: -5..10^6, simple: true}\n"
      "- a: {int: -9..10^9, count: 300}\n- b: {int: 1..10^9, count: 300, distinct: true}\n"
      "- s: {string: a-z, length: 40}\n- r: {repeat: 100, one_of: [x: 1..999, y: 1..10^18]}\n",
      "grid");
  std::string recipe = "cases:\n";
  for (const std::string& shape : split_words(
           "grid anti-spfa anti-dijkstra periodic fibonacci thue-morse anti-quicksort "
           "anti-quicksort-middle anti-quicksort-median anti-unordered-map anti-python-dict")) {
    recipe += fmt::format("- {{random: 1, shape: {}}}\n", shape);
  }
  scratch.write("p/generators/tests.yaml", recipe);
  ASSERT_EQ(run_judge(scratch, {"gen", "p"}).status, 0);
  const CommandResult other =
      run_command(scratch.path(), {binary_folder() / "other_compiler", "p/generators"});
  EXPECT_THAT(split_lines(scratch.read("p/generators/tests.lock")),
              testing::IsSupersetOf(split_lines(other.output)));
  // If this fails, the locks of recipes that use these shapes no longer match.
  EXPECT_EQ(sha256(other.output).hex(),
            "2155d9e403814c7384dd75a997115037d4866f27ca1194059b8d79413ba81167");
}

TEST_F(WorstCase, GenSaysWhereAShapeDoesNotWork) {
  CommandResult run = generate("- a: {int: 1..100, count: 5000}\n", "anti-unordered-map");
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output, HasSubstr("anti-unordered-map has too little effect"));
  run = generate("- g: {graph: 9, edges: 20}\n", "anti-spfa");
  EXPECT_EQ(run.status, 2) << run;
  EXPECT_THAT(run.errors, testing::AllOf(HasSubstr("tests.yaml:3"), HasSubstr("g has no weights")));
}

}  // namespace
}  // namespace judge::test
