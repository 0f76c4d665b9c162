// This header is put before each test source. A source that includes a student's own header must be
// compiled for each student. To save time, this header moves the code that is the same for all
// students into the adapter, which is compiled once.
#ifndef JUDGE_UNIT_GOOGLETEST_PREFIX
#define JUDGE_UNIT_GOOGLETEST_PREFIX

#include <gtest/gtest.h>

namespace judge_unit {

using FindHook = testing::internal::SetUpTestSuiteFunc (*)(const char* file, int line);

testing::TestInfo* add_case(const char* suite, const char* name, const char* file, int line,
                            testing::internal::TypeId fixture, FindHook set_up, FindHook tear_down,
                            testing::Test* (*create)());

}  // namespace judge_unit

// TEST and TEST_F expand to this macro. It declares the same class as GoogleTest's version does.
// That version is slower to compile, because it also makes a factory class for each case and has
// the compiler optimise the code that registers the case.
#undef GTEST_TEST_
#define GTEST_TEST_(suite, name, fixture, fixture_id)                             \
  class GTEST_TEST_CLASS_NAME_(suite, name) : public fixture {                    \
    void TestBody() override;                                                     \
    static ::testing::Test* judge_unit_create() {                                 \
      return new GTEST_TEST_CLASS_NAME_(suite, name);                             \
    }                                                                             \
    static ::testing::TestInfo* const test_info_ __attribute__((unused));         \
  };                                                                              \
  ::testing::TestInfo* const GTEST_TEST_CLASS_NAME_(suite, name)::test_info_ =    \
      ::judge_unit::add_case(                                                     \
          #suite, #name, __FILE__, __LINE__, (fixture_id),                        \
          ::testing::internal::SuiteApiResolver<fixture>::GetSetUpCaseOrSuite,    \
          ::testing::internal::SuiteApiResolver<fixture>::GetTearDownCaseOrSuite, \
          judge_unit_create);                                                     \
  void GTEST_TEST_CLASS_NAME_(suite, name)::TestBody()

// A test source only declares the template instances below. The adapter defines this macro as
// nothing, and so compiles them. They only put a failure into words, and compare nothing.
#ifndef JUDGE_UNIT_EXTERN
#define JUDGE_UNIT_EXTERN extern
#endif

#define JUDGE_UNIT_MISMATCH(Left, Right)                                                     \
  JUDGE_UNIT_EXTERN template testing::AssertionResult testing::internal::CmpHelperEQFailure( \
      const char*, const char*, const Left&, const Right&)
#define JUDGE_UNIT_VALUE(Type)                                                \
  JUDGE_UNIT_EXTERN template std::string testing::PrintToString(const Type&); \
  JUDGE_UNIT_MISMATCH(Type, Type)

JUDGE_UNIT_VALUE(bool);
JUDGE_UNIT_VALUE(char);
JUDGE_UNIT_VALUE(int);
JUDGE_UNIT_VALUE(unsigned);
JUDGE_UNIT_VALUE(long);
JUDGE_UNIT_VALUE(unsigned long);
JUDGE_UNIT_VALUE(long long);
JUDGE_UNIT_VALUE(double);
JUDGE_UNIT_VALUE(std::string);
// A size is often compared with a plain number.
JUDGE_UNIT_MISMATCH(unsigned long, int);
JUDGE_UNIT_MISMATCH(int, unsigned long);
JUDGE_UNIT_MISMATCH(unsigned long, unsigned);
JUDGE_UNIT_MISMATCH(unsigned, unsigned long);
JUDGE_UNIT_EXTERN template struct testing::internal::SuiteApiResolver<testing::Test>;

#endif
