#include "authoring/draft/draws.hpp"

#include <gmock/gmock.h>

#include "tests/generators/draft/drafts.hpp"

namespace judge::authoring {
namespace {

TrialInputs sixty_trial_inputs(const std::string& items) {
  return trial_inputs(gen::drafting::schema_in_brackets(items), 1, 60);
}

TEST(TrialInputs, LongOnesAreFew) {
  const std::string word(1000, 'w');
  const TrialInputs drawn =
      sixty_trial_inputs("[{a: {one_of: [a" + word + ", b" + word + "], count: 1000}}]");
  EXPECT_THAT(drawn.inputs.size(), testing::AllOf(testing::Ge(3U), testing::Le(6U)));
  EXPECT_EQ(drawn.trouble, "");
}

TEST(TrialInputs, SaysSoIfAllAreTooLarge) {
  const TrialInputs drawn = sixty_trial_inputs("[{a: {int: 1..9, count: 4000000}}]");
  EXPECT_THAT(drawn.inputs, testing::IsEmpty());
  EXPECT_THAT(drawn.trouble, testing::HasSubstr("too large to try"));
  EXPECT_EQ(sixty_trial_inputs("[{n: 1..4000000}, {a: {int: 1..9, count: n}}]").trouble, "");
}

}  // namespace
}  // namespace judge::authoring
