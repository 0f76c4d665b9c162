#include "generators/recipe/recipe.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "generators/recipe/cases.hpp"
#include "generators/recipe/lock.hpp"
#include "generators/recipe/text.hpp"
#include "tests/generators/examples.hpp"

namespace judge::gen {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

constexpr const char* short_list = "- n: 1..50\n- a: {int: 0..1000, count: n}";

/// From each case's name to its input, or to its program's arguments.
std::map<std::string, std::string> cases_of(const std::string& text,
                                            const std::string& lines = short_list) {
  const Recipe recipe = Recipe::parse(text, "tests.yaml", schema_of(lines));
  CaseStream stream(recipe);
  std::map<std::string, std::string> all;
  while (const std::optional<Case> test = stream.next()) {
    all[test->name] = test->input + join(test->args, " ");
  }
  return all;
}

TEST(Recipe, NamesCasesAfterTheirOwnEntries) {
  EXPECT_THAT(
      cases_of("cases:\n- edges: [min, a-sorted]\n- random: 2\n"
               "- {random: 1, size: max, shape: {a: equal}}\n"
               "- {input: \"1\\n7\", name: seven}\n"),
      ElementsAre(Key("secret/edge-a-sorted"), Key("secret/edge-min"), Key("secret/random-001"),
                  Key("secret/random-002"), Key("secret/random-max-a-equal-001"),
                  testing::Pair("secret/seven", "1\n7\n")));
}

TEST(Recipe, AddingCasesChangesNoOther) {
  const auto before = cases_of("cases:\n- random: 3\n- edges: bounds\n- generator: g.py {seed}\n");
  const auto after = cases_of(
      "cases:\n- input: \"1\\n0\"\n- generator: g.py {seed}\n- {random: 2, bounds: {n: 3}}\n"
      "- edges: all\n- random: 30\n");
  EXPECT_THAT(after, testing::IsSupersetOf(before));
  EXPECT_NE(cases_of("cases: [random: 1]"), cases_of("seed: 1\ncases: [random: 1]"));
}

TEST(Recipe, GivesEachRandomInputOnce) {
  EXPECT_EQ(cases_of("cases: [random: 10]", "- n: 1..3").size(), 3);
}

TEST(Recipe, GivesProgramsTheirOwnSeeds) {
  std::set<std::string> seeds;
  int index = 0;
  for (const auto& [name, args] :
       cases_of("cases: [{generator: [g.py, {index}, {seed}], count: 3}]")) {
    EXPECT_THAT(args, testing::MatchesRegex(std::to_string(++index) + " [0-9]{1,10}"));
    seeds.insert(args.substr(2));
  }
  EXPECT_EQ(seeds.size(), 3);
}

TEST(Recipe, NarrowsGroupsAndEntries) {
  const auto cases = cases_of(R"(
groups:
  small:
    bounds: {n: ..3, a: {int: 5..9, sorted: descending, distinct: true}}
    cases:
      - edges: [max]
      - {edges: [max], name: two, bounds: {n: 2, a: ..n+5}}
)");
  EXPECT_EQ(cases.at("secret/small/edge-max"), "3\n9 8 7\n");
  EXPECT_EQ(cases.at("secret/small/two-max"), "2\n7 6\n");
}

TEST(Recipe, NarrowsAOneOfToSomeShapes) {
  for (const auto& [name, input] : cases_of(
           "groups: {a: {bounds: {type: 2}, cases: [random: 20, edges: all]}}", mixed_queries)) {
    EXPECT_THAT(input, testing::Not(HasSubstr("\n1 "))) << name;
  }
}

TEST(Recipe, WritesTheSettingsOfAGroup) {
  const Recipe recipe = Recipe::parse(
      "groups:\n- {name: a, points: 30}\n- {name: b, require_pass: [sample, a]}", "tests.yaml", {});
  EXPECT_THAT(*recipe.groups[0].settings, testing::EndsWith("\nmax_score: 30\n"));
  EXPECT_THAT(*recipe.groups[1].settings, HasSubstr(R"(require_pass: ["sample", "secret/a"])"));
}

TEST(Recipe, TheSettingsThatLocksHashKeepTheirSpelling) {
  const Recipe recipe =
      Recipe::parse(R"(groups: {a: {args: ["\t\e\x7f", "\u00A0é\n\"\\"]}})", "tests.yaml", {});
  EXPECT_EQ(*recipe.groups[0].settings,
            "# Written by judge gen from generators/tests.yaml.\n"
            "args: [\"\\x09\\x1B\\x7F\", \"\u00A0é\\n\\\"\\\\\"]\n");
}

TEST(Recipe, SaysWhatIsWrongWithIt) {
  const std::pair<const char*, const char*> errors[]{
      {"", "the recipe has no cases"},
      {"case: []", "Did you mean 'cases'?"},
      {"cases:\n- randon: 3", "tests.yaml:2:3: unknown key 'randon'"},
      {"cases: [{random: 3, count: 2}]", "'count' does not apply to random cases"},
      {"cases: [random: 100000]", "must be from 1 to 10,000"},
      {"cases: [random: 1, random: 2]", "is called random too"},
      {"cases: [edges: all, edges: n]", "makes secret/edge-n-1 too"},
      {"cases: [edges: power]", "Did you mean 'powers'?"},
      {"cases: [{random: 1, shape: path}]", "no field can have the shape path"},
      {"cases: [{random: 1, shape: sortde}]", "Did you mean 'sorted'?"},
      {"cases: [{random: 1, size: huge}]", "expected min, max, a number or a range"},
      {"cases: [{random: 1, bounds: {m: 1}}]", "the schema has no field 'm'"},
      {"cases: [{random: 1, bounds: {n: 1..51}}]", "51 is outside 1..50, the bounds of n"},
      {"cases: [{random: 1, bounds: {n: 1..min(9, 8)}}]", "YAML splits this value"},
      {"cases: [{random: 1, bounds: {n: 9, a: {int: 1..5, distinct: true}}}]", "no input is"},
      {"cases: [{input: x, name: ../x}]", "'../x' cannot be a name"},
      {"cases: [generator: ../x.py]", "must be in generators/"},
      {"cases: [{generator: x.py, count: 2}]", "would all be the same"},
      {"cases:\n- generator: x.py {sed}", "Only {seed} and {index}"},
      {"cases: [random: 1]\ngroups: {a: [random: 1]}", "all in groups, or none is"},
      {"groups: {a: {require_pass: b}}", "no group above is called 'b'"},
  };
  for (const auto& error : errors) {
    EXPECT_THAT(test::error_of([&] { cases_of(error.first); }), HasSubstr(error.second));
  }
  EXPECT_THAT(test::error_of([] { Recipe::parse("cases: [random: 1]", "tests.yaml", {}); }),
              HasSubstr("this needs a schema"));
}

std::string with_seven(const std::string& recipe) {
  return add_literal_case(recipe, "tests.yaml", schema_of(short_list), "1\n7\n", "found");
}

TEST(AddLiteralCase, KeepsCommentsAndLayout) {
  const std::string line = "- input: \"1\\n7\\n\"  # found\n";
  EXPECT_EQ(with_seven(""), "cases:\n  " + line);
  EXPECT_EQ(
      with_seven("# Why.\ncases:\n- random: 2   # two\n\n  size: max\n\n# The seed.\nseed: 4"),
      "# Why.\ncases:\n- random: 2   # two\n\n  size: max\n" + line + "\n# The seed.\nseed: 4\n");
  EXPECT_EQ(with_seven("cases:\n    - input: |\n        1\n        8\n"),
            "cases:\n    - input: |\n        1\n        8\n    " + line);
  EXPECT_EQ(with_seven("cases: [random: 2]\r\n"), "cases: [{input: \"1\\n7\\n\"}, random: 2]\r\n");
  EXPECT_EQ(with_seven("cases:\n  " + line), "cases:\n  " + line);
}

TEST(AddLiteralCase, PicksAGroupThatAllowsTheInput) {
  const std::string first = "groups:\n  a:\n    cases:\n      - random: 1\n";
  const std::string second = "  b:\n    bounds: {n: 2..}\n    cases:\n      - random: 1\n";
  EXPECT_EQ(with_seven(first + second), first + "      - input: \"1\\n7\\n\"  # found\n" + second);
  EXPECT_THAT(test::error_of([&] { with_seven("groups:\n" + second); }), HasSubstr("no group"));
}

TEST(Lock, ReadsWhatItWrites) {
  const Lock lock{"abc", {{"data/secret/a.in", sha256("1").hex()}}};
  EXPECT_EQ(Lock::parse(lock.text(), "tests.lock"), lock);
  EXPECT_EQ(Lock::parse(replace_all(lock.text(), "\n", "\r\n"), "tests.lock"), lock);
}

TEST(Lock, RefusesOtherFormatsAndPathsOutsideTheData) {
  const auto error = [](const std::string& text) {
    return test::error_of([&] { Lock::parse(text, "tests.lock"); });
  };
  EXPECT_THAT(error("# format: 2\n"), HasSubstr("Use the newer judge"));
  EXPECT_THAT(error(""), HasSubstr("not a lock file"));
  for (const char* path : {"problem.yaml", "data/secret/../../problem.yaml", "/etc/passwd"}) {
    EXPECT_THAT(error(Lock{"", {{path, sha256("").hex()}}}.text()), HasSubstr("tests.lock:4"));
  }
}

}  // namespace
}  // namespace judge::gen
