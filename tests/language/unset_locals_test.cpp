#include "language/unset_locals.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <string>
#include <vector>

namespace judge::language {
namespace {

bool suspects_body(const std::string& body) {
  return may_use_unset_local("typedef long long ll;\n#define real double\nint main() {\n" + body +
                             "\n}\n");
}

TEST(UnsetLocals, AMentionOnAPathThatSetsNothingIsSuspected) {
  for (const char* body : {
           "int x; return x;",
           "long n, unset; if (!(cin >> n)) unset = 0; cout << (unset > 0);",
           "int a = f(1, 2), sum; sum = g(a, a) + sum;",
           "int x; if (a) { x = 1; } else if (b) { x = 2; } f(x);",
           "int x; while (a) x = 1; f(x);",
           "for (int i; i < n; ++i) f();",
           "int x; switch (a) { case 1: x = 1; break; case 2: f(x); }",
           "struct node* p; p->next = 0;",
           "int* p; *p = 1;",
           "ll x; x++;",
           "real x; x += 1;",
           "std::size_t x; f(x);",
       }) {
    EXPECT_TRUE(suspects_body(body)) << body;
  }
}

TEST(UnsetLocals, TheUsualWaysToSetAVariableAreKnown) {
  for (const char* body : {
           "int a, b; cin >> a >> b; cout << a + b;",
           "int n; if (scanf(\"%d\", &n) == 1) f(n);",
           "int i, sum = 0; for (i = 0; i < 3; i++) sum += i;",
           "int x; if (a) x = 1; else if (b) { x = 2; } else x = 3; f(x);",
           "int x; if (a) x = 1; else return 0; f(x);",
           "int c; while ((c = getchar()) != EOF && c != 10) putchar(c);",
           "int x; do { scanf(\"%d\", &x); } while (x < 0); f(x);",
           "Node *p, *next; for (p = head; p; p = next) next = p->next;",
           "int never_used; static int zero; string s; f(zero, s);",
           "int x; f(point.x, \"x\"); // x",
           "{ int x; } { int x = 1; f(x); }",
       }) {
    EXPECT_FALSE(suspects_body(body)) << body;
  }
}

TEST(UnsetLocals, OnlyTheLocalsOfTheSameFunctionCount) {
  EXPECT_FALSE(may_use_unset_local("int total; int f(int a, int b) { return total + a + b; }"));
  EXPECT_FALSE(may_use_unset_local("void f() { int x; } int g(int x) { return x; }"));
  EXPECT_FALSE(may_use_unset_local("struct S { int size; int get() const { return size; } };"));
  EXPECT_TRUE(may_use_unset_local("struct S { int get() const { int size; return size; } };"));
}

TEST(UnsetLocals, AFunctionThatIsTooLargeToFollowIsSuspected) {
  EXPECT_TRUE(suspects_body(std::string(100'000, '{')));
  std::string declarations;
  for (int index = 0; index < 300; ++index) declarations += "int x" + std::to_string(index) + ";";
  EXPECT_TRUE(suspects_body(declarations));
}

TEST(UnsetLocals, NoTextIsSuspectedWithoutADeclaration) {
  const auto word = rc::gen::element<std::string>("for", "while", "do", "if", "else", "switch",
                                                  "case", "return", "(", ")", "{", "}", "[", "]",
                                                  ";", ",", ":", "=", "&", "\n", "#", "x");
  EXPECT_TRUE(rc::check([&] {
    std::string body;
    for (const std::string& each : *rc::gen::container<std::vector<std::string>>(word)) {
      body += each + " ";
    }
    RC_ASSERT(!suspects_body(body));
  }));
}

}  // namespace
}  // namespace judge::language
