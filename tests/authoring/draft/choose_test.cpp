#include "authoring/draft/choose.hpp"

#include <gmock/gmock.h>

#include "tests/generators/draft/drafts.hpp"

namespace judge::authoring {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// It knows the true schema, and ends each trial at so many refusals, as after timeouts.
Referee referee_for(const std::string& truth, bool is_validator, size_t most_refusals = SIZE_MAX) {
  const auto try_inputs = [most_refusals, schema = gen::drafting::schema_in_brackets(truth)](
                              const std::vector<std::string>& inputs) {
    Rulings rulings;
    for (size_t refused = 0; rulings.size() < inputs.size() && refused < most_refusals;) {
      rulings.push_back(schema.accepts(inputs[rulings.size()]));
      if (!rulings.back()) ++refused;
    }
    return rulings;
  };
  return {try_inputs, is_validator};
}

gen::drafting::Draft chosen_by(const Referee& referee, const std::vector<std::string>& tests) {
  gen::drafting::Drafter drafter = gen::drafting::drafter_of(tests);
  return choose_draft(drafter, referee).draft;
}

gen::drafting::Draft chosen_for(const std::vector<std::string>& tests, const std::string& truth,
                                bool is_validator = true) {
  return chosen_by(referee_for(truth, is_validator), tests);
}

const std::vector<std::string> sorted_samples{"3\n13 20 50\n", "7\n20 31 31 40 45 70 97\n"};

TEST(ChooseDraft, RoundsBoundsOnlyAsFarAsTheValidatorsAgree) {
  const auto draft = chosen_for(sorted_samples, "[{n: 2..8}, {a: {int: 1..500, count: n}}]");
  EXPECT_EQ(gist_of(draft), "- n: {int: 2..7} - a: {int: 1..100, count: n}");
  EXPECT_THAT(draft.doubts, IsEmpty());
}

TEST(ChooseDraft, StatesTheRuleThatTheValidatorsDemandAndNoOther) {
  const auto draft =
      chosen_for(sorted_samples, "[{n: 1..10}, {a: {int: 1..100, count: n, sorted: true}}]");
  EXPECT_EQ(gist_of(draft), "- n: {int: 1..10} - a: {int: 1..100, count: n, sorted: true}");
  EXPECT_THAT(draft.doubts, IsEmpty());
}

TEST(ChooseDraft, AReferenceConfirmsARuleButLoosensNothing) {
  const auto lenient =
      chosen_for(sorted_samples, "[{n: 1..99}, {a: {int: 1..999, count: n}}]", false);
  EXPECT_EQ(gist_of(lenient), "- n: {int: 3..7} - a: {int: 13..97, count: n}");
  EXPECT_THAT(lenient.doubts, Contains(HasSubstr("a is sorted")));
  const auto strict =
      chosen_for(sorted_samples, "[{n: 1..99}, {a: {int: 1..999, count: n, sorted: true}}]", false);
  EXPECT_THAT(gist_of(strict), HasSubstr("13..97, count: n, sorted: true"));
}

TEST(ChooseDraft, TrialsThatEndEarlyGiveTheSameDraft) {
  const std::string truth = "[{n: 1..99}, {a: {int: 1..999, count: n, sorted: true}}]";
  for (const size_t most_refusals : {1U, 3U}) {
    EXPECT_EQ(chosen_by(referee_for(truth, false, most_refusals), sorted_samples).text,
              chosen_for(sorted_samples, truth, false).text);
  }
}

TEST(ChooseDraft, ADraftThatWasNotTriedNeverWins) {
  size_t trials = 0;
  const auto only_once = [&](const std::vector<std::string>&) {
    return trials++ == 0 ? Rulings{true, false, true, false} : Rulings{};
  };
  EXPECT_EQ(chosen_by({only_once}, sorted_samples).text,
            gen::drafting::drafter_of(sorted_samples).draft()->text);
  EXPECT_GT(trials, 1U);
}

TEST(ChooseDraft, TakesTheLayoutThatTheValidatorsAccept) {
  const auto draft = chosen_for({"4 4 9\n7 1 9 8\n", "5 5 2\n3 9 9 1 2\n"},
                                "[{k: 1..9, n: 1..9, z: 1..9}, {a: {int: 1..9, count: n}}]");
  const gen::Schema schema = gen::Schema::parse(draft.text, "draft");
  EXPECT_TRUE(schema.accepts("4 5 2\n1 1 1 1 1\n")) << draft.text;
  EXPECT_THAT(draft.doubts, Not(Contains(HasSubstr("do not tell whether"))));
}

/// Rules that the tests alone do not suggest.
struct HiddenRule {
  const char* name;
  const char* truth;
  const char* guess;
};

class GuessedRule : public testing::TestWithParam<HiddenRule> {};

TEST_P(GuessedRule, MakesEveryDrawValidAndKeepsEveryTest) {
  const gen::Schema truth = gen::drafting::schema_in_brackets(GetParam().truth);
  const std::vector<std::string> tests = gen::drafting::tests_from(truth, 12, 8);
  const auto draft = chosen_for(tests, GetParam().truth);
  EXPECT_THAT(gist_of(draft), HasSubstr(GetParam().guess));
  EXPECT_THAT(draft.doubts, Contains(HasSubstr("is a guess. Every test keeps it")));
  const gen::Schema schema = gen::Schema::parse(draft.text, "draft");
  for (const std::string& test : tests) EXPECT_TRUE(schema.accepts(test)) << draft.text << test;
  for (const std::string& input : gen::drafting::tests_from(schema, 40, 8, 7))
    EXPECT_TRUE(truth.accepts(input)) << draft.text << input;
}

INSTANTIATE_TEST_SUITE_P(
    Kinds, GuessedRule,
    testing::ValuesIn(std::vector<HiddenRule>{
        {"SumReachesANumber",
         "[{n: 1..8, x: 1..60}, {a: {int: 1..30, count: n, require: sum(a) >= x}}]", "sum(a) >= x"},
        {"SumOfTwoFields",
         "[{n: 1..8}, {r: {repeat: n, lines: [{x: 0..40, y: 0..40, require: x + y <= 40}]}}]",
         "x + y <= 40"},
        {"EveryValueOccurs", "[{n: 3..8}, {a: {int: 1..3, count: n, occurs: 1..}}]", "occurs: 1.."},
        {"EveryColourIsUsed", "[{n: 1..8, k: 1..n}, {a: {int: 1..k, count: n, occurs: 1..}}]",
         "different: m"},
        {"SomeCharacterOccurs", "[{n: 2..8}, {s: {string: '.#', length: n, occurs: {.: 2..}}}]",
         "occurs: {\".\": 2..}"},
        {"FewDifferentLetters", "[{n: 1..8}, {s: {string: a-z, length: n, different: ..3}}]",
         "different: ..3"},
        {"LengthInBlocksOfFour", "[{s: {string: ab, length: 4..99, require: len(s) % 4 == 0}}]",
         "len(s) % 4 == 0"},
        {"AFreeCorner",
         "[{n: 2..8, m: 2..8}, {g: {grid: '.#', rows: n, columns: m, "
         "each: \"i < n or j < m or g[i][j] == '.'\"}}]",
         "i < n or j < m or s[i][j]"},
        {"OneArrowOfAnyKind",
         "[{n: 2..8, m: 2..8}, {g: {grid: '.#<>', rows: n, columns: m, occurs: {<>: 1}}}]",
         "occurs: {\"<>\": 1}"},
        {"TwoHorses",
         "[{n: 2..8, m: 2..8}, {g: {grid: '.#H', rows: n, columns: m, occurs: {H: 2}}}]",
         "occurs: {\"H\": 2}"},
        {"AStartOnAFreeCell",
         "[{n: 2..8, m: 2..8}, {g: {grid: '.#', rows: n, columns: m}}, "
         "{r: 1..n, c: 1..m, require: \"g[r][c] == '.'\"}]",
         "s[x][y]"},
        {"NoFixedPoint", "[{n: 2..8}, {p: {permutation: n, each: 'p[i] != i'}}]", "a[i] != i"},
        {"DistinctNames",
         "[{n: 1..8}, {r: {repeat: n, distinct: [s], lines: [{s: {string: a-c, length: 1..3}, "
         "x: 0..99}]}}]",
         "distinct: [s]"},
    }),
    [](const auto& each) { return each.param.name; });

TEST(ChooseDraft, AGuessKeepsALongTestThatTheValidatorsRefuse) {
  const std::string truth = "[{n: 1..2000}, {s: {string: ab, length: n, occurs: {a: 1..}}}]";
  std::vector<std::string> tests{"1\na\n", "3\nbab\n", "4\naabb\n", "5\nbbbaa\n"};
  EXPECT_THAT(gist_of(chosen_for(tests, truth)), HasSubstr("occurs"));
  tests.push_back("2000\n" + std::string(2000, 'b') + "\n");
  EXPECT_TRUE(gen::Schema::parse(chosen_for(tests, truth).text, "draft").accepts(tests.back()));
}

TEST(ChooseDraft, GuessesARuleThoughNoTestIsShort) {
  const char* truth =
      "[{n: 46..47}, {g: {grid: '.#<>^v', rows: n, columns: n, occurs: {<>^v: 1}}}]";
  const auto tests = gen::drafting::tests_from(gen::drafting::schema_in_brackets(truth), 16, 47);
  EXPECT_THAT(gist_of(chosen_for(tests, truth)), HasSubstr("occurs"));
}

TEST(ChooseDraft, GuessesNothingWhereTheRuleIsOfAnotherKind) {
  const char* truth = "[{x: 1..999, y: 1..999, require: (x*x + y) % 7 == 3}]";
  const auto tests = gen::drafting::tests_from(gen::drafting::schema_in_brackets(truth), 12);
  EXPECT_THAT(chosen_for(tests, truth).text, Not(HasSubstr("is a guess")));
}

}  // namespace
}  // namespace judge::authoring
