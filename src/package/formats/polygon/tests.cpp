#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/formats/pairs/pairs.hpp"
#include "package/formats/polygon/descriptor.hpp"

namespace judge::package::polygon {
namespace {

/// Splits a line of Polygon's script into words. A word in double quotes may hold spaces.
std::vector<std::string> command_words(const std::string& command) {
  std::vector<std::string> words;
  bool is_quoted = false;
  bool is_in_word = false;
  for (const char c : command) {
    if (is_space(c) && !is_quoted) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (c == '"') {
      is_quoted = !is_quoted;
    } else {
      words.back() += c;
    }
  }
  return words;
}

class TestsetReader {
 public:
  TestsetReader(const Descriptor& xml, Node testset, Problem& problem)
      : xml_(xml),
        testset_(testset),
        problem_(problem),
        all_{.name = "all", .where = xml.where(testset)} {}

  void read() {
    read_limits();
    // The checker gets --testset and --group only if it asks for them. An older testlib.h would
    // take these arguments for the name of a report.
    if (problem_.checker) {
      const std::string source = read_file(problem_.checker->path);
      checker_asks_group_ =
          contains(source, "checker.group()") || contains(source, "checker.testset()");
    }
    for (const Node group : testset_.child("groups").children("group")) read_group(group);
    for (const Node test : testset_.child("tests").children("test")) read_test(test);
    const Node count = testset_.child("test-count");
    const size_t stated = count.text().as_uint();
    const bool lists_tests = !problem_.tests.empty();
    while (!lists_tests && problem_.tests.size() < stated) read_test(count);
    if (!count.empty() && stated != problem_.tests.size()) {
      xml_.fail(count, fmt::format("this says {}, but the list has {}", count_of(stated, "test"),
                                   problem_.tests.size()));
    }
    check_needs(all_.groups);
    if (settle_points() > 0) problem_.scoring = std::move(all_);
  }

 private:
  void read_limits() {
    if (const Node time = testset_.child("time-limit"); !time.empty()) {
      problem_.limits.time =
          scaled(std::chrono::milliseconds(1), xml_.number(time, time.child_value(), 10));
    }
    if (const Node memory = testset_.child("memory-limit"); !memory.empty()) {
      const double bytes = xml_.number(memory, memory.child_value(), 1 << 20);
      problem_.limits.memory = {static_cast<std::uint64_t>(bytes)};
    }
  }

  ScoreGroup& group_named(const std::string& own_name, Node node) {
    const std::string name = "secret/" + printable_line(own_name);
    const auto found = std::ranges::find(all_.groups, name, &ScoreGroup::name);
    if (found != all_.groups.end()) return *found;
    all_.groups.push_back({.name = name, .where = xml_.where(node)});
    return all_.groups.back();
  }

  void read_group(Node node) {
    ScoreGroup& group = group_named(node.attribute("name").value(), node);
    const std::string policy = node.attribute("points-policy").as_string("each-test");
    if (policy == "complete-group") {
      group.combine = ScoreGroup::Combine::all_or_nothing;
    } else if (policy != "each-test") {
      xml_.fail(node, fmt::format("unknown points-policy '{}'", printable_line(policy)),
                suggest(policy, {"complete-group", "each-test"}));
    }
    if (const auto points = node.attribute("points"); !points.empty()) {
      group.worth = xml_.number(node, points.value(), 0);
    }
    for (const Node dependency : node.child("dependencies").children("dependency")) {
      group.needs.push_back("secret/" + printable_line(dependency.attribute("group").value()));
    }
  }

  /// Fills in a pattern such as "tests/%02d". It comes from the package, so it is not safe to give
  /// to printf.
  std::string file_name(const char* element, const char* usual, size_t number) const {
    const Node node = testset_.child(element);
    const std::string pattern(trim(node.text().as_string(usual)));
    const size_t start = pattern.find('%');
    const size_t end = pattern.find('d', start);
    const std::optional<std::int64_t> width =
        end == std::string::npos ? std::nullopt
                                 : parse_integer("0" + pattern.substr(start + 1, end - start - 1));
    if (!width || *width > 20) {
      xml_.fail(node, "this pattern has no place for the test's number",
                "Write it like tests/%02d.");
    }
    return fmt::format("{}{:0{}}{}", pattern.substr(0, start), number,
                       std::max<std::int64_t>(*width, 1), pattern.substr(end + 1));
  }

  void read_test(Node node) {
    const size_t number = problem_.tests.size() + 1;
    const std::string input = file_name("input-path-pattern", "tests/%02d", number);
    const std::string answer = file_name("answer-path-pattern", "tests/%02d.a", number);
    const std::string group = node.attribute("group").value();
    Test test = secret_test(
        {fmt::format("{:02}", number), xml_.file(node, input), xml_.file(node, answer)}, group);
    if (node.attribute("sample").as_bool()) {
      test.name = fmt::format("sample/{:02}", number);
      test.group = "sample";
      test.full_feedback = true;
    }
    test.made_by = command_words(node.attribute("cmd").value());
    test.made_as = node.attribute("from-file").value();
    if (!test.made_by.empty()) test.made_by.front() = generator_name(test.made_by.front());
    if (test.input.empty()) require_generator(test, node, input);
    if (test.answer.empty() && problem_.reference() == nullptr) {
      xml_.fail(node,
                fmt::format("the package has neither {} nor a main solution to make it with",
                            printable_line(answer)),
                "Download the full package.");
    }

    std::vector<std::string> args{"--testset", testset_.attribute("name").as_string("tests")};
    if (!group.empty()) args.insert(args.end(), {"--group", group});
    if (checker_asks_group_) test.checker_args = args;
    test.validator_args[""] = std::move(args);
    const double points = xml_.number(node, node.attribute("points").as_string("0"), 0);
    (group.empty() ? all_ : group_named(group, node)).tests.push_back({number - 1, points});
    problem_.tests.push_back(std::move(test));
  }

  bool has_generator(const std::string& name) const {
    return std::ranges::count(problem_.generators, name, &ProgramSource::name) > 0;
  }

  /// A script may say "gen.exe" or "gen.cpp" for "gen".
  std::string generator_name(const std::string& word) const {
    return has_generator(word) ? word : fs::path(word).stem().string();
  }

  void require_generator(const Test& test, Node node, const std::string& input) const {
    if (!test.made_by.empty() && has_generator(test.made_by.front())) return;
    xml_.fail(node,
              test.made_by.empty()
                  ? fmt::format("the package lacks the test {}", printable_line(input))
                  : fmt::format("the package has neither {} nor the source of its generator '{}'",
                                printable_line(input), printable_line(test.made_by.front())),
              "Download the full package.");
  }

  static double points_of_tests(const ScoreGroup& group) {
    double points = 0;
    for (const ScoredTest& test : group.tests) points += test.worth.value_or(0);
    return points;
  }

  /// Points may be stated for the tests, for their group or for both. Returns the total.
  double settle_points() {
    double total = points_of_tests(all_);
    for (ScoreGroup& group : all_.groups) {
      const double of_tests = points_of_tests(group);
      const double points =
          of_tests > 0 || group.tests.empty() ? of_tests : group.worth.value_or(0);
      total += points;
      group.worth.reset();
      if (group.combine == ScoreGroup::Combine::all_or_nothing) group.worth = points;
      if (of_tests > 0) continue;
      for (ScoredTest& test : group.tests)
        test.worth = points / static_cast<double>(group.tests.size());
    }
    return total;
  }

  const Descriptor& xml_;
  Node testset_;
  Problem& problem_;
  ScoreGroup all_;
  bool checker_asks_group_ = false;
};

}  // namespace

void load_testset(const Descriptor& xml, Node testset, Problem& problem) {
  TestsetReader(xml, testset, problem).read();
}

}  // namespace judge::package::polygon
