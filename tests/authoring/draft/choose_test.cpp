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
    Tally tally;
    while (tally.tried < inputs.size() && tally.refused < most_refusals) {
      if (!schema.accepts(inputs[tally.tried++])) ++tally.refused;
    }
    return tally;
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
    return trials++ == 0 ? Tally{8, 4} : Tally{};
  };
  EXPECT_EQ(chosen_by({only_once}, sorted_samples).text,
            gen::drafting::drafter_of(sorted_samples).draft(0)->text);
  EXPECT_GT(trials, 1U);
}

TEST(ChooseDraft, TakesTheLayoutThatTheValidatorsAccept) {
  const auto draft = chosen_for({"4 4 9\n7 1 9 8\n", "5 5 2\n3 9 9 1 2\n"},
                                "[{k: 1..9, n: 1..9, z: 1..9}, {a: {int: 1..9, count: n}}]");
  const gen::Schema schema = gen::Schema::parse(draft.text, "draft");
  EXPECT_TRUE(schema.accepts("4 5 2\n1 1 1 1 1\n")) << draft.text;
  EXPECT_THAT(draft.doubts, Not(Contains(HasSubstr("do not tell whether"))));
}

}  // namespace
}  // namespace judge::authoring
