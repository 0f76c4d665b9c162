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

TEST(Java, ACompactSourceGetsANameThatItsClassCanHave) {
  const std::string source = "public record Node(int x) {}\nvoid main() { int sum; }\n";
  EXPECT_EQ(language::java_file_stem(source, "sum"), "sum");
  for (const char* stem : {"Node", "hw-3", "3sum", "double", "sum (1)"}) {
    EXPECT_EQ(language::java_file_stem(source, stem), "Main") << stem;
  }
  EXPECT_FALSE(language::is_compact_java("class A { void main() {} } // void main() {}"));
}

/// A class with no member but a method main()V.
std::string class_with_short_main(char release, char method_flags) {
  using namespace std::string_literals;
  return "\xCA\xFE\xBA\xBE\0\0\0"s + static_cast<char>(44 + release) + "\0\3\1\0\4main\1\0\3()V"s +
         std::string(10, '\0') + "\0\1\0"s + method_flags + "\0\1\0\2\0\0"s;
}

TEST(Java, AShortMainStartsAProgramFromRelease25) {
  constexpr char is_private = 2;
  const std::vector<File> compiled{{"Old.class", class_with_short_main(17, 0)},
                                   {"a/New.class", class_with_short_main(25, 0)},
                                   {"Hidden.class", class_with_short_main(25, is_private)}};
  EXPECT_THAT(language::java_main_classes(compiled), testing::ElementsAre("a.New"));
  EXPECT_THAT(language::java_main_classes(compiled, language::JavaMains::all),
              testing::ElementsAre("Old", "a.New"));
}

TEST(Java, ADamagedClassFileHasNoMain) {
  EXPECT_THAT(language::java_main_classes({{"A.class", std::string(300, '\xFF')}, {"B.class", ""}}),
              testing::IsEmpty());
}

}  // namespace
}  // namespace judge::test
