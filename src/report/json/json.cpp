#include "report/json/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "report/json/builder.hpp"

namespace judge::report {
namespace {

void escape_invalid_text(Json& value) {
  if (auto* text = value.get_ptr<std::string*>(); text != nullptr && !is_utf8(*text)) {
    *text = printable(*text);
  }
  if (!value.is_structured()) return;
  for (Json& child : value) escape_invalid_text(child);
}

bool needs_no_escape(std::string_view text) {
  return std::ranges::all_of(text,
                             [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
}

/// Like json_test, but returns finished text inside a binary value, which append_json copies as it
/// is. A class has so many passed tests that an object for each would take most of a regrade.
Json json_plain_test(const TestResult& test) {
  std::string time = fmt::format("{}.{:03}", test.time.count() / 1000, test.time.count() % 1000);
  while (time.ends_with('0') && !time.ends_with(".0")) time.pop_back();
  const std::string_view quote = test.verdict ? "\"" : "";
  fmt::memory_buffer text;
  fmt::format_to(
      std::back_inserter(text),
      R"({{"name":"{0}","verdict":{1}{2}{1},"time_ms":{3},"memory_kib":{4},"message":"{5}"}})",
      test.name, quote, test.verdict ? to_string(*test.verdict) : "null", time,
      test.memory.count / 1024, test.message);
  return Json::binary({text.begin(), text.end()});
}

Json json_test(const TestResult& test) {
  if (!test.evidence && needs_no_escape(test.name) && needs_no_escape(test.message)) {
    return json_plain_test(test);
  }
  Json json = Json::object();
  json["name"] = test.name;
  json["verdict"] = json_verdict(test.verdict);
  json["time_ms"] = static_cast<double>(test.time.count()) / 1e3;
  json["memory_kib"] = test.memory.count / 1024;
  json["message"] = test.message;
  if (test.evidence) {
    json["evidence"] = {{"input", test.evidence->input},
                        {"expected", test.evidence->expected},
                        {"actual", test.evidence->actual},
                        {"stderr", test.evidence->error_output},
                        {"difference", test.evidence->difference}};
    if (!test.evidence->transcript.empty()) {
      json["evidence"]["transcript"] = test.evidence->transcript;
    }
    if (test.evidence->is_unit_test) json["evidence"]["assertion"] = test.evidence->assertion;
    const engine::Feedback& feedback = test.evidence->feedback;
    if (!feedback.message.empty()) json["evidence"]["team_message"] = feedback.message;
    if (!feedback.hint.empty()) json["evidence"]["hint"] = feedback.hint;
  }
  return json;
}

Json json_group(const engine::GroupScore& group) {
  return {{"name", group.name},
          {"depth", group.depth},
          {"score", json_score(group.score)},
          {"max_score", json_score(group.max_score)},
          {"unmet_need", text_or_null(group.unmet_need)}};
}

Json json_titled_group(const engine::TitledGroup& group) {
  return {{"name", group.name},   {"title", group.title},   {"hint", text_or_null(group.hint)},
          {"tests", group.tests}, {"passed", group.passed}, {"failed", group.failed}};
}

std::string on_one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string& append_string(const std::string& value, std::string& text) {
  return needs_no_escape(value) ? text.append("\"").append(value).append("\"")
                                : text.append(on_one_line(value));
}

/// Indents as dump(2) does, but keeps each test on one line: a class has a hundred thousand.
void append_json(const Json& value, size_t depth, bool is_list_item, std::string& text) {
  if (value.is_binary()) {
    const Json::binary_t& written = value.get_binary();
    text.append(reinterpret_cast<const char*>(written.data()), written.size());
    return;
  }
  const auto has_parts = [](const Json& child) { return child.is_structured(); };
  if (!value.is_structured() || value.empty() ||
      (is_list_item && std::none_of(value.begin(), value.end(), has_parts))) {
    text += on_one_line(value);
    return;
  }
  text += value.is_array() ? '[' : '{';
  for (auto child = value.begin(); child != value.end(); ++child) {
    text.append(child == value.begin() ? "\n" : ",\n").append(2 * depth + 2, ' ');
    if (value.is_object()) append_string(child.key(), text).append(": ");
    append_json(*child, depth + 1, value.is_array(), text);
  }
  text.append("\n").append(2 * depth, ' ').append(value.is_array() ? "]" : "}");
}

}  // namespace

Json json_document(const Json& keys) {
  Json document = {{"schema", json_schema_version}};
  document.update(keys);
  return document;
}

Json json_score(std::optional<double> score) {
  if (!score || std::isinf(*score)) return nullptr;
  if (*score == std::trunc(*score) && std::abs(*score) < 0x1p53) {
    return static_cast<std::int64_t>(*score);
  }
  return *score;
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json json_verdict(std::optional<Verdict> verdict) {
  return verdict ? Json(to_string(*verdict)) : Json();
}

Json json_diagnosis(const Diagnosis& diagnosis) {
  if (!diagnosis) return nullptr;
  return {{"kind", diagnosis.kind},       {"file", printable_line(diagnosis.file)},
          {"line", diagnosis.line},       {"test", text_or_null(diagnosis.test)},
          {"message", diagnosis.message}, {"secret", diagnosis.is_secret}};
}

Json json_run(const SubmissionResult& result) {
  Json json = json_document();
  json["problem"] = result.problem;
  json["language"] = text_or_null(result.language);
  json["sandbox"] = result.sandbox;
  json["verdict"] = json_verdict(result.verdict);
  json["message"] = result.message;
  json["score"] = json_score(result.score);
  json["max_score"] = json_score(result.max_score);
  if (result.is_on_samples_only) json["samples_only"] = true;
  if (result.gave_up) {
    json["gave_up"] = {{"after", result.gave_up.after}, {"tests_not_run", result.gave_up.tests}};
  }
  for (const engine::GroupScore& group : result.groups) json["groups"].push_back(json_group(group));
  if (!result.titled_groups.empty()) {
    json["titled_groups"] = json_list(result.titled_groups, json_titled_group);
  }
  json["time_limit_ms"] = json_score(static_cast<double>(result.time_limit.count()) / 1e3);
  json["memory_limit_kib"] = result.memory_limit.count / 1024;
  json["compile_log"] = result.compile_log;
  if (!result.judge_log.empty()) json["teacher_log"] = result.judge_log;
  json["diagnosis"] = json_diagnosis(result.diagnosis ? result.diagnosis : result.penalty.error);
  if (const engine::Penalty& penalty = result.penalty) {
    json["penalty"] = {{"points", json_score(penalty.points)},
                       {"score_before", json_score(penalty.score_before)},
                       {"reason", json_diagnosis(penalty.error)}};
  }
  json["notes"] = result.notes;
  json["tests"] = json_list(result.tests, json_test);
  return json;
}

std::string json_text(Json document) {
  escape_invalid_text(document);
  std::string text;
  append_json(document, 0, false, text);
  return text + "\n";
}

void write_json_text(Json document, const std::string& key, std::size_t count,
                     const std::function<Json(std::size_t)>& item, const PieceSink& sink) {
  document[key] = Json::array();
  std::string text = json_text(std::move(document));
  text.erase(text.rfind(']'));
  for (size_t index = 0; index < count; ++index) {
    Json value = item(index);
    escape_invalid_text(value);
    text += index == 0 ? "\n    " : ",\n    ";
    append_json(value, 2, true, text);
    sink(text);
    text.clear();
  }
  sink(text + "\n  ]\n}\n");
}

std::string run_json(const SubmissionResult& result) { return json_text(json_run(result)); }

std::string error_json(const Error& error) {
  const auto number_or_null = [](int number) { return number > 0 ? Json(number) : Json(); };
  const Json fault = {{"message", error.message()},
                      {"remedy", text_or_null(error.remedy())},
                      {"file", text_or_null(error.where().file)},
                      {"line", number_or_null(error.where().line)},
                      {"column", number_or_null(error.where().column)}};
  return json_text(json_document({{"error", fault}}));
}

}  // namespace judge::report
