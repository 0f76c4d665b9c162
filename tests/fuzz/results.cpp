// The bytes are an earlier results.json. Their lines are also the texts in results that judge
// writes.

#include <algorithm>

#include "base/strings.hpp"
#include "classroom/marks/earlier_results.hpp"
#include "report/json/builder.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

using report::Json;

std::string filtered(std::string_view text, size_t piece_size) {
  return classroom::without_tests([&](const PieceSink& sink) {
    for (size_t at = 0; at < text.size(); at += piece_size) sink(text.substr(at, piece_size));
  });
}

/// Each word of the line is a test, and the word's length decides whether it has evidence.
Json student_from(const std::string& line) {
  SubmissionResult result{.compile_log = line, .notes = {line}};
  for (const std::string& word : split_words(line)) {
    TestResult& test = result.tests.emplace_back(TestResult{.name = word, .message = line});
    if (word.size() % 2 == 0) test.evidence = engine::Evidence{.input = line + "\n"};
  }
  const Json run = report::json_run(result);
  return {{"id", line}, {"problems", {{printable(line), run}, {"tests", run}}}, {"total", 1}};
}

void check_written(std::vector<std::string> lines) {
  lines.resize(std::min<size_t>(lines.size(), 3));
  std::string text;
  report::write_json_text(
      report::json_document(), "students", lines.size(),
      [&](size_t index) { return student_from(lines[index].substr(0, 100)); },
      [&](std::string_view piece) { text += piece; });
  Json whole = Json::parse(text);
  for (Json& student : whole.at("students")) {
    for (Json& result : student.at("problems")) result.at("tests").clear();
  }
  require(Json::parse(filtered(text, 1 + text.size() % 97)) == whole,
          "the tests are left out of judge's results, and nothing else is");
}

}  // namespace

void results(std::string_view bytes) {
  const std::string kept = filtered(bytes, bytes.size());
  require(filtered(bytes, 1 + bytes.size() % 7) == kept, "the size of the pieces does not matter");
  require(contains(bytes, "\"tests\"") || kept == bytes, "a text without tests is kept whole");
  check_written(split_lines(bytes));
}

}  // namespace judge::fuzz
