#include "report/json/json.hpp"

#include <gmock/gmock.h>

#include "report/json/builder.hpp"

namespace judge::test {
namespace {

TEST(RunJson, FollowsTheContract) {
  const SubmissionResult result{
      .problem = "sum",
      .language = "c",
      .sandbox = "namespaces",
      .verdict = Verdict::wa,
      .score = 12.5,
      .max_score = 100,
      .time_limit = std::chrono::seconds(1),
      .memory_limit = mib(1),
      .notes = {"a note"},
      .tests = {{"sample/1", Verdict::wa, Duration(600), kib(1400), "off by one"}, {"secret/1"}}};
  const std::string text = report::run_json(result);
  EXPECT_EQ(report::Json::parse(text), report::Json::parse(R"({
    "schema": 1, "problem": "sum", "language": "c", "sandbox": "namespaces", "verdict": "WA",
    "message": "", "score": 12.5, "max_score": 100, "time_limit_ms": 1000, "memory_limit_kib": 1024,
    "compile_log": "", "diagnosis": null, "notes": ["a note"], "tests": [
      {"name": "sample/1", "verdict": "WA", "time_ms": 0.6, "memory_kib": 1400,
       "message": "off by one"},
      {"name": "secret/1", "verdict": null, "time_ms": 0, "memory_kib": 0, "message": ""}]})"));
  EXPECT_THAT(text, testing::HasSubstr("\"max_score\": 100,"));
}

TEST(RunJson, BytesThatAreNotUtf8AreEscapedAndAJudgeErrorHasNoScore) {
  const report::Json json =
      report::Json::parse(report::run_json({.compile_log = "a\xff\xc3 é", .notes = {"\x80"}}));
  EXPECT_EQ(json["compile_log"], "a\\xFF\\xC3 é");
  EXPECT_EQ(json["notes"][0], "\\x80");
  EXPECT_TRUE(json["score"].is_null());
}

TEST(RunJson, WritesAnyNameMessageAndTimeOfATest) {
  for (const std::string text : {"plain {0}", "a\"b", "a\\n", "é", "\t"}) {
    for (const int time : {0, 1, 50, 1000, 10'000, 100'010, 1'234'567}) {
      const SubmissionResult result{
          .tests = {{text, Verdict::ac, Duration(time)}, {"a", Verdict::wa, {}, {}, text}}};
      const report::Json tests = report::Json::parse(report::run_json(result))["tests"];
      EXPECT_EQ(tests[0]["name"], text);
      EXPECT_EQ(tests[0]["time_ms"], time / 1e3);
      EXPECT_EQ(tests[1]["message"], text);
    }
  }
}

TEST(ErrorJson, KeepsThePlaceAndTheRemedyApart) {
  EXPECT_EQ(report::Json::parse(
                report::error_json(Error({"judge.yaml", 3}, "unknown key", "Remove it."))),
            report::Json::parse(
                R"({"schema": 1, "error": {"message": "unknown key", "remedy": "Remove it.",
                            "file": "judge.yaml", "line": 3, "column": null}})"));
}

}  // namespace
}  // namespace judge::test
