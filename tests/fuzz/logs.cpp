// The bytes are what a compiler or Python printed, a line of "====" and the student's source.

#include <algorithm>

#include "base/strings.hpp"
#include "engine/build/misfit.hpp"
#include "engine/run/driver_quotes.hpp"
#include "engine/unit/python_misfit.hpp"
#include "language/compiler_log.hpp"
#include "package/unit_tests.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

/// A name that only the teacher's secret code has.
constexpr std::string_view hidden_name = "hidden_helper";

void check_messages(const std::string& log, const std::vector<File>& own) {
  static const auto languages = language::load_languages(Yaml::parse("", "judge.yaml"));
  const std::vector<language::CompilerMessage> messages = language::read_compiler_log(log, own);
  for (const char* id : {"cpp", "java", "python3"}) {
    const Language& language = *language::find_language(languages, id);
    for (const std::string& advice :
         language::advice_on(language::arrange_messages(messages, language, {}), language)) {
      require(!advice.empty(), "advice has words");
    }
  }
  require(split_lines(language::with_file_names(log, {{"stack.h", "Stack (1).h"}})).size() ==
              split_lines(log).size(),
          "renaming files keeps the log's lines");
}

void check_misfit(const std::string& log, const std::vector<File>& own) {
  static const std::vector<File> hidden{
      {"test.cpp", "void hidden_helper() {\n  Stack<int> s;\n  s.push(1);\n  int n = s.pop();\n}"}};
  static const std::vector<File> reference{
      {"stack.h", "template <class T> struct Stack {\n  void push(T);\n  T pop();\n};\n"}};
  const std::string told = engine::explain_misfit({log, own, hidden, reference, "the tests"});
  require(told == printable(told), "an explanation is printable");
  require(!contains(told, hidden_name) || contains(own.front().content, hidden_name),
          "an explanation keeps the teacher's names secret");
}

void check_python_misfit(const std::string& exception, const std::string& source) {
  static const auto tests = std::make_shared<package::UnitTests>(package::UnitTests{
      .secret = {.files = {{"test.py", "import stack\nhidden_helper(stack.Stack().pop())\n"}}},
      .reference = {
          {"stack.py", "class Stack:\n  def pop(self): pass\n  def __len__(self): 0\n"}}});
  const engine::Sources sources{
      .files = {{"stack.py", source}}, .main = "stack.py", .unit_tests = tests};
  const TestResult failed{.verdict = Verdict::rte, .message = printable_line(exception, 300)};
  for (const std::string& note : engine::python_misfit_notes(sources, {failed})) {
    require(is_short_line(note), "a note is one short printable line");
    require(!contains(note, hidden_name) || contains(source, hidden_name),
            "a note keeps the teacher's names secret");
  }
}

void check_driver_quotes(const std::string& errors) {
  const std::string line = "total = hidden_helper(n)";
  const std::string kept =
      engine::without_driver_quotes(errors, {{"driver.py", line}}, {"driver.py"});
  require(std::ranges::none_of(split_lines(kept),
                               [&](const std::string& each) { return trim(each) == line; }),
          "no line of the driver is quoted");
}

}  // namespace

void logs(std::string_view bytes) {
  const auto [log, source] = cut(bytes, "\n====\n");
  const std::vector<File> own{{contains(log, ".java") ? "Stack.java" : "stack.h", source}};
  check_messages(log, own);
  check_misfit(log, own);
  check_python_misfit(log, source);
  check_driver_quotes(log);
}

}  // namespace judge::fuzz
