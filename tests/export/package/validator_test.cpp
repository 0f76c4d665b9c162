#include "export/package/validator.hpp"

#include <gmock/gmock.h>

#include <random>

#include "base/strings.hpp"
#include "generators/draw/draw.hpp"
#include "tests/generators/examples.hpp"
#include "tests/support/command.hpp"

namespace judge::exporting {
namespace {

using testing::HasSubstr;

constexpr const char* open_ended = R"(
  - name: {string: "a-c ", length: 0..6}
  - int: {char: A-D}
    tail: {char: "xy", count: 0..3}
  - rows:
      repeat: 1..6
      distinct: true
      lines:
        - x: {real: 0..1, decimals: 1}
          y: {int: -2..2, max_sum: 3}
)";

constexpr const char* arithmetic = R"(
  - n: {int: 1..5}
    d: {int: -3..3}
  - a: {int: -9..9, count: n, sorted: descending}
  - k: {int: "min(a)/2..max(a)%4+abs(d)^2+9"}
    require: "d == 0 or sum(a)/d != 1"
  - s: {string: 0-3, length: 1..4, distinct: true, require: "s[1] != '0'"}
  - j: {int: 0..9, require: "a[j] < 10 and len(s) >= gcd(j, n) - 1"}
  - arcs: {graph: n, edges: n-1, directed: true, parallel_edges: false, from: 0, weight: -1..1}
  - cases:
      repeat: 2
      max_sum: {u*v: 12}
      lines:
        - u: {int: 1..4}
          v: {int: 1..4}
)";

/// One slip of the kind that a generator or an editor makes.
std::string damaged(std::string text, std::minstd_rand& random) {
  const size_t at = random() % (text.size() + 1);
  const std::string_view strays = "0123456789--.. \n\n\r\t+aSzT#?!,:()[]";
  std::vector<std::string> lines = split_lines(text);
  const size_t line = random() % lines.size();
  std::vector<std::string> words = split(lines[line], ' ');
  std::string& word = words[random() % words.size()];
  switch (random() % 9) {
    case 0:
      return text.erase(at, 1);
    case 1:
      return text.insert(at, 1, strays[random() % strays.size()]);
    case 2:
      return text.replace(at, 1, 1, strays[random() % strays.size()]);
    case 3:
      return text.substr(0, at);
    case 4:
      lines[random() % lines.size()] = lines[line];
      return join(lines, "\n") + "\n";
    case 5:
      lines.insert(lines.begin() + static_cast<long>(line), lines[line]);
      return join(lines, "\n") + "\n";
    case 6:
      word = words[random() % words.size()];
      break;
    default:
      word = std::to_string(parse_integer(word).value_or(0) / 2 * 2 + (random() % 2 == 0 ? 1 : -1));
  }
  lines[line] = join(words, " ");
  return join(lines, "\n") + "\n";
}

class Validator : public testing::Test {
 protected:
  void build(const gen::Schema& schema, const std::vector<NarrowedSchema>& groups) const {
    scratch.write("validator.cpp", validator_source(schema, groups));
    const test::CommandResult run = test::run_command(
        scratch.path(),
        {"g++", "-std=c++17", "-Wall", "-Werror", "validator.cpp", "-o", "validator"});
    ASSERT_EQ(run.status, 0) << run;
  }

  test::CommandResult check(const std::string& input, const std::string& args = "") const {
    scratch.write("input", input);
    return test::run_command(scratch.path(), {"sh", "-c", "./validator " + args + " < input"});
  }

  test::Scratch scratch;
};

// Every schema is a group of one program, so that there is only one to compile.
TEST_F(Validator, AcceptsJustWhatOurReaderAccepts) {
  std::vector<NarrowedSchema> schemas;
  for (const char* lines :
       {gen::tree_queries, gen::capped_cases, gen::mixed_queries, gen::every_kind, gen::typed_forms,
        gen::ruled_forms, gen::counted_forms, gen::cell_forms, open_ended, arithmetic}) {
    schemas.push_back({std::to_string(schemas.size()), gen::schema_of(lines)});
  }
  for (const char* folder : {"problems", "tests/fixtures"}) {
    for (const fs::directory_entry& entry : list_folder(test::source_folder() / folder)) {
      const fs::path file = entry.path() / "generators/input.yaml";
      if (fs::exists(file))
        schemas.push_back({entry.path().filename(), gen::Schema::parse(read_file(file), file)});
    }
  }
  ASSERT_NO_FATAL_FAILURE(build(schemas.front().schema, schemas));

  for (const auto& [name, schema] : schemas) {
    std::minstd_rand random(static_cast<unsigned>(name.size()));
    std::vector<std::string> inputs;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const std::string drawn =
          gen::draw(schema, seed, {.size = {gen::Size::Rule::within, {1, 7}}});
      inputs.push_back(drawn);
      for (int slip = 0; slip < 24; ++slip) inputs.push_back(damaged(drawn, random));
    }
    for (size_t i = 0; i < inputs.size(); ++i) scratch.write(std::to_string(i), inputs[i]);
    const std::string loop = "for i in $(seq 0 $1); do ./validator --group $0 < $i; echo $?; done";
    const std::vector<std::string> statuses =
        split_lines(test::run_command(scratch.path(),
                                      {"sh", "-c", loop, name, std::to_string(inputs.size() - 1)})
                        .output);
    ASSERT_EQ(statuses.size(), inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i) {
      const std::string ours = gen::input_error(schema, inputs[i]);
      ASSERT_EQ(statuses[i], ours == "no error" ? "42" : "43") << name << ": " << ours << "\n"
                                                               << inputs[i];
    }
    EXPECT_GT(std::ranges::count(statuses, "43"), 100) << name;
  }
}

TEST_F(Validator, NamesTheLineAndTheCauseAndKnowsTheBoundsOfGroups) {
  const gen::Schema schema = gen::schema_of(gen::capped_cases);
  ASSERT_NO_FATAL_FAILURE(build(schema, {{"small", schema.narrowed(Yaml::parse("n: ..2", "x"))}}));
  const std::string three = "1\n3\n1 2 3\n";
  EXPECT_EQ(check(three).status, 42);
  EXPECT_EQ(check(three, "--group small").errors, "line 2: n is '3', but must be at most 2\n");
  EXPECT_EQ(check(three, "--group large").status, 1);
  EXPECT_EQ(check("1\n2\n1 07\n").errors, "line 3: a[2] is '07', but must not start with a zero\n");
  EXPECT_THAT(check("1\r\n").errors,
              HasSubstr("line 1: expected the end of the line, but found a carriage"));
  EXPECT_THAT(check(three + "\n").errors, HasSubstr("line 4: expected the end of the input"));
}

}  // namespace
}  // namespace judge::exporting
