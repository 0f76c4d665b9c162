// The adapter for GoogleTest.

#include <gtest/gtest.h>

#include <cstring>

#define JUDGE_UNIT_EXTERN
#include "googletest_prefix.hpp"
#include "report.hpp"

// judge gives the teacher's own main this name. It may set up an environment for the tests.
__attribute__((weak)) int judge_tests_main();
__attribute__((weak)) int judge_tests_main(int, char**);

extern "C" int __real_mkstemp(char* name);

// GoogleTest captures output in a file in /tmp. This puts it in the working folder.
extern "C" int __wrap_mkstemp(char* name) {
  if (std::strncmp(name, "/tmp/", 5) == 0) std::memcpy(name, "././/", 5);
  return __real_mkstemp(name);
}

namespace judge_unit {
namespace {

class Listener : public testing::EmptyTestEventListener {
  void OnTestProgramStart(const testing::UnitTest& all) override {
    if (!wanted_case().empty()) return;
    for (int suite = 0; suite < all.total_test_suite_count(); ++suite) {
      const testing::TestSuite& tests = *all.GetTestSuite(suite);
      for (int test = 0; test < tests.total_test_count(); ++test) {
        const testing::TestInfo& each = *tests.GetTestInfo(test);
        const std::string name = std::string(tests.name()) + "." + each.name();
        report({"case", name, name, tests.name(), each.file()});
      }
    }
    report_pass();
    _exit(0);
  }

  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (part.skipped()) report({"skipped", part.message()});
    if (!part.failed()) return;
    report_failure(part.file_name() == nullptr, part.file_name(), part.line_number(),
                   part.message());
  }

  void OnTestProgramEnd(const testing::UnitTest& all) override {
    if (all.reportable_disabled_test_count() > 0 && all.test_to_run_count() == 0) {
      report({"skipped", "it is disabled"});
    }
    if (all.Passed() && all.successful_test_count() == 1) report_pass();
  }
};

class Factory : public testing::internal::TestFactoryBase {
 public:
  explicit Factory(testing::Test* (*create)()) : create_(create) {}

  testing::Test* CreateTest() override { return create_(); }

 private:
  testing::Test* (*create_)();
};

}  // namespace

testing::TestInfo* add_case(const char* suite, const char* name, const char* file, int line,
                            testing::internal::TypeId fixture, FindHook set_up, FindHook tear_down,
                            testing::Test* (*create)()) {
  return testing::internal::MakeAndRegisterTestInfo(
      suite, name, nullptr, nullptr, testing::internal::CodeLocation(file, line), fixture,
      set_up(file, line), tear_down(file, line), new Factory(create));
}

}  // namespace judge_unit

// The linker starts the program here, even if the student or the tests define a main.
extern "C" int __wrap_main(int count, char** arguments) {
  testing::GTEST_FLAG(filter) = judge_unit::wanted_case();
  testing::GTEST_FLAG(also_run_disabled_tests) = judge_unit::runs_disabled();
  // A diagnosis finds where an exception was thrown only if nothing catches it.
  testing::GTEST_FLAG(catch_exceptions) = std::getenv("JUDGE_WATCH") == nullptr;
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new judge_unit::Listener);

  int (*const plain_main)() = judge_tests_main;
  int (*const full_main)(int, char**) = judge_tests_main;
  if (plain_main == nullptr && full_main == nullptr) {
    testing::InitGoogleTest(&count, arguments);
    const int status = RUN_ALL_TESTS();
    static_cast<void>(status);
  } else if (plain_main != nullptr) {
    plain_main();
  } else {
    full_main(count, arguments);
  }
  // The outcome is in the report. judge takes any status but 0 to mean that the program broke off.
  return 0;
}
