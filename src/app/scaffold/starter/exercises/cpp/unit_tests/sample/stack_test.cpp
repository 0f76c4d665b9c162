#include "stack.h"

#include <gtest/gtest.h>

TEST(Basics, StartsEmpty) { EXPECT_EQ(Stack().size(), 0); }

TEST(Basics, PopsTheLastValue) {
  Stack stack;
  stack.push(1);
  stack.push(2);
  EXPECT_EQ(stack.pop(), 2);
}
