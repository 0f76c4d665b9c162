#include "authoring/draft/choose.hpp"

#include <gmock/gmock.h>

#include "tests/generators/draft/drafts.hpp"

namespace judge::authoring {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// With a referee that knows the true schema.
gen::drafting::Draft chosen_for(const std::vector<std::string>& tests, const std::string& truth,
                                bool is_validator = true) {
  const gen::Schema schema = gen::drafting::schema_in_brackets(truth);
  const auto count_refused = [&](const std::vector<std::string>& inputs) {
    return static_cast<size_t>(std::ranges::count_if(
        inputs, [&](const std::string& input) { return !schema.accepts(input); }));
  };
  gen::drafting::Drafter drafter = gen::drafting::drafter_of(tests);
  return choose_draft(drafter, {count_refused, is_validator}).draft;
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

TEST(ChooseDraft, TakesTheLayoutThatTheValidatorsAccept) {
  const auto draft = chosen_for({"4 4 9\n7 1 9 8\n", "5 5 2\n3 9 9 1 2\n"},
                                "[{k: 1..9, n: 1..9, z: 1..9}, {a: {int: 1..9, count: n}}]");
  const gen::Schema schema = gen::Schema::parse(draft.text, "draft");
  EXPECT_TRUE(schema.accepts("4 5 2\n1 1 1 1 1\n")) << draft.text;
  EXPECT_THAT(draft.doubts, Not(Contains(HasSubstr("do not tell whether"))));
}

}  // namespace
}  // namespace judge::authoring
