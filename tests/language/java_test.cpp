#include "language/java.hpp"

#include <gmock/gmock.h>

namespace judge::test {
namespace {

TEST(Java, ThePublicTypeIsFoundPastDecoys) {
  EXPECT_EQ(language::public_java_type(R"(// public class A
    /* public class B */ class C { public class D {} String s = "\" } public class E"; char c = '{'; }
    @Note(names = {"x"}) final public class Solver {})"),
            "Solver");
  EXPECT_EQ(language::public_java_type("class Main { public static class Inner {} }"), "");
  EXPECT_EQ(language::public_java_type("/* never closed"), "");
}

TEST(Java, ADamagedClassFileHasNoMain) {
  EXPECT_THAT(language::java_main_classes({{"A.class", std::string(300, '\xFF')}, {"B.class", ""}}),
              testing::IsEmpty());
}

}  // namespace
}  // namespace judge::test
