// The bytes are what a program printed under a test framework's adapter or under an instrument,
// then a line of "====" and the program's source.

#include <set>

#include "base/strings.hpp"
#include "engine/diagnose/spin.hpp"
#include "engine/unit/namesakes.hpp"
#include "engine/unit/unit_report.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

void check_unit_report(const std::string& output, const std::string& source) {
  const engine::UnitReport report = engine::read_unit_report(output, "sesame");
  require(!report.has_passed || (contains(output, "passed\037sesame") && report.failures.empty()),
          "a pass needs the password and no failure");
  const std::string told =
      engine::describe_failures(report.failures, {.files = {{"easy/test.cpp", source}}});
  require(told == printable(told), "failures are told in printable text");
  std::set<std::string> names;
  for (const package::UnitCase& each : engine::with_distinct_names(report.cases)) {
    require(is_short_line(each.name) && names.insert(each.name).second,
            "each case has a printable name of its own");
  }
}

void check_fault(const engine::Fault& fault, const std::string& source) {
  if (!fault) return;
  const Diagnosis diagnosis = engine::diagnosis_of(fault);
  require(diagnosis.line >= 1 && diagnosis.line <= lines_in(source),
          "a diagnosis names a line of the source");
  require(diagnosis.message == printable_line(diagnosis.message) && is_short_line(diagnosis.code),
          "a diagnosis is printable");
  require(!engine::title_of(diagnosis).empty(), "its kind is known");
}

void check_traces(const std::string& report, const std::string& source) {
  static const Language language{.java_classes = true};
  const engine::Sources sources{.language = &language,
                                .files = {{"a.c", source}, {"a.py", source}, {"p/A.java", source}}};
  const std::vector<engine::Trace> traces = engine::read_traces(report, sources);
  check_fault(engine::first_fault(engine::without_small_leaks(traces)), source);
  for (const bool is_idle : {false, true}) check_fault(engine::find_spin(traces, is_idle), source);
}

}  // namespace

void reports(std::string_view bytes) {
  const auto [output, source] = cut(bytes, "\n====\n");
  check_unit_report(output, source);
  check_traces(output, source);
}

}  // namespace judge::fuzz
