// The adapter for Catch2, version 2. Catch's own runner treats a case's name as a pattern, so the
// adapter picks the case itself.

#define CATCH_CONFIG_RUNNER
// Otherwise the framework would catch a crash, and report it as a failed assertion.
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include <catch2/catch.hpp>

#include "report.hpp"

namespace judge_unit {
namespace {

struct Listener : Catch::TestEventListenerBase {
  using TestEventListenerBase::TestEventListenerBase;

  bool assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return true;
    const bool is_exception = result.getResultType() == Catch::ResultWas::ThrewException;
    std::string text = is_exception ? "An exception was thrown:" : result.getExpressionInMacro();
    if (result.getResultType() == Catch::ResultWas::DidntThrowException) {
      text += "\nNo exception was thrown.";
    } else if (!is_exception && result.hasExpandedExpression()) {
      text += "\nwith the values: " + result.getExpandedExpression();
    }
    for (const Catch::MessageInfo& info : stats.infoMessages) text += "\n" + info.message;
    for (size_t depth = 1; depth < m_sectionStack.size(); ++depth) {
      text += "\nin the section: " + m_sectionStack[depth].name;
    }
    const Catch::SourceLineInfo place = result.getSourceInfo();
    report_failure(is_exception, place.file, static_cast<long>(place.line), text);
    return true;
  }
};

void run(const Catch::TestCase& test, const Catch::IConfigPtr& config) {
  if (test.isHidden() && !runs_disabled()) return report({"skipped", "it is hidden"});
  Catch::RunContext context(
      config, Catch::IStreamingReporterPtr(new Listener(Catch::ReporterConfig(config))));
  context.testGroupStarting("", 1, 1);
  const Catch::Totals totals = context.runTest(test);
  context.testGroupEnded("", totals, 1, 1);
  if (totals.testCases.passed == 1) report_pass();
  if (totals.testCases.failedButOk == 1) report({"skipped", "it is allowed to fail"});
}

}  // namespace
}  // namespace judge_unit

// The linker starts the program here, even if the student or the tests define a main.
extern "C" int __wrap_main() {
  Catch::ConfigData settings;
  settings.rngSeed = 1;
  const Catch::IConfigPtr config = std::make_shared<Catch::Config>(settings);
  Catch::getCurrentMutableContext().setConfig(config);
  const std::string wanted = judge_unit::wanted_case();
  // Catch's own sorted list would refuse the same name in two files.
  for (const Catch::TestCase& test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
    const std::string id = judge_unit::id_of(test.lineInfo.file, test.lineInfo.line, test.name);
    if (wanted.empty()) judge_unit::report({"case", id, test.name, "", test.lineInfo.file});
    if (id == wanted) judge_unit::run(test, config);
  }
  if (wanted.empty()) judge_unit::report_pass();
  return 0;
}
