#include <gtest/gtest.h>

#include <stdexcept>

#include "stack.h"

TEST(Errors, RefusesToPopNothing) { EXPECT_THROW(Stack().pop(), std::out_of_range); }

class Sizes : public testing::TestWithParam<int> {};

TEST_P(Sizes, GivesEveryValueBack) {
  Stack stack;
  for (int value = 0; value < GetParam(); ++value) stack.push(value);
  ASSERT_EQ(stack.size(), GetParam());
  for (int value = GetParam() - 1; value >= 0; --value) ASSERT_EQ(stack.pop(), value);
  EXPECT_EQ(stack.size(), 0);
}

INSTANTIATE_TEST_SUITE_P(, Sizes, testing::Values(1, 10, 10000));
