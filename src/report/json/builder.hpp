#pragma once

// Helpers for the sources that write JSON. Include it nowhere else, since it is slow to compile.

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "engine/result.hpp"

namespace judge::report {

using Json = nlohmann::ordered_json;

/// An object that holds the schema number, and then these keys.
Json json_document(const Json& keys = Json::object());

/// A list of what `describe` makes of each item.
Json json_list(const auto& items, const auto& describe) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(std::invoke(describe, item));
  return list;
}

/// Null when there is none, and an integer when it is whole.
Json json_score(std::optional<double> score);
Json text_or_null(const std::string& text);
Json json_verdict(std::optional<Verdict> verdict);
Json json_diagnosis(const Diagnosis& diagnosis);
/// The whole document of `judge run`. Only json_text and write_json_text can write its tests.
Json json_run(const SubmissionResult& result);

/// Indented text that ends in a line feed. Bytes that are not UTF-8 are shown as \xNN.
std::string json_text(Json document);
/// Writes the document with a list of `count` items added under `key`. Only one item is in memory
/// at a time.
void write_json_text(Json document, const std::string& key, std::size_t count,
                     const std::function<Json(std::size_t)>& item, const PieceSink& sink);

}  // namespace judge::report
